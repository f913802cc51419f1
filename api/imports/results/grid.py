"""League points as a grid: a member in each row, and a column for each boompje under its date."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from api.imports.files import values
from api.imports.files.header import column_at
from api.imports.files.headings import OF_PLAYER, RESULTS, ListHeader, field_of
from api.imports.files.sheet import Row, Sheet, check_extent
from api.imports.table.cells import Cells, Track, too_many_rounds
from api.imports.table.columns import looks_like_results, report
from api.imports.table.dates import Dates, month_in
from api.imports.table.remarks import adds_up, is_footer, is_total, is_worked_out, sums_the_rest
from domain.core.messages import Message, say
from domain.core.uploads import IGNORE, Origin, Upload
from domain.imports.rows import ResultRow
from domain.season.rules import Rulebook

_WITH_ROUND = re.compile(r"(?i)(.+?)[ ,_-]+(?:(?:r|b|ronde|round|runde|manche|boompje) ?|[(#])?([1-9]|1[0-2])\)?")
_DATE_SHAPED = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}")
_AS_A_NUMBER = re.compile(r"[0-9]{1,2}[.,][1-9]")


class Grid(NamedTuple):
    header: ListHeader  # the row of dates
    labels: Row  # the row under the dates that numbers the boompjes; empty if there is none
    player: dict[str, int]
    body: list[Row]
    dated: dict[int, tuple[str, int | None]]  # by column: the date, and the round if its heading names one

    @property
    def sheet(self) -> Sheet:
        return self.header.sheet

    @property
    def date_texts(self) -> list[str]:
        return [text for text, _ in self.dated.values()]

    def heading(self, index: int) -> str:
        return f"{self.header.row.cell(index)} {self.labels.cell(index)}".strip()


class _Slot(NamedTuple):
    """The column of one boompje, and the one after it if that holds its dames."""

    date: dt.date | None
    number: int | None
    fields: dict[str, int]

    @property
    def column(self) -> int:
        return self.fields["points"]


def find_grid(sheet: Sheet, chosen: Mapping[str, str]) -> Grid | None:
    """The first row with dates and a heading for the players; failing that, the first with the most dates."""
    headers = ListHeader.candidates(sheet, RESULTS, chosen)
    grids = [grid for header in headers if (grid := _grid_at(header))]
    headed = (grid for grid in grids if any(field_of(grid.header.row.cell(index)) for index in grid.player.values()))
    return next(headed, None) or max(grids, key=lambda grid: len(grid.dated), default=None)


def _grid_at(header: ListHeader) -> Grid | None:
    sheet, index, dates = header.sheet, header.index, header.row
    below, player = sheet.rows[index + 1 : index + 3], _player(header)
    # In a row that starts with somebody's name, 4.5 is a number and Jan is no month.
    if _has_figures(dates):
        return None
    surely_headings = any(map(field_of, dates.cells)) or not any(dates.cells[:1])
    dated = {column: both for column, cell in enumerate(dates.cells) if (both := _dated(cell, surely_headings))}
    first = min(dated, default=0)
    if not (first and below):
        return None
    player |= _player(ListHeader(sheet, index + 1, RESULTS, header.chosen))
    if not player:
        # The corner above the names is often left empty.
        named = [column for column, cell in enumerate(below[-1].cells[:first]) if any(map(str.isalpha, cell))]
        if len(named) != 1 or field_of(dates.cell(named[0])) not in (None, "date"):
            return None
        player = {"name": named[0]}
    beside = [cell for column in player.values() if (cell := below[0].cell(column))]
    if not all(map(field_of, beside)):
        return Grid(header, Row(dates.number, []), player, sheet.rows[index + 1 :], dated)
    before = (cell for column, cell in enumerate(below[0].cells[:first]) if column not in player.values())
    if first <= max(player.values()) and len(dated) == 1 and not _player(header):
        return None  # a title with a date in it
    if any(values.label(cell).isdecimal() for cell in before):
        return None
    return Grid(header, below[0], player, sheet.rows[index + 2 :], dated)


def _has_figures(row: Row) -> bool:
    """A spreadsheet may show dates as five digits, but those of one season lie close together."""
    figures = [int(cell) for cell in row.cells if re.fullmatch("[0-9]{5}", cell)]
    return bool(figures) and max(figures) - min(figures) > 2 * 366


def _player(header: ListHeader) -> dict[str, int]:
    return {field: index for field, index in header.fields.items() if field in OF_PLAYER}


def _dated(heading: str, surely_heading: bool) -> tuple[str, int | None] | None:
    def is_date(text: str) -> bool:
        loosely = surely_heading and (_AS_A_NUMBER.fullmatch(text) or month_in(text))
        return bool(loosely) or values.looks_like_date(text)

    if not heading or len(heading) > 80:
        return None
    heading = values.plain_number(heading)
    if is_date(heading) or _DATE_SHAPED.fullmatch(heading):
        return heading, None
    both = _WITH_ROUND.fullmatch(heading)
    return (both[1], int(both[2])) if both and is_date(both[1]) else None


def read_grid(grid: Grid, rules: Rulebook, dates: Dates, upload: Upload[ResultRow], track: Track) -> None:
    filled = {index for row in grid.body for index, cell in enumerate(row.cells) if cell}
    players = [row for row in grid.body if _is_player(grid, row)]
    slots = list(_slots(grid, upload, dates, max(filled, default=0)))
    totals = list(_totals(grid, rules, slots, players, upload))
    slots = [slot for slot in slots if slot not in totals]
    columns_a_day = Counter(slot.date for slot in slots if slot.number or slot.column in filled)
    whole_days = all(slot.number is None for slot in slots) and set(columns_a_day.values()) == {1}
    slots = list(_in_rounds(grid, rules, slots, filled, upload))
    slots = [slot for slot in slots if grid.header.picked.get(slot.column) != IGNORE]
    _report(grid, slots, totals, upload)
    of_player = {field: column_at(index, grid.heading(index)) for field, index in grid.player.items()}
    of_slots = [of_player | {field: column_at(index, "") for field, index in slot.fields.items()} for slot in slots]
    summed = grid.body[-1] if sums_the_rest(grid.body) else None
    for row in track(grid.body):
        cells = Cells(upload, Origin(row.number, of_player, grid.sheet.name), row, grid.player)
        played = [pair for pair in zip(slots, of_slots, strict=True) if _has_entry(row, pair[0])]
        if not played or row.cells in (grid.header.row.cells, grid.labels.cells):
            continue
        if is_total(row) or is_footer(row) or row is summed:
            cells.skip()
            continue
        number, name = cells.player()
        for slot, columns in played:
            one = Cells(upload, cells.at._replace(columns=columns), row, slot.fields, cells.legible)
            points, dames = one.required("points", values.points), one.dames()
            result = ResultRow(one.at, slot.date, slot.number, number, name, dames, points=points, points_only=True)
            upload.rows.append(
                result._replace(legible=one.legible, covers="day_or_boompje" if whole_days else "boompje")
            )
        check_extent(len(upload.rows), 0, 0)


def _is_player(grid: Grid, row: Row) -> bool:
    return any(map(row.cell, grid.player.values())) and not is_total(row) and row.cells != grid.header.row.cells


def _has_entry(row: Row, slot: _Slot) -> bool:
    dames = row.cell(slot.fields.get("dames"))
    return not values.is_absent(row.cell(slot.column)) or not (dames in ("", "0") or values.is_dash(dames))


def _slots(grid: Grid, upload: Upload[ResultRow], dates: Dates, last: int) -> Iterator[_Slot]:
    """A date reaches over the columns without a heading that follow it, as a merged cell does."""
    under_date, day, slot = False, None, None
    for index in range(last + 1):
        heading, label, picked = grid.header.row.cell(index), grid.labels.cell(index), grid.header.picked.get(index)
        if dated := grid.dated.get(index):
            at = Origin(grid.header.row.number, {"date": column_at(index, heading)}, grid.sheet.name)
            listed = Upload[ResultRow]() if picked == IGNORE else upload
            day = Cells(listed, at, Row(at.row, [dated[0]]), {"date": 0}).required("date", dates.read)
        goes_on = not heading or picked in ("points", "dames")
        under_date = bool(dated) or (under_date and goes_on and index not in grid.player.values())
        numbered, meaning = values.label(label), picked or ("dames" if label.upper() == "D" else field_of(label))
        if not under_date:
            slot = None
        elif meaning == "dames":
            if slot:
                slot.fields["dames"] = index
        elif values.is_absent(label) or numbered.isdecimal() or meaning == "points":
            number = int(numbered) if numbered.isdecimal() else dated[1] if dated else None
            slot = _Slot(day, number, {"points": index})
            yield slot


def _totals(
    grid: Grid, rules: Rulebook, slots: list[_Slot], players: list[Row], upload: Upload[ResultRow]
) -> Iterator[_Slot]:
    """Columns without a heading that add up those before them, of the day or of all days."""
    before: list[_Slot] = []
    for slot in slots:
        of_day = [one for one in before if one.date == slot.date]
        played = [row for row in players if not values.is_absent(row.cell(slot.column))]
        cells = [row.cell(slot.column) for row in played]
        unheaded = not grid.heading(slot.column) and slot.column not in grid.header.picked
        if unheaded and any(cells) and any(_is_sum(slot, parts, played) for parts in (of_day, before)):
            # Equal results in the next round look just the same, so those are left to whoever knows.
            after_gap = bool(of_day) and not any(row.cell(of_day[-1].column) for row in players)
            too_much = any(cell.isdecimal() and int(cell[:9]) > max(rules.place_points) for cell in cells)
            if after_gap or too_much or len(of_day) >= rules.rounds:
                yield slot
                continue
            if len(played) > 1:
                message = say("Column {column} was read as a boompje, but may be a total.", column=_letter(slot))
                upload.warn("column_doubtful", message)
        before.append(slot)


def _is_sum(slot: _Slot, parts: list[_Slot], played: list[Row]) -> bool:
    """A total that was worked out by hand may have a slip in it."""
    right = sum(adds_up(row.cell(slot.column), [row.cell(part.column) for part in parts]) for row in played)
    return 2 * right > len(played)


def _letter(slot: _Slot) -> str:
    return column_at(slot.column, "").letter


def _in_rounds(
    grid: Grid, rules: Rulebook, slots: list[_Slot], filled: set[int], upload: Upload[ResultRow]
) -> Iterator[_Slot]:
    """Columns count from 1 under each date, unless they are numbered as rounds and not through the season."""
    most = rules.rounds + rules.extra_rounds
    as_rounds = all(1 <= slot.number <= most for slot in slots if slot.number is not None)
    for _, of_day in groupby(slots, key=lambda slot: slot.date):
        for position, slot in enumerate(of_day, 1):
            round = (as_rounds and slot.number) or position
            if round <= most or slot.date is None:
                yield slot._replace(number=round)
            elif slot.column in filled and grid.header.picked.get(slot.column) != IGNORE:
                at = Origin(grid.header.row.number, {"date": column_at(slot.column, "")}, grid.sheet.name)
                upload.flaws.append(too_many_rounds(at, "date", most))


def _report(grid: Grid, slots: list[_Slot], totals: list[_Slot], upload: Upload[ResultRow]) -> None:
    meanings = {index: field for one in (grid.player, *(x.fields for x in slots)) for field, index in one.items()}
    notes: dict[int, Message] = {}
    for slot in slots:
        if slot.date:
            notes[slot.column] = say("Round {round} of {date}", round=slot.number, date=slot.date)
    for slot in totals:
        notes[slot.column] = say("Column {column} adds up those before it, so it was not used.", column=_letter(slot))

    def looks_like_data(header: ListHeader, index: int) -> bool:
        return not is_worked_out(grid.labels.cell(index)) and looks_like_results(header, index)

    report(grid.header, meanings, upload, looks_like_data, notes)
