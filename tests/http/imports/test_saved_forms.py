"""A file as people really save it gives the same result as a clean one."""

import datetime as dt
from fractions import Fraction

import pytest

from tests.http.imports.files import (
    HEADINGS,
    JURG,
    MEMBERS,
    NAMES,
    OCTOBER,
    RENE,
    SCORES,
    SEPTEMBER,
    STANDINGS,
    ZOE,
    as_csv,
    as_text,
    as_xlsx,
    changed,
    problems,
    refusal,
    standings,
    take,
    with_column,
)

DAY, LATER = "28/09/2026", "26/10/2026"


def dated(write):
    return as_csv(with_column(SCORES, "datum", write), ";")


def scored(write):
    return as_csv(with_column(SCORES, "score", write), ";")


def named(write):
    return as_csv(with_column(SCORES, "naam", write), ";")


def headed(*headings):
    return as_csv([headings, *SCORES[1:]])


def month(day, september, october):
    return september if day.month == 9 else october


ON_FIRST_ROWS = [row if index % 4 == 1 or not index else ["", "", "", *row[3:]] for index, row in enumerate(SCORES)]
UNTIDY = [["Uitslagen, seizoen 2026", DAY], [], *SCORES[:5], [""] * 6, *SCORES[5:9], HEADINGS, *SCORES[9:]]
UNTIDY += [["Totaal", "", "", "", 0, 8], ["Opgemaakt door de secretaris"]]
SAVED = {
    "semicolons": as_csv(SCORES, ";"),
    "tabs": as_csv(SCORES, "\t"),
    "a separator line": b"sep=;\r\n" + as_csv(SCORES, ";"),
    **{name: as_csv(SCORES, "\t", name) for name in ("utf-8-sig", "cp1252", "utf-16", "utf-16-be")},
    "CRLF": as_text(SCORES, line_end="\r\n").encode(),
    "CR": as_text(SCORES, line_end="\r").encode(),
    "a title, blank rows and a footer": as_csv(UNTIDY, ";"),
    "a title, blank rows and a footer in a workbook": as_xlsx([["", *row] for row in UNTIDY]),
    "stray spaces": as_csv([[f" {cell}\N{NO-BREAK SPACE}" for cell in row] for row in SCORES]),
    "columns in another order": as_csv([row[::-1] for row in SCORES]),
    "rows in another order": as_csv([HEADINGS, *sorted(SCORES[1:], key=lambda row: row[3])]),
    "English": headed("Date", "Round", "Table", "Name", "Score", "Queens"),
    "French": headed("DATE", "Manche", "Table", "Nom", "Score", "Dames"),
    "German": headed("Datum", "Runde", "Tisch-Nr.", "Name", "Score", "Damen"),
    "numbers for names": as_csv(changed(with_column(SCORES, "naam", lambda name: NAMES.index(name) + 1), D1="N°")),
    "signs": scored(lambda score: f"{score:+}".replace("-", "−")),
    "decimal commas": scored(lambda score: f"{score},0"),
    "brackets": scored(lambda score: f"({-score})" if score < 0 else score),
    "guarded cells": scored(lambda score: f"'{score:+}"),
    "exponents": scored(lambda score: f"{score:.2E}"),
    "full-width digits": scored(lambda score: str(score).replace("1", "１")),
    "dames as letters": as_csv(with_column(SCORES, "dames", lambda count: "D" * count)),
    "labelled tables": as_csv(with_column(SCORES, "tafel", lambda table: f"Tafel {table}")),
    "labelled rounds": as_csv(with_column(SCORES, "ronde", lambda round: f"{round}e")),
    "28/09/2026": dated(lambda day: f"{day:%d/%m/%Y}"),
    "28-9-26": dated(lambda day: f"{day.day}-{day.month}-26"),
    "28.09.": dated(lambda day: f"{day:%d.%m.}"),
    "maandag 28 september 2026": dated(lambda day: f"maandag {day.day} {month(day, 'september', 'oktober')} 2026"),
    "lun. 28 sept. 26": dated(lambda day: f"lun. {day.day} {month(day, 'sept.', 'oct.')} 26"),
    "September 28th, 2026": dated(lambda day: f"{month(day, 'September', 'October')} {day.day}th, 2026"),
    "dates with a time": dated(lambda day: f"{day} 14:00:00"),
    "dates as Excel counts them": dated(lambda day: month(day, 46293, 46321)),
    "Excel dates with a time": as_xlsx(with_column(SCORES, "datum", lambda day: dt.datetime.combine(day, dt.time(14)))),
    "the place on a table's first row": as_csv(ON_FIRST_ROWS),
    "the place on a table's first row in a workbook": as_xlsx(ON_FIRST_ROWS),
    "capitals": named(str.upper),
    "no accents": named(lambda name: name.translate(str.maketrans("ëéçü'", "eecu’")).lower()),
    "the surname first": named(lambda name: ", ".join(name.split(" ", 1)[::-1])),
    "a sheet among others": as_xlsx(Leden=MEMBERS, Uitslagen=SCORES, Nota=[["Niet vergeten"]]),
    "a sheet for each month": as_xlsx(September=SCORES[:9], Oktober=[HEADINGS, *SCORES[9:]]),
}


@pytest.mark.parametrize("form", SAVED)
def test_results_read_the_same_however_they_were_saved(season, form):
    answer = take(season, SAVED[form])
    assert (answer["boompjes"], answer["days_added"]) == ([1, 2, 3], [])
    assert standings(season) == STANDINGS


GRID_BODY = [[ZOE, 10, 3, "", 1], [RENE, "-", "4,5", 6, 10], [JURG, 0, "", "", "6⅓"]]
GRIDS = {
    "a date over each column": as_csv([["Naam", DAY, DAY, DAY, LATER], *GRID_BODY], ";"),
    "merged dates": as_xlsx([["Stand op", OCTOBER], ["Naam", SEPTEMBER, None, None, OCTOBER], *GRID_BODY]),
    "rounds under the dates": as_csv([["", DAY, "", "", LATER], ["Naam", "R1", "R2", "R3", "R1"], *GRID_BODY]),
    "an empty corner": as_csv([["", "28 sep", "", "", "26 okt"], ["", 1, 2, 3, 1], *GRID_BODY]),
    "boompjes numbered on": as_csv([["Naam", DAY, "", "", LATER], ["", 7, 8, 9, 10], *GRID_BODY]),
    "rounds beside the dates": as_csv([["Naam", f"{DAY} R1", f"{DAY} (2)", f"{DAY} 3", f"{LATER} r1"], *GRID_BODY]),
    "totals": as_csv(
        [["Naam", DAY, "", "", LATER, "Totaal"], *([*row, 14] for row in GRID_BODY), ["Totaal", 10, 7, 6, 17, 40]]
    ),
}


@pytest.mark.parametrize("form", GRIDS)
def test_a_grid_gives_a_result_for_each_filled_cell(season, form):
    take(season, GRIDS[form])
    events = [one["data"] for one in season.get("/events")["events"][1:]]
    assert [(one["date"][5:], one["round"], one["member"], 12 * Fraction(one["points"])) for one in events] == [
        ("09-28", 1, 1, 120),
        ("09-28", 2, 1, 36),
        ("09-28", 2, 2, 54),
        ("09-28", 3, 2, 72),
        ("10-26", 1, 1, 12),
        ("10-26", 1, 2, 120),
        ("10-26", 1, 4, 76),
    ]


def test_a_grid_can_have_dames_after_a_boompje(season):
    take(season, [["Naam", DAY, "", "", ""], ["", 1, "D", 2, "dames"], [ZOE, 10, "DD", 3, 1]])
    assert standings(season) == {1: ("13", 2, 3)}


def test_a_grids_problems_name_their_cells(season):
    rows = [["Naam", DAY, "", "", "", "", "31/09/2026"], ["Niemand", 10, 6], [ZOE, 10, 7, "?", 1, 19, 3]]
    assert [(one["cell"], one["code"]) for one in refusal(season, rows)["problems"]] == [
        ("F1", "too_many_rounds"),
        ("G1", "not_a_date"),
        ("A2", "unknown_name"),
        ("C3", "impossible_points"),
        ("D3", "not_a_number"),
    ]


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ({"A2": "9/28/2026"}, (2, "datum", "not_a_date")),
        ({"E2": "12,5"}, (2, "score", "not_a_number")),
        ({"E2": "1.000"}, (2, "score", "not_a_number")),
        ({"E5": ""}, (5, "score", "empty_cell")),
        ({"D2": ""}, (2, "naam", "empty_cell")),
        ({"F3": "#REF!"}, (3, "dames", "not_a_number")),
        ({"F3": "=1+2"}, (3, "dames", "not_a_number")),
        ({"B10": ""}, (10, "ronde", "empty_cell")),
        ({"C1": "plaats"}, (1, "tafel", "missing_column")),
        ({"F1": "Score"}, (1, "Score", "column_twice")),
    ],
)
def test_what_cannot_be_read_for_certain_is_not_guessed(season, cells, problem):
    assert problems(season, as_xlsx(changed(SCORES, **cells))) == [problem]


def test_one_sheet_of_a_workbook_can_be_chosen(season):
    file = as_xlsx(September=SCORES[:9], Kopie=SCORES[:9])
    listed = {(one["sheet"], one["code"]) for one in refusal(season, file, dames="owed")["problems"]}
    assert listed == {("Kopie", "player_twice"), ("September", "table_not_four")}
    assert season.refused("POST", "/imports/sheets", file, sheet="Mei") == (422, "unknown_sheet")
    assert take(season, file, sheet="kopie")["added"] == 8
