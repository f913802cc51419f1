"""Tables as a workbook that is fit to send round and to print."""

import datetime as dt
import textwrap
from collections.abc import Callable, Sequence
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import segno
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range

from api.exports.as_csv import FORMULA_STARTS
from api.exports.dialect import Dialect, number
from api.exports.table import Apart, Cell, Column, Table, Value, bare
from api.server.cancelling import cancellable
from domain.core.messages import Message, say
from domain.core.seals import short_seal

GREEN, STRIPE, RULE, GREY = "#17402F", "#F3F6F1", "#9DB0A5", "#555555"
A4 = 9
PORTRAIT_WIDTH = 105  # in characters; a wider table is printed on its side
LANDSCAPE_WIDTH = 240  # wider still, and one page across could not be read
ONE_PAGE = 40  # in lines
NARROWEST_PAGE = 78  # the hash must fit above the table
NARROWEST_COLUMN, WIDEST_COLUMN = 5, 56
LINE_HEIGHT = 15
QR_INCHES = 0.95

_NUMBER_FORMATS = {
    "number": "0",
    "signed": "+0;-0;0",
    "EUR": '"€" #,##0.00;"€" -#,##0.00',
    "CHF": '"CHF" #,##0.00;"CHF" -#,##0.00',
}

Style = dict[str, object]

_STRIPED: Style = {"bg_color": STRIPE}
_RULED: Style = {"bottom": 1, "bottom_color": RULE}


class _Prepared(NamedTuple):
    """A cell as XlsxWriter takes it, wherever it goes."""

    write: Callable[[int, int, Any, Any], object]
    value: object
    format: Any


class Provenance(NamedTuple):
    """Whose books these are, and the moment of the log that they were made from."""

    owner: str
    moment: Message  # in words for anyone
    hash: str
    recorded_at: dt.datetime
    address: str | None  # of the page that checks the seal, if it has one and the request knows where
    position: Message


def write_xlsx(tables: Sequence[Table], provenance: Provenance, dialect: Dialect) -> bytes:
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        # Dated by the log and not by the clock, so that the same position gives the same bytes.
        workbook.set_properties({"title": provenance.owner, "created": provenance.recorded_at})
        for table in tables:
            _Sheet(workbook, table.for_people(), dialect).write(provenance)
    return file.getvalue()


class _Sheet:
    def __init__(self, workbook: Any, table: Table, dialect: Dialect) -> None:
        self.workbook, self.table, self.dialect = workbook, table, dialect
        self.title = dialect.say(table.title)
        self.sheet = workbook.add_worksheet(self.title[:31])
        self.formats: dict[tuple[object, ...], Any] = {}
        self.styles = [self._style_of(column) for column in table.columns]
        self.widths = self._widths()
        self.lines = self._lines_in_rows()

    def write(self, provenance: Provenance) -> None:
        top = self._write_title(provenance)
        self._write_headings(top)
        self._write_rows(top + 1)
        if self.table.summed and self.table.rows:
            self._write_total(top + 1)
        self._lay_out(top, provenance)

    def _write_title(self, provenance: Provenance) -> int:
        """Notes go above the table, so that nothing but rows follows the headings."""
        small: Style = {"font_size": 9, "font_color": GREY}
        plain: Style = {"font_size": 10}
        lines: list[tuple[str, Style]] = [
            (self.title, {"font_size": 18, "bold": True, "font_color": GREEN}),
            (provenance.owner, {"font_size": 12, "bold": True}),
            *((self.dialect.say(note), plain) for note in self.table.notes),
            (self.dialect.say(provenance.moment), small),
            (self.dialect.say(say("Seal {seal}", seal=short_seal(provenance.hash))), plain),
        ]
        for_auditors = [self.dialect.say(provenance.position), f"SHA-256 {provenance.hash}"]
        for row, (text, style) in enumerate([*lines, *((text, small) for text in for_auditors)]):
            self._write_cell(row, 0, text, style)
            if row >= len(lines):  # folded away, on paper too, until someone opens the group
                self.sheet.set_row(row, None, None, {"hidden": True, "level": 1})
        self.sheet.set_row(len(lines) + len(for_auditors), None, None, {"collapsed": True})
        self.sheet.set_row(0, 27)
        return len(lines) + len(for_auditors) + 1

    def _write_headings(self, row: int) -> None:
        self.sheet.set_row(row, 22)
        for index, column in enumerate(self.table.columns):
            style = self.styles[index] | {"bold": True, "font_color": "#FFFFFF", "bg_color": GREEN}
            if isinstance(column.heading, dt.date):
                day_and_month = self.dialect.date_pattern.replace("yyyy", "").strip("/.-")
                self._write_cell(row, index, column.heading, style | {"num_format": _literal(day_and_month)})
            else:
                self._write_cell(row, index, self._heading(column), style)

    def _write_rows(self, first: int) -> None:
        @lru_cache(maxsize=None, typed=True)  # a long table repeats itself
        def prepared(index: int, cell: Cell, striped: bool, ruled: bool) -> _Prepared:
            band = (_STRIPED if striped else {}) | (_RULED if ruled else {})
            return self._prepare(index, cell, self.styles[index] | band)

        groups = list(zip(*map(self.table.values, self.table.grouped_by), strict=True))
        for offset, cells in enumerate(cancellable(self.table.rows)):
            row, striped = first + offset, offset % 2 == 1 and not groups
            ruled = offset + 1 == len(self.table.rows) or (bool(groups) and groups[offset] != groups[offset + 1])
            for index, cell in enumerate(cells):
                write, value, format = prepared(index, cell, striped, ruled)
                write(row, index, value, format)
            self.sheet.set_row(row, LINE_HEIGHT * self.lines[offset] + 2)

    def _write_total(self, first: int) -> None:
        row = first + len(self.table.rows)
        labelled = next(index for index, one in enumerate(self.table.columns) if one.kind in ("text", "prose"))
        for index, column in enumerate(self.table.columns):
            style = self.styles[index] | {"bold": True, "top": 1}
            if column.key in self.table.summed:
                formula = f"=SUBTOTAL(9,{xl_range(first, index, row - 1, index)})"
                total = number(self.table.total(column.key), column.kind)
                self.sheet.write_formula(row, index, formula, self._format(style), total)
            else:
                self._write_cell(row, index, self.dialect.say(say("Total")) if index == labelled else None, style)

    def _lay_out(self, top: int, provenance: Provenance) -> None:
        sheet = self.sheet
        for index, width in enumerate(self.widths):
            sheet.set_column(index, index, width)
        sheet.hide_gridlines(2)
        sheet.freeze_panes(top + 1, 0)
        sheet.set_paper(A4)
        if sum(self.widths) > PORTRAIT_WIDTH:
            sheet.set_landscape()
        sheet.set_margins(left=0.5, right=0.5, top=0.5, bottom=1.3 if provenance.address else 0.7)
        # A list that just overruns one page is better a little smaller than cut in two.
        short = sum(self.lines) <= ONE_PAGE
        sheet.fit_to_pages(1 if sum(self.widths) <= LANDSCAPE_WIDTH else 2, 1 if short else 0)
        sheet.repeat_rows(top)
        self._write_footer(provenance)

    def _write_footer(self, provenance: Provenance) -> None:
        """Only paper shows a footer, and only paper needs a QR code."""
        footer = f"&L&8&A · {short_seal(provenance.hash)}&R&8&P / &N"
        if provenance.address is None:
            self.sheet.set_footer(footer)
            return
        code, image = segno.make_qr(provenance.address, error="m"), BytesIO()
        code.save(image, kind="png", scale=4, dpi=round(code.symbol_size(scale=4)[0] / QR_INCHES))
        options = {"image_center": "seal.png", "image_data_center": image, "scale_with_doc": False}
        self.sheet.set_footer(f"{footer}&C&G", options)

    def _write_cell(self, row: int, index: int, cell: Cell, style: Style) -> None:
        write, value, format = self._prepare(index, cell, style)
        write(row, index, value, format)

    def _prepare(self, index: int, cell: Cell, style: Style) -> _Prepared:
        value, kind = bare(cell), self.table.columns[index].kind
        if isinstance(cell, Apart):
            # In brackets too, for a printer without colour.
            bracketed = f"({style['num_format']})" if kind == "points" else style["num_format"]
            style = style | {"italic": True, "font_color": GREY, "bg_color": "#DDDDDD", "num_format": bracketed}
        if value is None:
            return _Prepared(self.sheet.write_blank, None, self._format(style))
        if isinstance(value, str | bool):
            return self._prepare_text(self.dialect.spell(value, kind), style)
        if isinstance(value, dt.date):
            return _Prepared(self.sheet.write_datetime, value, self._format(style))
        return _Prepared(self.sheet.write_number, number(value, kind), self._format(style))

    def _prepare_text(self, text: str, style: Style) -> _Prepared:
        if text.startswith(FORMULA_STARTS):
            style = style | {"quote_prefix": True}  # still text after someone has edited the cell
        looks_rich = text.startswith("<r>") and text.endswith("</r>")
        return _Prepared(self._write_in_pieces if looks_rich else self.sheet.write_string, text, self._format(style))

    def _write_in_pieces(self, row: int, index: int, text: str, format: Any) -> None:
        """Some XlsxWriter versions would store it as markup. In pieces it stays text."""
        self.sheet.write_rich_string(row, index, text[0], text[1], text[2:], format)

    def _format(self, style: Style) -> Any:
        key = tuple(style.items())
        if key not in self.formats:
            self.formats[key] = self.workbook.add_format(style)
        return self.formats[key]

    def _style_of(self, column: Column) -> Style:
        style: Style = {"valign": "vcenter", "bold": column.strong, "align": "right"}
        match column.kind:
            case "text" | "prose" | "flag":
                return style | {"align": "left", "indent": 1, "text_wrap": True, "num_format": "General"}
            case "date":
                return style | {"align": "left", "indent": 1, "num_format": _literal(self.dialect.date_pattern)}
            case "points":
                shared = any(isinstance(value, float) for value in self.table.values(column.key))
                return style | {"num_format": "General" if shared else "0"}
        return style | {"num_format": _NUMBER_FORMATS[column.kind]}

    def _heading(self, column: Column) -> str:
        text = self.dialect.heading(column)
        return text[:1].upper() + text[1:] if isinstance(column.heading, Message) else text

    def _widths(self) -> list[int]:
        widths = []
        for column in self.table.columns:
            values = {*self.table.values(column.key), self.table.total(column.key) if self.table.summed else None}
            longest = max(len(self.dialect.spell(value, column.kind)) for value in values)
            heading = len("28/09" if isinstance(column.heading, dt.date) else self._heading(column))
            around = {"EUR": 5, "CHF": 7, "text": 3, "prose": 3, "date": 3, "flag": 4}.get(column.kind, 2)
            widths.append(min(max(longest + around, heading + min(around, 3), NARROWEST_COLUMN), WIDEST_COLUMN))
        roomiest = widths.index(max(widths))
        widths[roomiest] += max(NARROWEST_PAGE - sum(widths), 0)
        return widths

    def _lines_in_rows(self) -> list[int]:
        """Excel does not fit a row to its text when it opens a file."""
        lines = [1] * len(self.table.rows)
        for column, width in zip(self.table.columns, self.widths, strict=True):
            values, room = self.table.values(column.key), width - 3
            long: dict[Value, int] = {
                one: len(textwrap.wrap(one, room)) for one in set(values) if isinstance(one, str) and len(one) > room
            }
            if long:
                lines = [max(most, long.get(value, 1)) for most, value in zip(lines, values, strict=True)]
        return lines


def _literal(date_pattern: str) -> str:
    return date_pattern.replace(".", r"\.")
