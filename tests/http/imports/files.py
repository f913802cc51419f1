"""A made-up club's spreadsheets, and what the rules say they come to."""

import csv
import datetime as dt
import re
from io import BytesIO, StringIO

from openpyxl import Workbook

NAMES = [
    "Zoë Van den Broeck",
    "René Peeters",
    "Françoise D'Hondt",
    "Jürg Müller",
    "Anna Claes",
    "Bert Maes",
    "Chris Wouters",
    "Dora Jacobs",
]
ZOE, RENE, FRANCOISE, JURG, ANNA, BERT, CHRIS, DORA = NAMES
FOUR = ["Anna Aerts", "Bert Bos", "Chris Claes", "Dora Dumon"]
SEPTEMBER, OCTOBER = dt.date(2026, 9, 28), dt.date(2026, 10, 26)

MEMBERS = [["nummer", "naam"], *map(list, enumerate(NAMES, 1))]

HEADINGS = ["datum", "ronde", "tafel", "naam", "score", "dames"]
SCORES = [
    HEADINGS,
    [SEPTEMBER, 1, 1, ZOE, 12, 0],
    [SEPTEMBER, 1, 1, RENE, -4, 3],
    [SEPTEMBER, 1, 1, FRANCOISE, -8, 1],
    [SEPTEMBER, 1, 1, JURG, 0, 0],
    [SEPTEMBER, 1, 2, ANNA, 5, 0],
    [SEPTEMBER, 1, 2, BERT, 5, 0],
    [SEPTEMBER, 1, 2, CHRIS, 5, 0],
    [SEPTEMBER, 1, 2, DORA, -15, 0],
    [OCTOBER, 2, 1, ZOE, -20, 2],
    [OCTOBER, 2, 1, RENE, 30, 2],
    [OCTOBER, 2, 1, ANNA, 1, 0],
    [OCTOBER, 2, 1, DORA, -11, 0],
]
POINTS = [
    ["datum", "ronde", "naam", "punten", "dames"],
    *(
        [day, round, name, points, dames]
        for (day, round, _, name, _, dames), points in zip(
            SCORES[1:], [10, 3, 1, 6, "6,33", "19/3", 6.333333, 1, 1, 10, 6, 3], strict=True
        )
    ),
]
# By member: points, boompjes played, dames. Three who tie for first get 19/3 each.
STANDINGS = {
    1: ("11", 2, 2),
    2: ("13", 2, 5),
    3: ("1", 1, 1),
    4: ("6", 1, 0),
    5: ("37/3", 2, 0),
    6: ("19/3", 1, 0),
    7: ("19/3", 1, 0),
    8: ("4", 2, 0),
}


def as_text(rows, separator=",", line_end="\n"):
    text = StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def as_csv(rows, separator=",", encoding="utf-8"):
    return as_text(rows, separator).encode(encoding)


def as_xlsx(rows=None, **sheets):
    workbook, file = Workbook(), BytesIO()
    workbook.remove(workbook.active)
    for name, content in (sheets or {"Blad1": rows}).items():
        sheet = workbook.create_sheet(name)
        for row in content:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


def changed(rows, **cells):
    """A copy with other values in some cells, named as in a spreadsheet: `changed(SCORES, E2=13)`."""
    copy = [list(row) for row in rows]
    for cell, value in cells.items():
        copy[int(cell[1:]) - 1][ord(cell[0]) - ord("A")] = value
    return copy


def with_column(rows, heading, change):
    index = rows[0].index(heading)
    return [rows[0], *([*row[:index], change(row[index]), *row[index + 1 :]] for row in rows[1:])]


def standings(season):
    rows = season.get("/standings")["standings"]
    return {row["member"]: (row["points_exact"], row["played"], row["dames"]) for row in rows}


def typed(*lines):
    """A CSV file in which A., B., C. and D. stand for the names in `FOUR`."""
    return re.sub(r"(?<![^;\n])([A-D])\.(?![^;\n])", lambda one: FOUR["ABCD".index(one[1])], "\n".join(lines)).encode()


def points(season):
    return [exact for _, (exact, _, _) in sorted(standings(season).items())]


def warned(answer):
    return [warning["code"] for warning in answer["warnings"]]


def take(season, rows, **query):
    file = rows if isinstance(rows, bytes) else as_csv(rows)
    return season.post("/imports/sheets", file, **{"dames": "owed", **query})


def refusal(client, rows, **query):
    """The problem document of an import that is refused, which must store nothing."""
    path = "/imports/sheets" if "/seasons/" in client.path else "/imports/members"
    before = client.get()["position"]
    answer = client.expect(422, "POST", path, rows if isinstance(rows, bytes) else as_csv(rows), **query)
    assert (answer["code"], client.get()["position"]) == ("import_refused", before)
    return answer


def problems(client, rows, **query):
    query = {"dames": "owed", **query} if "/seasons/" in client.path else query
    return [(one["row"], one["column"], one["code"]) for one in refusal(client, rows, **query)["problems"]]
