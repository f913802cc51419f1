"""Results in the layouts that clubs keep them in. Points are those of Anna, Bert, Chris and Dora."""

import datetime as dt

import pytest

from tests.http.imports.files import as_xlsx, points, problems, refusal, standings, take, typed, warned

SEATS = "Speler 1;Speler 2;Speler 3;Speler 4;Score 1;Score 2;Score 3;Score 4"
DAY_RESULT = ["Plaats;Naam;Ronde 1;Ronde 2;Ronde 3;Totaal", "1;A.;10;10;6;26", "2;B.;6;6;10;22", "3;C.;3;3;3;9"]
DAY_TOTALS = typed("Naam;28/09/2026;26/10/2026;Totaal", "A.;26;10;36", "B.;22;19;41", "C.;9;19;28", "D.;3;12;15")
LAYOUTS = {
    "a row for each table": ([f"Datum;Ronde;Tafel;{SEATS}", "28/09/2026;1;1;A.;B.;C.;D.;12;-4;-8;0"], "10 3 1 6"),
    "names and scores in turn": (["Datum;Ronde" + ";Naam;Score" * 4, "28/09;1;A.;12;B.;-4;C.;-8;D.;0"], "10 3 1 6"),
    "players as columns": (
        ["Datum;Ronde;A.;B.;C.;D.", "28/09/2026;1;12;-4;-8;0", "28/09/2026;2;3;5;-8;0"],
        "16 13 2 9",
    ),
    "their points": (["Datum;Ronde;A.;B.;C.;D.;Totaal", "28/09/2026;1;10;3;1;6;20", ";2;6;-;;3;9"], "16 3 1 9"),
    "boompje for round": (
        ["Datum;Boompje;Tafel;Naam;Score", "28/09/2026;1;1;A.;12", ";;;B.;-4", ";;;C.;-8", ";;;D.;0"],
        "10 3 1 6",
    ),
    "suffixes": (["Datum speeldag;Ronde nr.;Naam speler;Punten [ptn]", "28/09/2026;1;A.;10"], "10"),
    "a day's result": (["Uitslag 28/09/2026", *DAY_RESULT, "4;D.;1;1;1;3"], "26 22 9 3"),
    "its date in a cell of its own": (["Uitslag;28 september 2026", *DAY_RESULT], "26 22 9"),
    "dotted dates": (["Naam;28.9;26.10;1.2;Totaal", "A.;10;10;10;30", "B.;6;6;6;18", "C.;3;3;3;9"], "30 18 9"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_right_points_and_adds_nothing_a_second_time(four, layout):
    lines, expected = LAYOUTS[layout]
    answer = take(four, typed(*lines))
    assert (points(four), answer["first_rows"][0]["date"]) == (expected.split(), "2026-09-28")
    assert set(warned(answer)) <= {"day_added"}
    assert take(four, typed(*lines))["added"] == 0


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Naam;28/09/2026;;;", "A.;10;;;10", "B.;6;;;6", "C.;3;;;3", "D.;1;;;1"], "10 6 3 1"),
        (["Naam;28/09;;;26/10;;;", "A.;10;6;;1;;;17", "B.;6;;;3;;;9"], "17 9"),
        (["Naam;28/09/2026;;;", "A.;10;;;6", "B.;6;;;6", "C.;3;;;3"], "10 6 3"),
        (["Naam;28/09;;;26/10", "A.;10;6;16;1", "B.;6;3;9;3"], "17 12"),
    ],
)
def test_a_total_without_a_heading_is_no_round(four, lines, expected):
    assert warned(take(four, typed(*lines))) == ["column_unused"]
    assert points(four) == expected.split()


def test_a_round_that_only_looks_like_a_total_can_be_chosen(four):
    take(four, typed("Naam;28/09/2026;;;", "A.;10;;;10"), columns="E=points")
    assert points(four) == ["20"]


def test_a_last_row_of_totals_needs_no_heading_either(four):
    assert warned(take(four, typed("Naam;28/09;26/10", "A.;10;6", "B.;6;3", ";16;9"))) == ["row_skipped"]
    assert points(four) == ["16", "9"]


@pytest.mark.parametrize(
    "file",
    [
        typed("Naam;sep-26;okt-26;jan-27;Totaal", "A.;10;10;6;26"),
        typed("Naam;september;10/2026;Jan 2027", "A.;10;10;6"),
        as_xlsx([["Naam", dt.date(2026, 9, 1), dt.date(2026, 10, 1), dt.date(2027, 1, 1)], ["Anna Aerts", 10, 10, 6]]),
        as_xlsx([["Naam", 28.9, 26.10, 25.1], ["Anna Aerts", 10, 10, 6]]),
    ],
    ids=["short", "mixed", "as a spreadsheet keeps months", "as it keeps dotted dates"],
)
def test_a_month_is_its_play_day(four, file):
    answer = take(four, file)
    assert [row["date"] for row in answer["first_rows"]] == ["2026-09-28", "2026-10-26", "2027-01-25"]
    assert (answer["days_added"], points(four)) == ([], ["26"])


def test_a_month_with_two_play_days_is_not_guessed(four):
    four.post("/days", {"date": "2026-09-14"})
    assert problems(four, typed("Naam;sep-26", "A.;10")) == [(1, "sep-26", "not_a_date")]


def test_a_days_total_needs_its_number_of_boompjes(four):
    assert problems(four, DAY_TOTALS) == [(2, "B", "boompjes_a_day_needed")]
    assert problems(four, DAY_TOTALS, boompjes_a_day=2) == [(row, "B", "impossible_points") for row in (2, 3)]
    take(four, DAY_TOTALS, boompjes_a_day=3)
    assert standings(four) == {1: ("36", 6, 0), 2: ("41", 6, 0), 3: ("28", 6, 0), 4: ("15", 6, 0)}
    assert take(four, DAY_TOTALS, boompjes_a_day=3)["added"] == 0


def test_a_days_total_is_held_against_the_boompjes_of_that_day(four):
    take(four, typed("Uitslag 28/09/2026", *DAY_RESULT))
    assert take(four, typed("datum;naam;punten", "28/09;A.;26"), boompjes_a_day=3)["added"] == 0
    wrong = typed("datum;naam;punten", "28/09;A.;25")
    assert problems(four, wrong, boompjes_a_day=3) == [(2, "punten", "differs_from_stored")]


def test_a_day_without_a_date_takes_the_one_that_is_given(four):
    assert problems(four, typed(*DAY_RESULT)) == [(1, "datum", "missing_column")]
    assert take(four, typed(*DAY_RESULT), date="2026-10-26")["first_rows"][0]["date"] == "2026-10-26"


def test_a_sheet_of_deals_is_refused_as_that(four):
    deals = ["1;28.09.2026, 20:12;Normal;2;2;-2;-2", "2;28.09.2026, 20:19;Solo;-1;3;-1;-1", "Summe;;;1;5;-3;-3"]
    (problem,) = refusal(four, typed("#;Zeitpunkt;Spieltyp;A.;B.;C.;D.", *deals))["problems"]
    assert "looks like a sheet of deals" in problem["detail"]


@pytest.mark.parametrize("heading", ["Extra", "Dames gehaald", ""])
def test_a_column_that_looks_like_data_and_was_not_used_is_a_warning(four, heading):
    file = typed(f"datum;ronde;naam;punten;{heading};plaats;opmerking", "28/09;1;A.;10;2;1;laat")
    assert warned(take(four, file, dry_run=True)) == ["column_doubtful"]
    assert warned(take(four, file, columns="E=dames")) == []
    assert standings(four) == {1: ("10", 1, 2)}


def test_the_month_comes_first_only_where_the_calendar_says_so(four):
    american = b"date,round,name,points\n10/26/2026,1,Anna Aerts,10\n01/04/2027,1,Anna Aerts,6\n"
    answer = take(four, american, dry_run=True)
    assert ([row["date"] for row in answer["first_rows"]], warned(answer)[0]) == (
        ["2026-10-26", "2027-01-04"],
        "date_order",
    )
    either = b"date,round,name,points\n01/04/2027,1,Anna Aerts,6\n"
    answer = take(four, either, dry_run=True)
    assert (answer["days_added"], warned(answer)[0]) == (["2027-04-01"], "date_order")
    assert take(four, either, date_order="month_first")["days_added"] == ["2027-01-04"]
