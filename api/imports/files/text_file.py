"""CSV in Unicode or Windows-1252, with whatever separator it was saved."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, islice

import chardet

from api.imports.files.headings import field_of
from api.imports.files.sheet import HEADINGS_WITHIN, MAX_COLUMNS, Row, Sheet, check_extent, tidy, unreadable
from api.imports.files.values import looks_like_date
from domain.core.messages import say

_SEPARATORS = ";\t,|"
# With Mac Roman or MS-DOS 850 among these, chardet misreads Windows files that have few accents.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_SAMPLE = 64 * 1024
_END = "\x00"


def read_text(content: bytes) -> Sheet:
    whole = decode(content)
    text = whole.rstrip(f"{_SEPARATORS} \r\n\x00\x1a")
    separator = max(_SEPARATORS, key=lambda one: _fit(text[:_SAMPLE], one))
    if control := _CONTROL.search(text):
        before = text[: control.start()]
        if _fit(before[:_SAMPLE], separator)[0]:
            raise unreadable(say("This row holds a control character. Leave it out."), before.count("\n") + 1)
        raise unreadable(say("This is neither a CSV file nor an Excel workbook. Save it as .xlsx or .csv."))
    tail, *line_end = re.split("[\r\n]", whole[len(text) :], maxsplit=1)
    rows = [Row(number, cells) for number, cells in _records(text + tail.strip("\x00\x1a"), separator) if any(cells)]
    return Sheet(None, rows, separator, open_ended=not line_end)


def decode(content: bytes) -> str:
    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=max(len(content), 1))
    return content.decode(found["encoding"] or "utf-8", "replace")  # what is no text has no encoding


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How well this separator brings out a row of headings. Counting separators is misled by titles and by 5,0."""
    fits = [(0, 0)]
    with suppress(csv.Error):
        for cells in islice(_reader(StringIO(text, newline=""), separator), HEADINGS_WITHIN):
            known = sum(bool(field_of(cell)) or looks_like_date(cell) for cell in cells[:MAX_COLUMNS])
            fits.append((known, len(cells)))
    return max(fits)


def _reader(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = cell_count = 0
    with suppress(csv.Error):
        # A quotation mark that is never closed swallows the rest of the file, and so this last line too.
        for cells in _reader(chain(StringIO(text, newline=""), [_END]), separator):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            number += 1
            if not any(cells[MAX_COLUMNS:]):
                del cells[MAX_COLUMNS:]
            cell_count += len(cells)
            check_extent(number, len(cells), cell_count)
            yield number, [tidy(cell) for cell in cells]
    raise unreadable(say("A cell here is far too long, or its quotation mark is never closed."), number + 1)
