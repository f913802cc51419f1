"""Exports, read back with other libraries than those that wrote them."""

import csv
from io import BytesIO, StringIO

import openpyxl

SEPTEMBER, OCTOBER = "2026-09-28", "2026-10-26"


def download(client, path, **query):
    response = client.send("GET", path, **query)
    assert response.status_code == 200, response.text
    return response.content


def records(client, path, delimiter=",", **query):
    text = download(client, path, **query).decode("utf-8-sig")
    return list(csv.DictReader(StringIO(text, newline=""), delimiter=delimiter))


def column(rows, *keys):
    return [row[keys[0]] if len(keys) == 1 else tuple(row[key] for key in keys) for row in rows]


def workbook(client, path, **query):
    return openpyxl.load_workbook(BytesIO(download(client, path, **query)), data_only=True)


def cells(sheet):
    """The rows below the frozen headings, each cell under its heading."""
    headings, *rows = sheet.iter_rows(min_row=int(sheet.sheet_view.pane.ySplit))
    return [{heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows]


def draw(season, date, players=(1, 2, 3, 4)):
    number = season.post(f"/days/{date}/rounds", {"tables": [players]})["boompjes"][0]["number"]
    return season.at(f"/boompjes/{number}")


def play(season, date, scores, dames=(0, 0, 0, 0), players=(1, 2, 3, 4)):
    return draw(season, date, players).post("/totals", {"scores": scores, "dames": dames})
