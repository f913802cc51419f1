import pytest

from tests.http.imports.files import ANNA, DORA, MEMBERS, NAMES, RENE, SCORES, as_csv, as_xlsx, problems, with_column

SPLIT = [["Lidnr.", "Naam", "Voornaam"], *([number, *name.split(" ", 1)[::-1]] for number, name in MEMBERS[1:])]
SAVED = {
    "CSV": as_csv(MEMBERS),
    "XLSX": as_xlsx(MEMBERS),
    "names only": as_csv([row[1:] for row in MEMBERS], encoding="cp1252"),
    "exponents": as_csv(with_column(MEMBERS, "nummer", lambda number: f"{number}E+00")),
    "first names apart": as_csv(SPLIT, ";"),
    "words that are headings too": as_csv([["Naam", "Soort", "Betaald"], *([name, "lid", "no"] for name in NAMES)]),
    "beside the results": as_xlsx(Uitslagen=SCORES, Leden=[row[1:] for row in MEMBERS]),
}


def members(club):
    return [[one["number"], one["name"]] for one in club.get("/members")["members"]]


@pytest.mark.parametrize("form", SAVED)
def test_members_read_the_same_however_they_were_saved_and_are_added_once(empty_club, form):
    assert empty_club.post("/imports/members", SAVED[form], dry_run=True)["added"] == 8
    assert members(empty_club) == []
    empty_club.post("/imports/members", SAVED[form])
    assert empty_club.post("/imports/members", SAVED[form])["already_there"] == 8
    assert members(empty_club) == MEMBERS[1:]


def test_new_members_without_a_number_come_after_all_numbers(club):
    rows = [["nom", "numéro", "invité", "rue"], ["Eva", "", "oui", "A"], ["rene peeters"], ["'@home", 20, "", "B"]]
    answer = club.post("/imports/members", as_csv(rows))
    assert [list(one.values()) for one in answer["members"]] == [[21, "Eva", True], [20, "@home", False]]
    assert (answer["already_there"], answer["ignored_columns"]) == (1, ["rue"])


def test_namesakes_need_a_number_each(empty_club):
    assert problems(empty_club, [["naam"], ["Jan"], ["JAN"]]) == [(3, "naam", "member_twice")]
    answer = empty_club.post("/imports/members", as_csv([["nummer", "naam"], [1, "Jan"], [2, "Jan"]]))
    assert [warning["code"] for warning in answer["warnings"]] == ["namesakes"]
    assert problems(empty_club, [["naam"], ["Jan"]]) == [(2, "naam", "ambiguous_name")]


def test_every_row_that_disagrees_with_the_club_is_reported(club):
    club.post("/members/8/erase")
    rows = [
        ["nummer", "naam", "gast"],
        [1, "Eva"],
        [30, RENE],
        [31, "Fons"],
        [31, "Gust"],
        [8, DORA],
        [32, ""],
        [0, "Hilde"],
        [5, ANNA, "ja"],
        [33, "RenÃ© Maes"],
        [34, "Peeters", "", "Jan"],
    ]
    assert problems(club, rows) == [
        (2, "naam", "name_differs"),
        (3, "nummer", "number_differs"),
        (5, "nummer", "member_twice"),
        (6, "nummer", "member_erased"),
        (7, "naam", "empty_cell"),
        (8, "nummer", "out_of_range"),
        (9, "gast", "guest_differs"),
        (10, "naam", "garbled_name"),
        (11, None, "too_many_cells"),
    ]


def test_a_repeated_request_gets_the_first_answer(empty_club):
    once = {"headers": {"Idempotency-Key": empty_club.path}}
    first = empty_club.post("/imports/members", SAVED["CSV"], **once)
    assert empty_club.post("/imports/members", SAVED["CSV"], **once) == first
