"""What an import does to a season."""

import datetime as dt

import pytest

from tests.http.imports.files import (
    ANNA,
    CHRIS,
    MEMBERS,
    OCTOBER,
    POINTS,
    RENE,
    SCORES,
    SEPTEMBER,
    STANDINGS,
    ZOE,
    as_csv,
    as_xlsx,
    changed,
    problems,
    refusal,
    standings,
    take,
    with_column,
)
from tests.support.client import found_club

DAY = "/days/2026-09-28"
FIRST_TABLE = SCORES[:5]


def accounts(season):
    return {one["member"]: (one["paid"], one["owed"]) for one in season.get("/dames")["accounts"] if one["dames"]}


def correct(season, action, **fields):
    season.post("/corrections", {"action": action, "reason": "Misread", **fields})


@pytest.mark.storage
def test_members_and_results_are_imported_on_either_database(host):
    club = found_club(host, "imported", members=0)
    club.post("/imports/members", as_xlsx(MEMBERS))
    club.post("/seasons", {"id": "s", "start_year": 2026})
    answer = take(club.at("/seasons/s"), as_xlsx(SCORES))
    assert (answer["added"], answer["boompjes"], answer["warnings"]) == (12, [1, 2, 3], [])
    assert standings(club.at("/seasons/s")) == STANDINGS


@pytest.mark.parametrize("rows", [SCORES, POINTS], ids=["scores", "points"])
def test_a_longer_file_adds_only_what_is_new_and_the_same_file_nothing(season, rows):
    take(season, rows[:9], dames="paid")
    longer = take(season, rows, dames="paid")
    again = take(season, rows, dames="paid")
    assert (longer["added"], longer["already_there"]) == (4, 8)
    assert (again["added"], again["already_there"], again["position"]) == (0, 12, longer["position"])
    assert standings(season) == STANDINGS
    assert accounts(season) == {1: (40, 0), 2: (100, 0), 3: (20, 0)}


def test_a_dry_run_gives_the_same_answer_and_stores_nothing(season):
    preview = take(season, SCORES, dry_run=True)
    assert season.get()["position"] == 1
    assert preview == take(season, SCORES)


def test_a_repeated_request_gets_the_first_answer(season):
    once = {"headers": {"Idempotency-Key": season.path}}
    first = take(season, SCORES, **once)
    assert first["added"] == 12
    assert take(season, SCORES, **once) == first


@pytest.mark.parametrize("role", ["kassier", "scorer", "reader"])
def test_only_the_board_imports(club, season, role):
    assert season.as_role(role).refused("POST", "/imports/sheets", as_csv(SCORES)) == (403, "wrong_role")
    assert club.as_role(role).refused("POST", "/imports/members", as_csv(MEMBERS)) == (403, "wrong_role")


def test_a_date_in_the_season_adds_a_play_day_and_other_columns_are_named(season):
    rows = with_column(FIRST_TABLE, "datum", lambda _: dt.date(2026, 12, 21))
    answer = take(season, [[*row, "opmerking" if row is rows[0] else ""] for row in rows])
    assert (answer["days_added"], answer["ignored_columns"]) == (["2026-12-21"], ["opmerking"])
    assert "21 December 2026" in answer["warnings"][0]["detail"]
    assert {"date": "2026-12-21"}.items() <= season.get()["days"][3].items()


def test_rows_fill_the_drawn_boompje_of_their_players_whatever_its_table_and_seats(season):
    season.post(f"{DAY}/rounds", {"tables": [[8, 7, 6, 5], [4, 3, 2, 1]]})
    season.post(f"{DAY}/close")
    assert take(season, SCORES)["filled"] == [1, 2]
    assert [seat["score"] for seat in season.get("/boompjes/2")["seats"]] == [0, -8, -4, 12]
    assert standings(season) == STANDINGS


def test_a_table_that_the_draw_lacks_is_added_and_lifts_a_draw_out(season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]], "drawn_out": [5]})
    answer = take(season, SCORES[:9])
    assert (answer["boompjes"], [one["code"] for one in answer["warnings"]]) == ([1, 2], ["draw_out_lifted"])


def test_rows_that_seat_people_otherwise_than_the_draw_are_reported(season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 5]]})
    assert problems(season, FIRST_TABLE) == [(row, "naam", "table_differs") for row in (2, 3, 4)]


def test_a_boompje_entered_deal_by_deal_is_there_already_once_it_is_finished(season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/1/deals", {"contract": "vragen", "players": [1, 3], "tricks": 9})
    rows = changed(FIRST_TABLE, E2=3, E3=-3, E4=3, E5=-3, F3=0, F4=0)
    assert problems(season, rows) == [(2, "naam", "boompje_open")]
    season.post("/boompjes/1/finish", {"reason": "Time"})
    assert take(season, rows)["already_there"] == 4


def test_a_row_that_disagrees_with_the_books_is_reported(season):
    take(season, FIRST_TABLE)
    rows = changed(SCORES, E2=13, E5=-1, F3=2, F4=2)
    cells = [(2, "score"), (3, "dames"), (4, "dames"), (5, "score")]
    assert problems(season, rows) == [(*cell, "differs_from_stored") for cell in cells]


@pytest.mark.parametrize(("first", "second"), [(SCORES, POINTS), (POINTS, SCORES)], ids=["scores", "points"])
def test_points_and_scores_of_the_same_boompjes_count_once(season, first, second):
    take(season, first)
    assert take(season, second)["already_there"] == 12
    assert standings(season) == STANDINGS


def test_points_are_held_against_a_finished_boompje_an_open_one_and_a_draw_out(season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]], "drawn_out": [5]})
    rows = [POINTS[0], [SEPTEMBER, 1, ZOE, 6, 0], [SEPTEMBER, 1, ANNA, 6, 0]]
    assert problems(season, rows) == [(2, "naam", "boompje_open"), (3, "naam", "drawn_out")]
    take(season, FIRST_TABLE)
    assert problems(season, rows[:2]) == [(2, "punten", "differs_from_stored")]


def test_a_table_is_not_added_over_the_points_of_one_of_its_players(season):
    take(season, POINTS[:2])
    assert problems(season, FIRST_TABLE) == [(2, "naam", "already_in_round")]


def test_imported_points_count_towards_the_cap_and_can_be_corrected_or_voided(club):
    club.post("/seasons", {"id": "short", "start_year": 2026, "rules": {"cap": 2}})
    season = club.at("/seasons/short")
    rows = [["datum", "ronde", "naam", "punten"], *([SEPTEMBER, n, ZOE, p] for n, p in ((3, 10), (1, 1), (2, 3)))]
    take(season, rows)
    assert standings(season) == {1: ("4", 3, 0)}
    correct(season, "replace_result", result=2, points_exact="7")
    correct(season, "void_result", result=1)
    assert standings(season) == {1: ("17", 2, 0)}
    assert problems(season, rows) == [(3, "punten", "was_voided"), (4, "punten", "differs_from_stored")]
    assert take(season, [*rows[:2], [SEPTEMBER, 2, ZOE, 7]])["already_there"] == 2


def test_a_voided_boompje_comes_back_only_with_other_scores(season):
    take(season, FIRST_TABLE)
    correct(season, "void_boompje", boompje=1)
    assert problems(season, FIRST_TABLE) == [(2, "score", "was_voided")]
    assert take(season, changed(FIRST_TABLE, E2=13, E5=-1))["boompjes"] == [2]


def test_dames_need_a_word_on_whether_they_were_paid(season):
    assert [one["code"] for one in refusal(season, SCORES)["problems"]] == ["dames_choice_needed"]
    assert season.post("/imports/sheets", as_csv([row[:5] for row in SCORES]))["added"] == 12


def test_paid_dames_are_booked_on_their_play_day_and_owed_ones_are_not(season):
    take(season, SCORES[:9], dames="owed")
    assert take(season, SCORES, dames="paid")["paid"] == 80
    assert accounts(season) == {1: (40, 0), 2: (40, 60), 3: (0, 20)}
    events = season.get("/events")["events"]
    assert [one["data"]["date"] for one in events if one["type"] == "payment.recorded"] == ["2026-10-26"] * 2


def test_what_the_kassier_booked_that_day_is_not_booked_again(season):
    season.post("/payments", {"member": 2, "amount": 60, "date": "2026-09-28"})
    take(season, SCORES, dames="paid")
    assert accounts(season) == {1: (40, 0), 2: (100, 0), 3: (20, 0)}


def test_a_payment_for_an_older_debt_does_not_stand_in_for_that_days_dames(season):
    take(season, FIRST_TABLE, dames="owed")
    season.post("/payments", {"member": 2, "amount": 60, "date": "2026-10-26"})
    take(season, SCORES, dames="paid")
    assert accounts(season)[2] == (100, 0)


def test_a_guest_is_not_ranked_and_a_former_member_is(club, season):
    club.patch("/members/1", {"guest": True})
    club.patch("/members/2", {"retired": True})
    take(season, FIRST_TABLE)
    assert sorted(standings(season)) == [2, 3, 4]


def test_a_finished_season_takes_nothing_new(season):
    take(season, FIRST_TABLE)
    season.post("/finish", {})
    assert take(season, FIRST_TABLE)["added"] == 0
    assert season.refused("POST", "/imports/sheets", as_csv(SCORES), dames="owed") == (409, "season_finished")


def test_every_problem_is_listed_with_its_row_column_and_cause(season):
    rows = changed(SCORES, D3="Renee Peters", E2=13, E6="vijf", A7="31/09/2026", A8="28/09/2025", B9=5)[:-1]
    answer = refusal(season, rows, dames="owed")
    assert [(one["cell"], one["column"], one["code"]) for one in answer["problems"]] == [
        ("E2", "score", "scores_not_zero"),
        ("D3", "naam", "unknown_name"),
        ("E6", "score", "not_a_number"),
        ("A7", "datum", "not_a_date"),
        ("A8", "datum", "outside_season"),
        ("B9", "ronde", "out_of_range"),
    ]
    assert "6 problems. Row 2, column “score”: The scores add up to 1" in answer["detail"]
    assert f"The nearest: {RENE}" in answer["problems"][1]["detail"]


def test_a_table_of_three_and_a_player_at_two_tables_are_reported(season):
    rows = changed(SCORES, D6=ZOE)[:-1]
    assert problems(season, rows) == [(6, "naam", "player_twice"), (10, "tafel", "table_not_four")]


def test_the_board_can_accept_what_does_not_add_up(season):
    rows = changed(FIRST_TABLE, E2=13, F3=2)
    assert problems(season, rows) == [(2, "score", "scores_not_zero"), (2, "dames", "dames_not_four")]
    take(season, rows, accept_reason="The sheet is lost")
    assert take(season, rows)["already_there"] == 4


def test_points_that_no_place_earns_are_reported(season):
    rows = changed(POINTS, D2=7, D3=-4, D4="6,4", D5=60)
    assert problems(season, rows) == [(row, "punten", "impossible_points") for row in (2, 3, 4, 5)]


def test_a_name_must_fit_one_member_and_agree_with_the_number(club, season):
    club.post("/members", {"name": "Rene Peeters"})
    rows = [
        ["datum", "ronde", "nummer", "naam", "punten"],
        [SEPTEMBER, 1, "", "RENE PEETERS", 10],
        [SEPTEMBER, 1, 1, ANNA, 6],
        [SEPTEMBER, 1, 99, "", 3],
        [SEPTEMBER, 2, "", "Rene Peeters", 10],
        [SEPTEMBER, 2, "", "RENÉ PEETERS", 6],
        [SEPTEMBER, 3, 2, "rene peeters", 1],
    ]
    expected = [(2, "naam", "ambiguous_name"), (3, "naam", "name_differs"), (4, "nummer", "unknown_member")]
    assert problems(season, rows) == expected
    take(season, [rows[0], *rows[4:]])
    assert standings(season) == {9: ("10", 1, 0), 2: ("7", 2, 0)}


@pytest.mark.parametrize("language", ["en", "nl", "de", "fr"])
@pytest.mark.parametrize("export", ["boompjes.csv", "boompjes.csv?locale={}", "boompjes.xlsx"])
def test_exported_boompjes_give_the_same_standings_in_an_empty_season(club, season, export, language):
    club.patch("/members/6", {"name": "=1+1"})
    take(season, changed(SCORES, D7="=1+1"))
    take(season, [POINTS[0], [OCTOBER, 3, "=1+1", "19/3", 1], [OCTOBER, 3, CHRIS, "4,5", 0]])
    club.post("/members/3/erase")
    path, _, locale = export.partition("?locale=")
    query = (
        {"locale": f"{language}-{'CH' if language == 'de' else 'GB' if language == 'en' else 'BE'}"} if locale else {}
    )
    file = season.send("GET", f"/{path}", headers={"Accept-Language": language}, **query)
    club.post("/seasons", {"id": "copy", "start_year": 2026})
    take(club.at("/seasons/copy"), file.content)
    assert standings(club.at("/seasons/copy")) == STANDINGS | {6: ("38/3", 2, 1), 7: ("65/6", 2, 0)}
    assert take(season, file.content)["already_there"] == 14


def test_an_american_export_comes_back_on_the_same_days(club, season):
    take(season, with_column(FIRST_TABLE, "datum", lambda _: dt.date(2027, 1, 4)))
    club.post("/seasons", {"id": "copy", "start_year": 2026})
    file = season.send("GET", "/boompjes.csv", locale="en-US").content
    assert take(club.at("/seasons/copy"), file)["days_added"] == ["2027-01-04"]
