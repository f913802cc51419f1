"""Results as a list with a row per player per boompje, or else as a grid."""

import datetime as dt
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from api.spreadsheets.reading import values
from api.spreadsheets.reading.cells import Cells, Track, rows_under
from api.spreadsheets.reading.files import read_sheets
from api.spreadsheets.reading.grid import find_grid, read_grid
from api.spreadsheets.reading.headings import Header, find_header, missing_column
from domain.league.imports.rows import ResultRow
from domain.league.season import Season
from domain.messages import Caution, say
from domain.uploads import Upload, refusal_of

_PLACE = ("date", "round", "table")
_PLAY = ("number", "name", "first_name", "score", "points", "dames")


def read_results(content: bytes, season: Season, sheet: str | None = None, track: Track = iter) -> Upload[ResultRow]:
    """Reads every sheet that is a list of results, such as one for each month. Failing those, every grid."""
    sheets, upload = read_sheets(content, sheet), Upload[ResultRow]()
    read_date = cache(partial(values.date_in, season.first_date, season.last_date))
    headers = [find_header(one, _PLACE + _PLAY) for one in sheets]
    lists = [header for header in headers if not _missing(header)]
    grids = [] if lists else [grid for one in headers if not _is_list(one) and (grid := find_grid(one.sheet))]
    if not (lists or grids):
        nearest = max(headers, key=lambda header: len(header.fields))
        raise refusal_of(missing_column(nearest, heading) for heading in _missing(nearest))
    for header in lists:
        _read_list(header, upload, read_date, track)
    for grid in grids:
        read_grid(grid, upload, read_date, track)
    read = {header.sheet.name for header in lists} | {grid.sheet.name for grid in grids}
    for name in (one.name for one in sheets if one.name not in read):
        upload.cautions.append(Caution("sheet_skipped", say("Sheet “{name}” was not read.", name=name)))
    return upload


def _is_list(header: Header) -> bool:
    return len(header.fields) >= 3 and not header.fields.keys().isdisjoint(_PLACE)


def _missing(header: Header) -> list[str]:
    has = header.fields.keys()
    present = {
        "datum": "date" in has,
        "ronde": "round" in has,
        "tafel": "table" in has or ("points" in has and "score" not in has),
        "naam": "name" in has or "number" in has,
        "score": "score" in has or "points" in has,
    }
    return [heading for heading, there in present.items() if not there]


def _read_list(header: Header, upload: Upload[ResultRow], read_date: Callable[[str], dt.date], track: Track) -> None:
    place = _Place(read_date)
    points_used = False
    for cells in rows_under(header, upload, track):
        if not any(map(cells.text, _PLAY)):
            place.pass_over(cells)
            continue
        points_only = "score" not in cells.fields or (bool(cells.text("points")) and not cells.text("score"))
        points_used |= points_only
        day, round, table = place.of(cells, points_only)
        number, name = cells.player()
        score = None if points_only else cells.required("score", values.score)
        twelfths = cells.required("points", values.twelfths) if points_only else None
        dames = cells.dames()
        upload.rows.append(
            ResultRow(cells.at, day, round, number, name, dames, table, score, twelfths, points_only, cells.legible)
        )
    unused = "table" if "score" not in header.fields else None if points_used else "points"
    if unused in header.columns and header.columns[unused].heading not in upload.ignored_columns:
        upload.ignored_columns.append(header.columns[unused].heading)


class _Place:
    """The date, round and table, which are often filled in on a table's first row only."""

    def __init__(self, read_date: Callable[[str], dt.date]) -> None:
        self._read_date = read_date
        self._above: dict[str, Any] = {}  # none for a cell that could not be read, whose flaw is listed once

    def of(self, cells: Cells, points_only: bool) -> tuple[dt.date | None, int | None, str | None]:
        day, round = self._value(cells, "date", self._read_date), self._value(cells, "round", values.round_number)
        return day, round, None if points_only else self._value(cells, "table", values.label)

    def pass_over(self, cells: Cells) -> None:
        """A row without a player heads the rows below it, or is a remark."""
        if cells.text("date") and not values.looks_like_date(cells.text("date")):
            cells.skip()
            self._above.clear()
            return
        for field, read in zip(_PLACE, (self._read_date, values.round_number, values.label), strict=True):
            if cells.text(field):
                self._value(cells, field, read)

    def _value(self, cells: Cells, field: str, read: Callable[[str], Any]) -> Any:
        if cells.text(field) or field not in self._above:
            value, above = cells.required(field, read), self._above.get(field)
            if None not in (value, above) and value != above:
                # A new day does not go on with the round above it, nor a new round with the table.
                for lower in _PLACE[_PLACE.index(field) + 1 :]:
                    self._above.pop(lower, None)
            self._above[field] = value
        return self._above[field]
