"""CSV in whatever encoding, and with whatever separator, it was saved."""

import codecs
import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, islice

from charset_normalizer import from_bytes

from api.spreadsheets.reading.headings import field_of
from api.spreadsheets.reading.sheet import HEADINGS_WITHIN, MAX_COLUMNS, Row, Sheet, check_extent, tidy, unreadable
from api.spreadsheets.reading.values import looks_like_date
from domain.messages import say

_SEPARATORS = ";\t,|"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OLD_ENCODINGS = ["cp1252", "mac_roman", "cp850"]  # Excel's “CSV”, “CSV (Macintosh)” and “CSV (MS-DOS)”
_USUAL_LETTER = re.compile("[àâäçéèêëîïôöùûü]|(?<![a-z])[ÀÂÄÇÉÈÊËÎÏÔÖÙÛÜ]|(?<=[a-z])[áíóúñãõøåß’]")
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
    try:
        if encoding := _wide_encoding(content):
            return content.decode(encoding)
    except UnicodeDecodeError:
        raise unreadable(say("The file is damaged. Save it again as .xlsx or .csv.")) from None
    content = content.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return content.decode()
    # A file that was added to on two computers can be UTF-8 in some lines only.
    lines = content.splitlines(keepends=True)
    check_extent(len(lines), 0, 0)
    as_utf8 = [_utf8(line) for line in lines]
    old = _old_encoding(b"".join(line for line, text in zip(lines, as_utf8, strict=True) if text is None)[:_SAMPLE])
    return "".join(text or line.decode(old, "replace") for line, text in zip(lines, as_utf8, strict=True))


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    even, odd = content[:200:2].count(0), content[1:200:2].count(0)
    if max(even, odd) > len(content[:200]) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _utf8(line: bytes) -> str | None:
    with suppress(UnicodeDecodeError):
        return line.decode()
    return None


def _old_encoding(sample: bytes) -> str:
    """A list of names is too short for a detector's own ranking, so the usual letters decide among its readings."""
    readings = from_bytes(sample, cp_isolation=_OLD_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    letters = {name: len(_USUAL_LETTER.findall(str(one))) for one in readings for name in one.could_be_from_charset}
    return max(_OLD_ENCODINGS, key=lambda name: letters.get(name, 0))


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
