"""What people type, on the pages that ask for it."""

import pytest

from tests.http.season.steps import seat
from tests.support.pages.browsing import address
from tests.support.pages.careless import objections
from tests.support.pages.plain import form_fields, submit
from tests.support.pages.visitor import Visitor
from tests.support.server import HOST_TOKEN


@pytest.fixture
def board(http):
    submit(http, "/sign-in", token=HOST_TOKEN)
    return Visitor(http)


@pytest.fixture
def pages(club, season):
    return f"{address(club)}/seasons/2026-2027"


def test_dames_are_typed_as_they_stand_on_the_sheet(board, season, pages):
    (sheet,) = seat(season, [1, 2, 3, 4])
    board.open(f"{pages}/kas/days/2026-09-28").press("Save the note", dames_1="dd", dames_2="DD")
    assert season.get("/members/1/statement")["owed"] == 40
    scores = {"score_1": "+12", "score_2": "–4", "score_3": "- 8", "score_4": "0"}
    board.open(f"{pages}/days/2026-09-28/totals/1").press("Store", dames_1="", dames_2="DDD", dames_3="d", **scores)
    assert [(one["score"], one["dames"]) for one in sheet.get()["seats"]] == [(12, 0), (-4, 3), (-8, 1), (0, 0)]
    board.open(f"{pages}/corrections/new/replace_totals?boompje=1")
    board.press("Show what changes", dames=["DDDD", "0", "-", "0"], reason="Miscounted").press("Make the correction")
    assert [one["dames"] for one in sheet.get()["seats"]] == [4, 0, 0, 0]


def test_points_are_typed_with_a_comma(board, season, pages):
    season.post("/imports/sheets", b"datum;ronde;nummer;punten\n28/09/2026;1;1;6\n")
    board.open(f"{pages}/corrections/new/replace_result?result=1")
    board.press("Show what changes", points_exact="4,5", dames="0", reason="Shared").press("Make the correction")
    assert season.get("/standings")["standings"][0]["points_exact"] == "9/2"


def test_francs_are_typed_with_a_dash(board, club):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2, 3], "rules": {"ante": 100, "pfloisch_limit": 0}})
    board.open(f"{address(club)}/games/kratzen/freitag/table").press("Announce", ante="-.50", pfloisch_limit="Fr. 30.–")
    rules = club.get("/kratzen/freitag")["rules"]
    assert (rules["ante"], rules["pfloisch_limit"]) == (50, 3000)


def test_of_a_row_of_fields_the_wrong_one_is_named(board, http, club):
    refused = submit(http, f"{address(club)}/new-season", start_year="2030", place_points=["10", "", "3", "1"])
    assert objections(refused) == ["Place 2 This must be filled in."]
    assert refused.text.count('aria-invalid="true"') == 1


def test_columns_are_pasted_as_a_list_of_members(board, http, club):
    box = f"{address(club)}/members/list"
    submit(http, box, names="Voornaam\tNaam\r\nAnna\tAerts\r\n", confirmed="1")
    assert "1 member is added." in submit(http, box, names="13\tAnna Aerts\r\n40\tBert Bos\r\n", confirmed="1").text
    refused = submit(http, box, names="50\tChris Claes\r\n40\tDora Dox")
    assert objections(refused) == ["Names Nobody was added. Row 2: Number 40 is Bert Bos, not “Dora Dox”."]
    asked = submit(http, box, names="41\tBert Boss")
    assert "very like" in objections(asked)[0]
    http.post(box, data=form_fields(asked.text, box))
    newcomers = [(one["number"], one["name"]) for one in club.get("/members")["members"][12:]]
    assert newcomers == [(13, "Anna Aerts"), (40, "Bert Bos"), (41, "Bert Boss")]
