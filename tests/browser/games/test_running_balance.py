"""A Kratzen table that settles up once a month."""

import re

from playwright.sync_api import expect

from tests.browser.games.test_games import follow
from tests.http.games.steps import A, B, C, D, correct, kratzen, played, transfer
from tests.support.pages.browsing import address, check_page, press

E = 5
FIVE = [A, B, C, D, E]


def four_evenings(club):
    """Each has one deal, whose Kratzer takes the antes: A three times, and B once. So A is 550 up, and B 50."""
    games = [
        kratzen(club, played(one, won=[one]), players=FIVE, slug=f"abend-{n}") for n, one in enumerate([A, A, B, A])
    ]
    assert sum(len(game.post("/finish", {})["transfers"]) for game in games) == 16
    return games


def test_four_evenings_are_settled_together(window, club):
    games = four_evenings(club)
    page, second = (window("phone", club.as_role("scorer").token) for _ in range(2))
    page.goto(f"{address(club)}/games")
    follow(page, "Settle all games together")
    ticks = page.get_by_role("button", name="Tick off: ")
    expect(ticks).to_have_count(4)

    second.goto(page.url)
    for phone in (second, page):
        phone.get_by_text("Paid only a part?").click()
        phone.get_by_role("textbox", name="Speler 3 pays Speler 1").fill("1.-")
    check_page(page, "games-running-balance")
    for phone in (page, second):
        press(phone, "Store this part: Speler 3 pays Speler 1")
    expect(second.get_by_text("someone was just ahead of you")).to_be_visible()
    assert transfer(C, A, 100) in club.get("/totals/kratzen")["transfers"]

    for left in (4, 3, 2, 1):
        expect(ticks).to_have_count(left)
        with page.expect_navigation():
            ticks.first.click()
    expect(page.get_by_text("Nobody owes anything.")).to_be_visible()
    assert sum(one["amount"] for one in club.get("/totals/kratzen")["paid"]) == 600
    assert [game["settled"] for game in club.get("/kratzen")["kratzen"]] == [True] * 4

    correct(games[2], "replace_line", line=1, entry=played(C, won=[C]))
    page.goto(f"{address(club)}/games/kratzen/abend-2")
    check_page(page, "games-carried")
    follow(page, "Running balance")
    expect(page.locator(".to-settle li")).to_have_text([re.compile(r"Speler 2 pays Speler 3\s*CHF\s?2\.50")])


def test_a_card_opens_its_holders_game_live_and_their_own_balance(window, club):
    four_evenings(club)
    game = kratzen(club, players=[C, 6], slug="heute")
    kratzen(club, players=[7, 8], slug="nebenan")
    page = window("phone", club.post("/tokens", {"role": "member", "member": C})["token"])
    page.goto(f"{address(club)}/me")
    main = page.locator("main")
    expect(main).to_contain_text(re.compile(r"Speler 3 pays Speler 1\s+CHF\s?2\.00"))
    expect(main).not_to_contain_text(re.compile("No season yet|nebenan|Speler 4 pays"))
    check_page(page, "games-own")

    page.get_by_role("link", name="heute").click()
    expect(main).to_contain_text("Deal 1:")
    game.post("/deals", played(C, won=[C]))
    expect(main).to_contain_text("Deal 2:", timeout=15_000)
    assert main.get_by_role("button").count() == 0
    for link in ("Ledger", "Rules", "Kratzen", "Running balance"):
        follow(page, link)
        expect(main).not_to_contain_text(re.compile("nebenan|Speler 4 pays|opens only"))


def test_a_game_is_entered_afterwards_under_its_own_date(window, club):
    page = window("phone", club.as_role("scorer").token)
    page.goto(f"{address(club)}/games/kratzen")
    for seat in (1, 2):
        page.get_by_label(f"Seat {seat}").select_option(label=f"Speler {seat}")
    page.get_by_label("Date", exact=True).fill("2026-03-06")
    press(page, "Start the game")
    assert club.get("/kratzen/2026-03-06")["date"] == "2026-03-06"
    follow(page, "Ledger")
    page.get_by_text("Played on another day?").click()
    page.get_by_label("Date", exact=True).fill("2026-03-13")
    press(page, "Change the date")
    assert club.get("/kratzen/2026-03-06")["date"] == "2026-03-13"
