"""Saying who is meant, what the season seems to have already, and a club's own rules."""

import pytest

from tests.http.imports.files import points, problems, standings, take, typed, warned


def table(day="28/09/2026", first="A.", round=1, scores=(12, -4, -8, 0)):
    seats = zip((first, "B.", "C.", "D.", "Eva Eggers"), scores, strict=False)
    return typed("datum;ronde;tafel;naam;score", *(f"{day};{round};1;{name};{score}" for name, score in seats))


def in_points(day="28/09/2026"):
    return typed(f"naam;{day}", "A.;10", "B.;3", "C.;1", "D.;6")


def season_with(club, **settings):
    club.post("/seasons", {"id": "own", **settings})
    return club.at("/seasons/own")


def test_the_answer_shows_the_columns_the_first_rows_and_the_standings(four):
    answer = take(four, table(), dry_run=True)
    assert [one["meaning"] for one in answer["columns"]] == ["date", "round", "table", "name", "score"]
    assert [(one["member"], one["score"]) for one in answer["first_rows"]] == [(1, 12), (2, -4), (3, -8), (4, 0)]
    assert [(one["member"], one["points"]) for one in answer["standings"]] == [(1, 10), (4, 6), (2, 3), (3, 1)]
    assert standings(four) == {}


def test_who_a_name_is_is_remembered_once_the_file_is_stored_and_can_be_changed(empty_club, four):
    take(four, table(first="Anneke"), names="Anneke=1", dry_run=True)
    assert problems(four, table(first="Anneke")) == [(2, "naam", "unknown_name")]
    take(four, table(first="Anneke"), names="Anneke=1")
    assert take(four, table("26/10", "ANNEKE", scores=(9, -3, -3, -3)))["names"][0]["member"] == 1
    empty_club.post("/members", {"name": "Anne Devos"})
    take(four, typed("naam;23/11", "Anneke;10"), names="Anneke=5")
    take(four, typed("naam;25/01", "Anneke;6"))
    assert (points(four)[0], points(four)[4]) == ("20", "16")


def test_an_unknown_name_is_one_problem_and_is_added_once_with_the_file(empty_club, four):
    file = typed("naam;28/09;26/10", "Eva Eggers;10;6", "Gust Gast;3;", "GAST Gust;;1", "EVA EGGERS;;")
    names, once = "Eva Eggers=member;Gust Gast=guest;GAST Gust=guest", {"Idempotency-Key": "new"}
    assert [row for row, _, _ in problems(four, file)] == [2, 3, 4]
    preview = take(four, file, names=names, dry_run=True)
    assert problems(four, file + b"\nIemand;1;", names=names) == [(6, "naam", "unknown_name")]
    assert len(empty_club.get("/members")["members"]) == 4
    for _ in range(2):
        assert take(four, file, names=names, headers=once)["first_rows"] == preview["first_rows"]
    assert [row["name"] for row in preview["first_rows"]] == ["Eva Eggers", "Eva Eggers", "Gust Gast", "Gust Gast"]
    assert take(four, file, names=names)["added"] == 0
    added = [(one["name"], one["guest"]) for one in empty_club.get("/members")["members"][4:]]
    assert (added, standings(four)) == ([("Eva Eggers", False), ("Gust Gast", True)], {5: ("16", 2, 0)})


def test_a_spelling_is_erased_with_its_member(empty_club, four):
    take(four, table(first="Anneke"), names="Anneke=1")
    empty_club.post("/members/1/erase")
    assert problems(four, typed("naam;23/11", "Anneke;10")) == [(2, "naam", "unknown_name")]


def test_which_namesake_is_meant_holds_for_one_file(empty_club, four):
    empty_club.post("/members", {"name": "Anna Aerts", "namesake": True})
    assert take(four, table(), names="Anna Aerts=5")["first_rows"][0]["member"] == 5
    assert problems(four, table("26/10")) == [(2, "naam", "ambiguous_name")]


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ({"columns": "naam"}, "invalid_choice"),
        ({"columns": "naam=colour"}, "unknown_meaning"),
        ({"columns": "nmaa=name"}, "unknown_column"),
        ({"names": "Anna Aerts=99"}, "unknown_member"),
        ({"names": "Nobody=1"}, "name_not_in_file"),
        ({"boompjes_a_day": 0}, "out_of_range"),
    ],
)
def test_a_choice_that_cannot_be_right_is_refused(four, query, code):
    assert four.refused("POST", "/imports/sheets", table(), **query) == (422, code)


@pytest.mark.parametrize("file", [table(), in_points()], ids=["scores", "points"])
def test_the_same_file_is_there_already_after_a_name_is_erased(empty_club, four, file):
    take(four, file)
    empty_club.post("/members/1/erase")
    answer = take(four, file)
    assert (answer["added"], answer["already_there"], warned(answer)) == (0, 4, ["erased_member"])
    assert problems(four, table(first="Iemand Anders", round=2)) == [(2, "naam", "unknown_name")]


@pytest.mark.parametrize(("first", "second"), [(table, table), (in_points, in_points), (table, in_points)])
def test_the_same_results_under_another_date_are_stored_only_when_confirmed(four, first, second):
    take(four, first("28/09/2026"))
    answer = take(four, second("26/10/2026"), dry_run=True)
    assert warned(answer) == ["same_results"]
    assert "26 October 2026 already, under 28 September 2026" in answer["warnings"][0]["detail"]
    with_question = four.expect(409, "POST", "/imports/sheets", second("26/10/2026"))
    assert (with_question["code"], with_question["warnings"]) == ("needs_confirmation", answer["warnings"])
    assert warned(take(four, table("26/10/2026", scores=(12, -5, -7, 0)))) == []


def test_a_table_where_nobody_scores_is_a_warning(four):
    assert warned(take(four, table(scores=(0, 0, 0, 0)), accept="all_scores_zero")) == ["all_scores_zero"]


def test_five_sit_at_a_table_only_where_the_rules_say_so(empty_club, four):
    empty_club.post("/members", {"name": "Eva Eggers"})
    five = table(scores=(12, -4, -8, 0, 0))
    assert problems(four, five) == [(2, "tafel", "table_not_four")]
    season = season_with(empty_club, start_year=2026, rules={"leftover": "five"})
    assert take(season, five)["added"] == 5
    assert points(season) == ["10", "2", "1", "6", "6"]
    assert take(season, typed("naam;28/09;", "A.;10;7"))["added"] == 1


def test_a_five_way_tie_earns_fifths(empty_club, four):
    season = season_with(empty_club, start_year=2026, rules={"leftover": "five", "place_points_five": [10, 7, 5, 3, 1]})
    assert take(season, typed("naam;28/09", "A.;5,2"))["first_rows"][0]["points_exact"] == "26/5"
    assert points(season) == ["26/5"]


def test_rounds_and_sums_follow_the_rules(empty_club, four):
    file = table(round=8, scores=(40, 30, 20, 10))
    assert (2, "ronde", "out_of_range") in problems(four, file)
    season = season_with(empty_club, start_year=2026, rules={"rounds": 6, "extra_rounds": 2, "zero_sum": False})
    take(season, file)
    assert points(season) == ["10", "6", "3", "1"]


def test_a_season_with_its_own_calendar_supplies_the_year(empty_club, four):
    season = season_with(empty_club, days=["2027-03-04", "2028-01-13"])
    answer = take(season, typed("naam;4/3;13/1", "A.;10;6"))
    assert [row["date"] for row in answer["first_rows"]] == ["2027-03-04", "2028-01-13"]
