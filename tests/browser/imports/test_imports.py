from playwright.sync_api import expect

from tests.http.imports.files import MEMBERS, SCORES, STANDINGS, ZOE, as_csv, as_xlsx, changed, points, standings, typed
from tests.support.client import found_club
from tests.support.pages.browsing import address, check_page, press


def choose(page, content, label="File"):
    page.get_by_label(label, exact=True).set_input_files({"name": "lijst", "mimeType": "text/csv", "buffer": content})


def test_the_board_uploads_members_and_results_and_sees_each_before_it_is_stored(window, host):
    club, page = found_club(host, "uploading", members=0), window("phone")
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    season = club.at("/seasons/2026-2027")

    page.goto(f"{address(club)}/members/import")
    choose(page, as_xlsx(MEMBERS))
    press(page, "Check the file")
    expect(page.get_by_role("rowheader", name=ZOE)).to_be_visible()
    check_page(page, "import-members")
    assert club.get("/members")["members"] == []
    press(page, "Import")
    expect(page.get_by_text("The file is imported. 8 new members.")).to_be_visible()

    page.goto(f"{address(season)}/import")
    choose(page, as_csv(changed(SCORES, D3="<b>René Peters</b>", E6="vijf")))
    page.get_by_label("Were paid on the day").check()
    press(page, "Check the file")
    expect(page.get_by_label("<b>René Peters</b>")).to_be_visible()
    expect(page.get_by_role("row", name="6 score “vijf” is not a whole number.")).to_be_visible()
    check_page(page, "import-problems")
    choose(page, as_csv(SCORES, ";", "utf-16"), "Or choose the mended file")
    press(page, "Check again")
    expect(page.get_by_text("3 finished boompjes.")).to_be_visible()
    check_page(page, "import-preview")
    assert standings(season) == {}
    press(page, "Import")
    assert (standings(season), season.get("/dames")["paid"]) == (STANDINGS, 160)


def test_the_secretary_says_what_is_meant_without_choosing_the_file_again(window, host):
    club, page = found_club(host, "asking", members=0), window("phone")
    club.post("/imports/members", typed("naam", "A.", "B."))
    club.post("/seasons", {"id": "s", "start_year": 2026})
    season = club.at("/seasons/s")

    page.goto(f"{address(season)}/import")
    choose(page, typed("Dag;Wie;Punten", "28/09;Anneke;26", "28/09;B.;22"))
    press(page, "Check the file")
    page.get_by_label("Wie").select_option("Name")
    press(page, "Check again")
    page.get_by_label("Anneke").select_option("Bert Bos (2)")
    page.get_by_label("Boompjes in a day's total").fill("3")
    check_page(page, "import-questions")
    press(page, "Check again")
    expect(page.get_by_role("row", name="Bert Bos is in round 1")).to_be_visible()
    page.get_by_label("Anneke").select_option("Anna Aerts (1)")
    press(page, "Check again")
    expect(page.get_by_role("row", name="1 Anna Aerts 26 3")).to_be_visible()
    check_page(page, "import-chosen")

    page.get_by_label("Boompjes in a day's total").fill("4")
    press(page, "Import")
    expect(page.get_by_role("row", name="1 Anna Aerts 26 4")).to_be_visible()
    assert standings(season) == {}
    press(page, "Import")
    assert points(season) == ["26", "22"]

    page.goto(f"{address(season)}/import")
    choose(page, typed("Dag;Ronde;Wie;Punten", "26/10;1;Anneke;10"))
    press(page, "Check the file")
    press(page, "Import")
    assert points(season) == ["36", "22"]


def test_results_that_the_season_has_are_said_once_and_imported_by_who_saw_that(window, club, season):
    page = window("phone")
    results = [f"{number};{earned}" for number, earned in enumerate((10, 6, 3, 1), 1)]
    season.post("/imports/sheets", typed("nummer;28/09/2026", *results))
    page.goto(f"{address(season)}/import")
    choose(page, typed("nummer;26/10/2026", *results))
    press(page, "Check the file")
    expect(page.get_by_text("they count twice")).to_have_count(1)
    press(page, "Import")
    assert points(season) == ["20", "12", "6", "2"]


def test_a_stranger_is_one_question_and_the_bulletin_of_an_undone_file_says_so(window, club, season):
    page = window("phone")
    page.goto(f"{address(season)}/import")
    choose(page, typed("naam;29/09/2026;;", "Eva Eggers;10;6;3"))
    press(page, "Check the file")
    expect(page.get_by_role("alert")).to_contain_text("Say below who is meant.")
    expect(page.get_by_text("What to mend in the file")).to_have_count(0)
    check_page(page, "import-stranger")
    page.get_by_label("Eva Eggers").select_option("A new member")
    press(page, "Next")
    expect(page.get_by_text("New in the club: Eva Eggers.")).to_be_visible()
    expect(page.get_by_role("row", name="1 Eva Eggers 19 3")).to_be_visible()
    press(page, "Import")
    assert (points(season), club.get("/members")["members"][-1]["name"]) == (["19"], "Eva Eggers")

    season.post("/days/2026-09-29/close")
    (made,) = season.get("/imports")["imports"]
    season.post("/corrections", {"action": "undo_import", "position": made["position"], "reason": "Wrong day"})
    page.goto(f"{address(season)}/bulletins/1")
    expect(page.get_by_text("The results have changed since")).to_be_visible()
