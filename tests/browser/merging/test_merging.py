"""The board mends the list of members, and takes an import back."""

from playwright.sync_api import expect

from tests.http.imports.files import typed
from tests.support.pages.browsing import address, check_page, press


def played(club):
    """Member 1 paid for the four dames of member 9."""
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    season = club.at("/seasons/2026-2027")
    season.post("/days/2026-09-28/rounds", {"tables": [[9, 2, 3, 4]]})
    season.post("/boompjes/1/totals", {"scores": [30, 10, -10, -30], "dames": [4, 0, 0, 0]})
    season.post("/payments", {"member": 1, "amount": 80})
    return season


def owed(season):
    return [season.get(f"/members/{member}/statement")["owed"] for member in (1, 9)]


def test_the_board_is_warned_merges_and_undoes_it(window, club):
    season, page = played(club), window("phone")
    club.post("/kratzen", {"id": "abend", "players": [9, 2, 3]})
    club.patch("/members/1", {"name": "Anna Peeters"})
    page.goto(f"{address(club)}/members/9")
    page.get_by_label("Name", exact=True).fill("Peeters Anna")
    press(page, "Save")
    expect(page.get_by_text("“Peeters Anna” is very like “Anna Peeters”.")).to_be_visible()
    press(page, "Yes, go on")

    page.get_by_role("link", name="Change Peeters Anna").click()
    page.get_by_role("link", name="Merge with another member…").click()
    expect(page.get_by_label("Is the same person as")).to_have_value("1")
    page.get_by_label("Why?").fill("Listed twice")
    check_page(page, "merge")
    page.get_by_label("Is the same person as").select_option("2")
    press(page, "Show what changes")
    expect(page.get_by_role("alert")).to_contain_text("are both in round 1")
    page.get_by_label("Is the same person as").select_option("1")
    press(page, "Show what changes")
    expect(page.get_by_role("rowgroup").filter(has_text="Anna Peeters (1)")).to_contain_text("Gets €0.80 back")
    check_page(page, "merge-effect")
    assert owed(season) == [-80, 80]
    press(page, "Merge them")
    assert owed(season) == [0, 0]

    page.get_by_text("Merged numbers").first.click()
    check_page(page, "merge-list")
    page.goto(f"{address(season)}/corrections/new/undo?correction=1")
    page.get_by_role("link", name="Peeters Anna").click()
    page.get_by_label("Why?").fill("Sisters")
    check_page(page, "merge-undo")
    press(page, "Show what changes")
    press(page, "Undo the merge")
    expect(page.get_by_text("The merge is undone.")).to_be_visible()
    assert owed(season) == [-80, 80]


def test_retiring_asks_about_a_debt_and_again_if_that_changes_meanwhile(window, club):
    season, page = played(club), window("phone")
    page.goto(f"{address(club)}/members/9")
    page.get_by_label("Has left the club").check()
    press(page, "Save")
    expect(page.get_by_text("Speler 9 still owes €0.80")).to_be_visible()
    check_page(page, "leaving")
    season.post("/payments", {"member": 9, "amount": 30})
    page.get_by_label("It is settled in cash now").check()
    press(page, "Save")
    expect(page.get_by_text("Speler 9 still owes €0.50")).to_be_visible()
    assert not club.get("/members/9")["retired"]
    page.get_by_label("It is settled in cash now").check()
    press(page, "Save")
    assert (owed(season), club.get("/members/9")["retired"]) == ([-80, 0], True)


def test_the_board_undoes_an_import_from_the_page_that_took_it(window, club):
    season, page = played(club), window("phone")
    rows = (f"27/10/2026;1;1;Speler {member};{score};1" for member, score in zip("5678", (3, 1, -1, -3), strict=True))
    season.post("/imports/sheets", typed("datum;ronde;tafel;naam;score;dames", *rows), dames="paid")
    page.goto(f"{address(season)}/import")
    check_page(page, "imports-earlier")
    page.get_by_role("link", name="Undo this import").click()
    page.get_by_label("Why?").fill("Wrong date")
    press(page, "Show what changes")
    check_page(page, "import-undo")
    press(page, "Make the correction")
    expect(page.get_by_role("heading", name="1. An import is undone")).to_be_visible()
    assert [row["member"] for row in season.get("/standings")["standings"]] == [9, 2, 3, 4]
