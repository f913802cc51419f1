"""Results as a list, in any of its layouts, or else as a grid."""

import datetime as dt
from collections.abc import Callable
from functools import partial
from typing import Any

from api.imports.files import values
from api.imports.files.headings import OF_PLAYER, RESULTS, find_header
from api.imports.files.kinds import read_sheets
from api.imports.files.sheet import Row, check_extent
from api.imports.results.grid import Grid, find_grid, read_grid
from api.imports.results.layouts import PLACE, PLAY, Layout, Slot, layout_of, sheet_of_deals
from api.imports.table.cells import Cells, Track, rows_under, skip_sheets, too_many_rounds
from api.imports.table.columns import looks_like_results, report
from api.imports.table.dates import Dates
from api.imports.table.remarks import sums_the_rest
from domain.core.messages import say
from domain.core.refusals import Flaw
from domain.core.uploads import IGNORE, Choices, Origin, Upload
from domain.imports.rows import ResultRow
from domain.season.state import Season

_NO_CHOICES = Choices()


def read_results(
    content: bytes, season: Season, choices: Choices = _NO_CHOICES, track: Track = iter
) -> Upload[ResultRow]:
    """Reads every sheet of the surest kind, such as one for each month."""
    RESULTS.check(choices.columns.values(), [IGNORE])
    sheets, upload = read_sheets(content, choices.sheet), Upload[ResultRow]()
    layouts = [layout_of(find_header(one, RESULTS, choices.columns)) for one in sheets]
    lists, grids = _surest(layouts, choices)
    if not (lists or grids):
        _refuse(max(layouts, key=lambda layout: len(layout.meanings)), choices, upload)
        return upload
    texts = [text for layout in lists for text in layout.date_texts] + [x for grid in grids for x in grid.date_texts]
    dates = Dates(season, texts, choices.date_order, sheets[0].separator == ",", upload)
    for layout in lists:
        _read_list(layout, _Place(layout, season, dates, choices, upload), upload, track)
    for grid in grids:
        read_grid(grid, season.rules, dates, upload, track)
    read = {layout.header.sheet.name for layout in lists} | {grid.sheet.name for grid in grids}
    skip_sheets((one for one in sheets if one.name not in read), upload)
    if not upload.rows:
        upload.warn("nothing_read", say("No results were found under the headings."))
    return upload


def _surest(layouts: list[Layout], choices: Choices) -> tuple[list[Layout], list[Grid]]:
    """Lists with dates and rounds; then grids; then what could as well be standings under a date."""
    others = [layout for layout in layouts if not sheet_of_deals(layout)]
    whole = [layout for layout in others if not layout.missing(choices.date is not None)]
    if dated := [layout for layout in whole if "date" in layout.place and layout.has_rounds]:
        return dated, []
    unlisted = (one.header.sheet for one in others if not (len(one.meanings) >= 3 and one.place))
    if grids := [grid for sheet in unlisted if (grid := find_grid(sheet, choices.columns))]:
        return [], grids
    return [layout for layout in whole if layout.has_rounds] or whole, []


def _refuse(layout: Layout, choices: Choices, upload: Upload[ResultRow]) -> None:
    report(layout.header, layout.meanings, upload, looks_like_results)
    missing = layout.missing(choices.date is not None)
    if deals := sheet_of_deals(layout):
        upload.flaws.append(deals)
    elif missing == ["datum", "ronde"] and layout.row_is_table:
        message = say("This file has no dates or rounds. An import needs the date and the round of each result.")
        upload.flaws.append(Flaw("missing_column", message, layout.header.row.number, sheet=layout.header.sheet.name))
    else:
        upload.flaws += map(layout.header.missing, missing)
    if "date" not in layout.place and not deals:
        upload.asks.add("date")


def _read_list(layout: Layout, place: "_Place", upload: Upload[ResultRow], track: Track) -> None:
    header, meanings, first = layout.header, layout.meanings, len(upload.rows)
    if len(layout.slots) == 1:
        upload.flaws += header.doubles()
    columns = [header.columns_of(layout.place | slot.fields | _named_in(slot)) for slot in layout.slots]
    summed = header.body[-1] if sums_the_rest(header.body) else None
    for cells in rows_under(header, meanings, upload, track):
        row = cells.row
        filled = [pair for pair in zip(layout.slots, columns, strict=True) if _is_filled(pair[0], row)]
        if row is summed:
            cells.skip()
        elif not filled:
            place.pass_over(cells)
        else:
            for slot, of_slot in filled:
                at = cells.at._replace(columns=of_slot)
                upload.rows.append(_result(layout, slot, Cells(upload, at, row, layout.place | slot.fields), place))
            check_extent(len(upload.rows) - first, 0, 0)
    kinds = {row.points_only for row in upload.rows[first:]}
    unused = "table" if kinds == {True} else "points" if kinds == {False} else None
    used = {index: meaning for index, meaning in meanings.items() if meaning != unused or index in header.picked}
    report(header, used, upload, lambda _, index: index not in meanings and looks_like_results(header, index))


def _named_in(slot: Slot) -> dict[str, int]:
    return {"name": next(iter(slot.fields.values()))} if slot.name else {}


def _is_filled(slot: Slot, row: Row) -> bool:
    """Where a column is there for every player or round, a cell without a result is one that was not played."""
    if slot.name or slot.round:
        played = (row.cell(index) for field, index in slot.fields.items() if field in PLAY)
        return any(not values.is_absent(cell) for cell in played)
    return any(row.cell(index) for field, index in slot.fields.items() if field in (*OF_PLAYER, *PLAY))


def _result(layout: Layout, slot: Slot, cells: Cells, place: "_Place") -> ResultRow:
    points_only = "score" not in cells.fields or (bool(cells.text("points")) and not cells.text("score"))
    day, round = place.day(cells), slot.round or (place.value(cells, "round") if layout.has_rounds else 1)
    if slot.round and slot.round > place.most_rounds:
        round = None
        at = cells.at._replace(row=layout.header.row.number)
        cells.upload.flaws.append(too_many_rounds(at, "points", place.most_rounds))
    table = None if points_only else place.value(cells, "table") if "table" in cells.fields else str(cells.at.row)
    number, name = (None, slot.name) if slot.name else cells.player()
    score = None if points_only else cells.required("score", values.score)
    points = cells.required("points", values.points) if points_only else None
    dames = cells.dames()
    result = ResultRow(cells.at, day, round, number, name, dames, table, score, points, points_only, cells.legible)
    return result if layout.has_rounds else result._replace(covers="day")


class _Place:
    """The date, round and table, which are often filled in on a table's first row only."""

    def __init__(
        self, layout: Layout, season: Season, dates: Dates, choices: Choices, upload: Upload[ResultRow]
    ) -> None:
        self.most_rounds = season.rules.rounds + season.rules.extra_rounds
        self._readers: dict[str, Callable[[str], Any]] = {
            "date": dates.read,
            "round": partial(values.round_number, self.most_rounds),
            "table": values.label,
        }
        self._above: dict[str, Any] = {}  # none for a cell that could not be read, whose flaw is listed once
        self._day = None
        if "date" not in layout.place:
            upload.asks.add("date")
            text = choices.date.isoformat() if choices.date else layout.title_dates[0]
            at = Origin(layout.header.sheet.rows[0].number, {}, layout.header.sheet.name)
            self._day = Cells(upload, at, Row(at.row, [text]), {"date": 0}).required("date", dates.read)

    def day(self, cells: Cells) -> dt.date | None:
        day: dt.date | None = self.value(cells, "date") if "date" in cells.fields else self._day
        return day

    def pass_over(self, cells: Cells) -> None:
        """A row without a player heads the rows below it, or is a remark."""
        if cells.text("date") and not values.looks_like_date(cells.text("date")):
            cells.skip()
            self._above.clear()
            return
        for field in filter(cells.text, PLACE):
            self.value(cells, field)

    def value(self, cells: Cells, field: str) -> Any:
        if cells.text(field) or field not in self._above:
            value, above = cells.required(field, self._readers[field]), self._above.get(field)
            if None not in (value, above) and value != above:
                # A new day does not go on with the round above it, nor a new round with the table.
                for lower in PLACE[PLACE.index(field) + 1 :]:
                    self._above.pop(lower, None)
            self._above[field] = value
        return self._above[field]
