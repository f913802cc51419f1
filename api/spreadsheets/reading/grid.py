"""League points as a grid: a member in each row, and a column for each boompje under its date."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from api.spreadsheets.reading import values
from api.spreadsheets.reading.cells import Cells, Track
from api.spreadsheets.reading.headings import Header, column_at, field_of, is_total
from api.spreadsheets.reading.sheet import HEADINGS_WITHIN, Row, Sheet, check_extent
from domain.league.imports.rows import ResultRow
from domain.league.season import FOURTH_ROUND
from domain.messages import say
from domain.uploads import Origin, Upload

_PLAYER = ("number", "name", "first_name")
_WITH_ROUND = re.compile(r"(?i)(.+?)[ ,_-]+(?:(?:r|b|ronde|round|runde|manche|boompje) ?|[(#])?([1-4])\)?")
_DATE_SHAPED = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}")
_ABSENT = {"x", "a", "afw", "afw.", "afwezig", "abs", "abs.", "absent", "abw", "abw.", "abwesend", "uit", "uitgeloot"}


class Grid(NamedTuple):
    sheet: Sheet
    dates: Row
    labels: Row  # the row under the dates that numbers the boompjes; empty if there is none
    player: dict[str, int]
    body: list[Row]

    def heading(self, index: int) -> str:
        return f"{self.dates.cell(index)} {self.labels.cell(index)}".strip()


class _Slot(NamedTuple):
    """The column of one boompje, and the one after it if that holds its dames."""

    date: dt.date | None
    number: int | None
    fields: dict[str, int]


def find_grid(sheet: Sheet) -> Grid | None:
    """The first row with dates and a heading for the players; failing that, the first with the most dates."""
    grids = [grid for index in range(min(len(sheet.rows), HEADINGS_WITHIN)) if (grid := _grid_at(sheet, index))]
    headed = (grid for grid in grids if any(field_of(grid.dates.cell(index)) for index in grid.player.values()))
    return next(headed, None) or max(grids, key=lambda grid: len(_date_columns(grid.dates)), default=None)


def _grid_at(sheet: Sheet, index: int) -> Grid | None:
    dates, below = sheet.rows[index], sheet.rows[index + 1 : index + 3]
    first = min(_date_columns(dates), default=0)
    if not (first and below):
        return None
    player = Header(sheet, index, _PLAYER).fields | Header(sheet, index + 1, _PLAYER).fields
    if not player:
        # The corner above the names is often left empty.
        named = [column for column, cell in enumerate(below[-1].cells[:first]) if any(map(str.isalpha, cell))]
        if len(named) != 1 or field_of(dates.cell(named[0])) not in (None, "date"):
            return None
        player = {"name": named[0]}
    beside = [cell for column in player.values() if (cell := below[0].cell(column))]
    if all(field_of(cell) or cell.casefold() == "boompje" for cell in beside):
        return Grid(sheet, dates, below[0], player, sheet.rows[index + 2 :])
    return Grid(sheet, dates, Row(dates.number, []), player, sheet.rows[index + 1 :])


def _date_columns(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row.cells) if _dated(cell)]


def _dated(heading: str) -> tuple[str, int | None] | None:
    """The date in a heading, and the round if it names one."""
    if not heading or len(heading) > 80:
        return None
    if values.looks_like_date(heading) or _DATE_SHAPED.fullmatch(heading):
        return heading, None
    both = _WITH_ROUND.fullmatch(heading)
    return (both[1], int(both[2])) if both and values.looks_like_date(both[1]) else None


def read_grid(grid: Grid, upload: Upload[ResultRow], read_date: Callable[[str], dt.date], track: Track) -> None:
    filled = {index for row in grid.body for index, cell in enumerate(row.cells) if cell}
    slots = list(_in_rounds(grid, list(_slots(grid, upload, read_date, max(filled, default=0))), filled, upload))
    used = {index for fields in (grid.player, *(slot.fields for slot in slots)) for index in fields.values()}
    ignored = (column_at(index, grid.heading(index)) for index in sorted(filled - used))
    upload.ignored_columns += [column.heading or column.letter for column in ignored]
    of_player = {field: column_at(index, grid.heading(index)) for field, index in grid.player.items()}
    of_slots = [of_player | {field: column_at(index, "") for field, index in slot.fields.items()} for slot in slots]
    for row in track(grid.body):
        cells = Cells(upload, Origin(row.number, of_player, grid.sheet.name), row, grid.player)
        played = [pair for pair in zip(slots, of_slots, strict=True) if _has_entry(row, pair[0])]
        if not played or row.cells in (grid.dates.cells, grid.labels.cells):
            continue
        if is_total(row):
            cells.skip()
            continue
        number, name = cells.player()
        for slot, columns in played:
            one = Cells(upload, cells.at._replace(columns=columns), row, slot.fields, cells.legible)
            twelfths, dames = one.required("points", values.twelfths), one.dames()
            upload.rows.append(
                ResultRow(one.at, slot.date, slot.number, number, name, dames, None, None, twelfths, True, one.legible)
            )
        check_extent(len(upload.rows), 0, 0)


def _has_entry(row: Row, slot: _Slot) -> bool:
    points, dames = row.cell(slot.fields["points"]), row.cell(slot.fields.get("dames"))
    absent = not points or values.is_dash(points) or points.casefold() in _ABSENT
    return not absent or not (dames in ("", "0") or values.is_dash(dames))


def _slots(grid: Grid, upload: Upload[ResultRow], read_date: Callable[[str], dt.date], last: int) -> Iterator[_Slot]:
    """A date reaches over the columns without a heading that follow it, as a merged cell does."""
    under_date, day, slot = False, None, None
    for index in range(last + 1):
        heading, label = grid.dates.cell(index), grid.labels.cell(index)
        dated = _dated(heading)
        if dated:
            at = Origin(grid.dates.number, {"date": column_at(index, heading)}, grid.sheet.name)
            day = Cells(upload, at, Row(at.row, [dated[0]]), {"date": 0}).required("date", read_date)
        under_date = bool(dated) or (under_date and not heading and index not in grid.player.values())
        numbered = values.label(label)
        if not under_date:
            slot = None
        elif not label or numbered.isdecimal() or field_of(label) == "points":
            number = int(numbered) if numbered.isdecimal() else dated[1] if dated else None
            slot = _Slot(day, number, {"points": index})
            yield slot
        elif slot and (field_of(label) == "dames" or label.upper() == "D"):
            slot.fields["dames"] = index


def _in_rounds(grid: Grid, slots: list[_Slot], filled: set[int], upload: Upload[ResultRow]) -> Iterator[_Slot]:
    """Columns count from 1 under each date, unless they are numbered as rounds and not through the season."""
    as_rounds = all(1 <= slot.number <= FOURTH_ROUND for slot in slots if slot.number is not None)
    for _, of_day in groupby(slots, key=lambda slot: slot.date):
        for position, slot in enumerate(of_day, 1):
            index, round = slot.fields["points"], (as_rounds and slot.number) or position
            if round <= FOURTH_ROUND or slot.date is None:
                yield slot._replace(number=round)
            elif index in filled:
                at = Origin(grid.dates.number, {"date": column_at(index, "")}, grid.sheet.name)
                message = say("A day has four rounds at most. Give this column a date or another heading.")
                upload.flaws.append(at.flaw("date", "too_many_rounds", message))
