import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page, press


@pytest.fixture
def season(club):
    """Members 1 and 5 each win the only boompje they play."""
    club.post("/seasons", {"id": "2025-2026", "start_year": 2025})
    season = club.at("/seasons/2025-2026")
    season.post("/days/2025-09-22/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8], "dames": [0, 0, 1, 3]})
    season.post("/boompjes/2/totals", {"scores": [9, 3, -4, -8]})
    return season


def test_a_tiebreak_goes_through_sudden_death_to_a_champion(page, club, season):
    prizes = f"{address(season)}/championship"
    page.goto(prizes)
    press(page, "Finish the season")
    expect(page.get_by_text("9 play days have not been played.")).to_be_visible()
    press(page, "Yes, go on")
    expect(page.locator(".champion")).to_contain_text("Playing for the title Speler 1 · Speler 5")
    page.get_by_label("Speler 2", exact=True).check()
    press(page, "Draw the tiebreak")
    expect(page.get_by_role("alert")).to_contain_text("Volunteers needed to fill the tables: 2, not 1.")
    check_page(page, "tiebreak-draw")
    page.get_by_label("Speler 9", exact=True).check()
    press(page, "Draw the tiebreak")

    page.get_by_role("link", name="Print the sheets").click()
    expect(page.locator(".blank tbody th").nth(4)).to_have_text("5*")
    expect(page.locator("th.seat", has_text="Contender")).to_have_count(2)
    check_page(page, "tiebreak-sheet")

    for _ in range(4):
        season.post("/boompjes/3/deals", {"contract": "vragen", "players": [1, 5], "tricks": 8})
    page.goto(prizes)
    expect(page.get_by_text("Sudden death")).to_be_visible()
    expect(page.get_by_role("link", name="Enter the deals")).to_have_attribute("href", f"{address(season)}/boompjes/3")
    check_page(page, "tiebreak-sudden-death")

    season.post("/boompjes/3/deals", {"contract": "vragen", "players": [5, 9], "tricks": 8})
    page.reload()
    expect(page.locator(".champion")).to_contain_text("Champion Speler 5")
    expect(page.get_by_text("Speler 1 went out after 5 deals, with a score of +6.")).to_be_visible()
    expect(page.locator(".prize > *")).to_have_text(["Vice-champion", "Speler 1", "Damesvanger", "Speler 4", "3 dames"])
    check_page(page, "champion")

    page.goto(f"{address(club)}/honours")
    expect(page.locator(".honour dd")).to_have_text(["Speler 5", "Speler 1", "Speler 4"])
    check_page(page, "honours")


def test_the_board_puts_a_tiebreak_off_records_a_forfeit_and_takes_it_all_back(window, season):
    season.post("/finish", {})
    page = window("phone")
    page.goto(f"{address(season)}/championship")
    page.get_by_text("Play it on another date").click()
    page.get_by_label("New date").fill("2026-07-06")
    press(page, "Put it off")
    expect(page.locator("#tiebreak")).to_contain_text("6 July 2026")

    page.get_by_text("A contender gives up").click()
    page.get_by_role("radio", name="Speler 1").check()
    press(page, "Record the forfeit")
    expect(page.locator(".champion")).to_contain_text("Champion Speler 5")
    press(page, "Take the forfeit back")
    expect(page.locator(".champion")).to_contain_text("Playing for the title")

    page.get_by_text("Reopen the season").click()
    page.get_by_label("Reason for reopening").fill("A play day was forgotten.")
    press(page, "Reopen")
    assert season.get()["status"] == "running"


def test_who_is_out_stands_below_the_winner_and_without_the_score_they_went_on_to_make(window, club, season):
    season.post("/days/2025-09-22/rounds", {"tables": [[9, 10, 11, 12]]})
    season.post("/boompjes/3/totals", {"scores": [9, 3, -4, -8]})
    season.post("/finish", {})
    season.post("/tiebreaks", {"volunteers": [2]})
    for _ in range(4):
        season.post("/boompjes/4/deals", {"contract": "vragen", "players": [5, 9], "tricks": 8})
    # Member 1 is out with −8. Two deals of sudden death then take them to +8, and member 9 to the title with −4.
    season.post("/boompjes/4/deals", {"contract": "vragen", "players": [1, 2], "tricks": 13})
    season.post("/boompjes/4/deals", {"contract": "vragen", "players": [1, 9], "tricks": 8})
    page = window("phone")
    page.goto(f"{address(season)}/championship")
    rows = ["Speler 9 Winner −4", "Speler 1 Out –", "Speler 5 Out −8", "Speler 2 Volunteer –"]
    expect(page.locator("#tiebreak tbody tr")).to_have_text(rows)
