from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice

from api.exports.dialect import Dialect
from api.exports.table import Cell, Column, Kind, Table, bare
from api.server.cancelling import cancellable

# A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
ROWS_AT_ONCE = 1000


def write_csv(table: Table, dialect: Dialect) -> bytes:
    shown = table if dialect.plain else table.for_people()
    # Without the BOM, Excel reads UTF-8 as Windows-1252.
    return b"".join([b"" if dialect.plain else BOM_UTF8, *csv_chunks(shown.columns, shown.rows, dialect)])


def csv_chunks(columns: Sequence[Column], rows: Iterable[Sequence[Cell]], dialect: Dialect) -> Iterator[bytes]:
    field = lru_cache(maxsize=16_384, typed=True)(partial(_field, dialect))  # a long table repeats itself
    kinds = [column.kind for column in columns]
    headings = [field(dialect.heading(column), "text") for column in columns]
    lines = chain([headings], (map(field, row, kinds) for row in cancellable(rows)))
    while chunk := "".join(f"{dialect.delimiter.join(line)}\r\n" for line in islice(lines, ROWS_AT_ONCE)):
        yield chunk.encode()


def _field(dialect: Dialect, cell: Cell, kind: Kind) -> str:
    """The csv module cannot quote one column only."""
    value = bare(cell)
    is_formula = isinstance(value, str) and value.startswith(FORMULA_STARTS)
    text = f"'{value}" if is_formula else dialect.spell(value, kind)
    if (text and kind == "quoted") or any(mark in text for mark in (dialect.delimiter, '"', "\r", "\n")):
        return '"{}"'.format(text.replace('"', '""'))
    return text
