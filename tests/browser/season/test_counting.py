"""The standings of a club that counts in its own way, a period's ranking, and the title beside the ranks."""

import pytest
from playwright.sync_api import expect

from tests.http.season.steps import open_season, play, seat
from tests.support.pages.browsing import address, check_page

FIRST, SECOND, THIRD = "2026-09-28", "2026-10-05", "2026-10-26"


@pytest.fixture
def season(club):
    """Member 1 scores 10, −20 and 30, and member 2 30, 40 and 10. Member 5 plays once."""
    season = open_season(club, counting="best", cap=2, rank_by="score", minimum=2)
    season.post("/days", {"date": SECOND})
    play(season, [2, 1, 3, 4], day=FIRST)
    play(season, [5, 2, 1, 3], day=SECOND, scores=[50, 40, -20, -70])
    play(season, [1, 2, 3, 4], day=THIRD)
    return season


def test_the_standings_and_a_members_page_show_what_counted_and_why(window, season):
    page = window("desktop")
    page.goto(address(season))
    rows = page.locator(".ranking tr")
    expect(rows.first).to_contain_text("Card score")
    expect(rows.nth(1).locator("th, td")).to_have_text(
        ["1", "Speler 2", "70", "30", "40", "(10 does not count)", "2 of 3"]
    )
    expect(rows.last.get_by_role("img")).to_have_accessible_name("No rank")
    expect(page.locator(".footnote")).to_contain_text("A player's best 2 boompjes count.")
    chart = page.get_by_role("img", name="Card score behind the leader")
    expect(chart).to_have_accessible_description(
        "Speler 2: 0; 0; 0. Speler 1: 20; 80; 30. Speler 3: 40; 150; 90. Speler 4: 60; 100; 130."
    )
    check_page(page, "standings-best")

    phone = window("phone")
    phone.goto(address(season))
    check_page(phone, "standings-best-phone")
    phone.get_by_role("link", name="Speler 1").click()
    expect(phone.locator("tbody tr").nth(1)).to_contain_text("Not among the best 2 boompjes")
    expect(phone.locator(".struck")).to_have_text(["−20"])
    check_page(phone, "player-best")
    phone.goto(f"{address(season)}/members/5")
    expect(phone.locator(".notice")).to_have_text("No rank: that takes 2 boompjes.")


def test_a_day_or_a_month_is_ranked_without_the_cap_or_the_minimum(window, season):
    page = window("phone")
    page.goto(address(season))
    page.get_by_text("The ranking of a day or a month").click()
    page.get_by_role("link", name="October 2026").click()
    expect(page.locator("td.points")).to_have_text(["50", "50", "10", "−30", "−80"])
    page.get_by_text("The ranking of a day or a month").click()
    check_page(page, "period")
    page.get_by_role("link", name="5 Oct").click()
    expect(page.locator("h1")).to_have_text("Ranking of 5 October 2026")
    expect(page.locator("tr.marked")).to_contain_text("Speler 5")
    page.goto(f"{address(season)}?since=2027-01-01")
    expect(page.locator(".empty")).to_contain_text("No boompje was finished in this period")


@pytest.mark.parametrize(
    ("title", "crown", "places", "loser"),
    [
        ("tiebreak", "Speler 2 is champion.", ["1", "2"], "The tiebreak settled the places."),
        ("score", "Speler 2 is champion.", ["1", "2"], "The card score settled the places."),
        ("shared", "Speler 1, Speler 2 share the title.", ["1", "1"], "share the title."),
    ],
)
def test_the_title_shows_wherever_ranks_do(window, club, title, crown, places, loser):
    season = open_season(club, title=title, tiebreak_deals=1)
    play(season, [1, 3, 4, 5], scores=[9, 3, -4, -8])
    play(season, [2, 6, 7, 8])
    season.post("/finish", {})
    if title == "tiebreak":
        season.post("/tiebreaks", {"volunteers": [3, 4]})
        season.post("/boompjes/3/deals", {"contract": "sol5", "players": [2], "tricks": 5})
    page = window("phone")
    page.goto(address(season))
    expect(page.locator(".crown")).to_have_text(crown)
    assert page.locator("tbody td:first-child").all_inner_texts()[:2] == places
    expect(page.locator("tr.marked").last).to_contain_text("Speler 2")
    expect(page.locator("main")).not_to_contain_text("To play")
    page.get_by_role("link", name="Speler 1", exact=True).click()
    expect(page.locator(".figures div").first).to_have_text(f"Final place{places[1]}")
    expect(page.locator("main")).to_contain_text(loser)
    expect(page.locator("main")).not_to_contain_text("To play")
    check_page(page, f"player-{title}")
    page.goto(f"{address(season)}/championship")
    expect(page.locator(".champion .names")).to_contain_text("Speler 2")
    check_page(page, f"prizes-{title}")


def test_the_pages_hold_while_nobody_has_a_rank_and_name_the_seasons_own_contracts(http, club):
    club.patch("", {"public": True})
    season = open_season(club, preset="rikken", minimum=9, deals_per_boompje=1)
    for day in (FIRST, THIRD):
        seat(season, [1, 2, 3, 4], day=day)[0].post("/deals", {"contract": "rik", "players": [1, 2], "tricks": 8})
    season.post("/finish", {"close_days": True})
    for path, text in [("", "No rank"), ("/championship", "Nobody has a rank"), ("/members/1", ">Rik<")]:
        assert text in http.get(address(season) + path).text
