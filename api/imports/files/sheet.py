"""A sheet as rows of tidy text, whichever kind of file it came from, and how large it may be."""

import re
import unicodedata
from typing import NamedTuple

from domain.core.messages import Message
from domain.core.refusals import Flaw, Flawed, TooLarge
from domain.core.uploads import refusal_of

MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 32 * 1024 * 1024
MAX_ROWS = 25_000
MAX_COLUMNS = 500
MAX_CELLS = 2_000_000
HEADINGS_WITHIN = 50  # rows
UNCALCULATED = "=…"  # stands for a formula that has no value
# What a spreadsheet shows for a formula that failed, in any language: #REF!, #DEEL/0!, #NAAM?, #N/B, Err:502.
ERROR = re.compile(r"#[A-ZÄÉÖÜ][A-ZÄÉÖÜ/0_. ]{1,20}[!?]|#N/[ABD]|#NV|(?:Err|Fout|Fehler) ?: ?[57][0-9]{2}")

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# The two ways in which a file keeps a spreadsheet from taking a text for a formula or a number.
_GUARDED = re.compile(r"""'([=+@-].*)|="([^"]*)\"""")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


class Sheet(NamedTuple):
    """Blank rows are left out. A CSV file has a separator, and no name."""

    name: str | None
    rows: list[Row]
    separator: str | None = None
    open_ended: bool = False  # its last line has no line end, as when a file is cut off


def tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    text = " ".join(text.split())
    guarded = _GUARDED.fullmatch(text)
    return (guarded[1] or guarded[2]).strip() if guarded else text


def check_extent(rows: int, columns: int, cells: int) -> None:
    if rows > MAX_ROWS:
        raise TooLarge("too_many_rows", "A sheet can have {most} rows. Split the file.", most=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise TooLarge("too_many_columns", "A sheet can have {most} columns.", most=MAX_COLUMNS)
    if cells > MAX_CELLS:
        raise TooLarge("too_many_cells", "A file can have {most} cells. Split it.", most=MAX_CELLS)


def unreadable(message: Message, row: int | None = None) -> Flawed:
    return refusal_of([Flaw("unreadable_file", message, row)])
