"""One row being read: each cell gives its value, or adds its flaw to the upload."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from api.imports.files import values
from api.imports.files.header import Header
from api.imports.files.headings import NAME_PARTS, OF_PLAYER
from api.imports.files.sheet import Row, Sheet
from api.imports.table.names import whole_name
from api.imports.table.remarks import is_footer, is_total
from domain.core.messages import say
from domain.core.refusals import Flaw, not_filled_in
from domain.core.uploads import Origin, Upload

T = TypeVar("T")

Track = Callable[[Sequence[Row]], Iterable[Row]]
"""Hands the rows on one by one, as a progress bar does."""


@dataclass
class Cells:
    upload: Upload[Any]
    at: Origin
    row: Row
    fields: Mapping[str, int]
    legible: bool = True

    def text(self, field: str) -> str:
        return self.row.cell(self.fields.get(field))

    def optional(self, field: str, read: Callable[[str], T]) -> T | None:
        return self._read(field, read, text) if (text := self.text(field)) else None

    def required(self, field: str, read: Callable[[str], T]) -> T | None:
        if not self.text(field):
            self._refuse(field, values.Illegible("empty_cell", not_filled_in()))
        return self.optional(field, read)

    def full_name(self) -> str:
        parts = [part for part in NAME_PARTS if self.text(part)]
        if not parts:
            return ""
        garbled = next((part for part in parts if values.has_no_value(self.text(part))), None)
        typed = self.text(garbled) if garbled else self.text("name") if parts == ["name"] else whole_name(self.text)
        return self._read(garbled or self.name_field, values.name, typed) or ""

    @property
    def name_field(self) -> str:
        return next((field for field in ("name", "surname") if field in self.fields), "number")

    @property
    def names_someone(self) -> bool:
        return any(map(self.text, ("name", "surname", "first_name", "calling_name")))

    def player(self) -> tuple[int | None, str]:
        if not (self.names_someone or self.text("number")):
            self.required(self.name_field, str)
        return self.optional("number", values.member_number), self.full_name()

    def dames(self) -> int | None:
        return (self.optional("dames", values.dames) or 0) if "dames" in self.fields else None

    def check_width(self, sheet: Sheet, headings: Row) -> None:
        if sheet.separator == "," and any(self.row.cells[len(headings.cells) :]):
            message = say(
                "This row has more cells than there are headings. Put a text with a comma in quotation marks."
            )
            self.upload.flaws.append(self.at.flaw("", "too_many_cells", message))

    def skip(self) -> None:
        text = next(filter(None, self.row.cells))[:40]
        message = say("Row {row} was skipped: “{text}”.", row=self.row.number, text=text)
        self.upload.warn("row_skipped", message)

    def _read(self, field: str, read: Callable[[str], T], text: str) -> T | None:
        try:
            values.check_has_value(text, "garbled_name" if field in NAME_PARTS else "not_a_number")
            return read(text)
        except values.Illegible as illegible:
            self._refuse(field, illegible)
            return None

    def _refuse(self, field: str, illegible: values.Illegible) -> None:
        self.legible = False
        self.upload.flaws.append(self.at.flaw(field, illegible.code, illegible.message))


def rows_under(header: Header, used: Collection[int], upload: Upload[Any], track: Track) -> Iterator[Cells]:
    """The rows of a list, without its totals and footers, and without the headings that a page break repeats."""
    of_player = {header.fields[field] for field in OF_PLAYER if field in header.fields}
    for row in track(header.body):
        cells = Cells(upload, header.origin(row), row, header.fields)
        if all(row.cell(index) == header.row.cell(index) for index in used):
            continue
        first = next(index for index, cell in enumerate(row.cells) if cell)
        if is_total(row) or not any(map(row.cell, used)) or (first in of_player and is_footer(row)):
            cells.skip()
            continue
        cells.check_width(header.sheet, header.row)
        yield cells


def skip_sheets(sheets: Iterable[Sheet], upload: Upload[Any]) -> None:
    for sheet in sheets:
        upload.warn("sheet_skipped", say("Sheet “{name}” was not read.", name=sheet.name))


def too_many_rounds(at: Origin, field: str, most: int) -> Flaw:
    message = say("A day has {most} rounds at most. Give this column a date or another heading.", most=most)
    return at.flaw(field, "too_many_rounds", message)
