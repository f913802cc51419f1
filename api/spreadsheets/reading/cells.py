"""One row being read: each cell gives its value, or adds its flaw to the upload."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from api.spreadsheets.reading import values
from api.spreadsheets.reading.headings import Header, is_total
from api.spreadsheets.reading.sheet import Row, Sheet
from domain.messages import Caution, say
from domain.uploads import Origin, Upload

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
            self._refuse(field, values.Illegible("empty_cell", say("This must be filled in.")))
        return self.optional(field, read)

    def full_name(self) -> str:
        typed = f"{self.text('first_name')} {self.text('name')}".strip()
        return (self._read("name", values.name, typed) if typed else None) or ""

    def player(self) -> tuple[int | None, str]:
        if not (self.text("name") or self.text("number")):
            self.required("name" if "name" in self.fields else "number", str)
        return self.optional("number", values.member_number), self.full_name()

    def dames(self) -> int | None:
        return (self.optional("dames", values.dames) or 0) if "dames" in self.fields else None

    def is_total(self) -> bool:
        return is_total(self.row)

    def check_width(self, sheet: Sheet, headings: Row) -> None:
        if sheet.separator == "," and any(self.row.cells[len(headings.cells) :]):
            message = say(
                "This row has more cells than there are headings. Put a text with a comma in quotation marks."
            )
            self.upload.flaws.append(self.at.flaw("", "too_many_cells", message))

    def skip(self) -> None:
        text = next(filter(None, self.row.cells))[:40]
        message = say("Row {row} was skipped: “{text}”.", row=self.row.number, text=text)
        self.upload.cautions.append(Caution("row_skipped", message))

    def _read(self, field: str, read: Callable[[str], T], text: str) -> T | None:
        try:
            return read(text)
        except values.Illegible as illegible:
            self._refuse(field, illegible)
            return None

    def _refuse(self, field: str, illegible: values.Illegible) -> None:
        self.legible = False
        self.upload.flaws.append(self.at.flaw(field, illegible.code, illegible.message))


def rows_under(header: Header, upload: Upload[Any], track: Track) -> Iterator[Cells]:
    """The rows of a list, without its totals and without the headings that a page break repeats."""
    upload.flaws += header.doubles()
    upload.ignored_columns += [name for name in header.ignored() if name not in upload.ignored_columns]
    for row in track(header.body):
        cells = Cells(upload, header.origin(row), row, header.fields)
        if header.is_repeated_in(row):
            continue
        if is_total(row) or not any(map(cells.text, header.fields)):
            cells.skip()
            continue
        cells.check_width(header.sheet, header.row)
        yield cells
