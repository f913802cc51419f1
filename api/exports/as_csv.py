import csv
from functools import lru_cache, partial
from io import StringIO

from api.exports.dialect import Dialect
from api.exports.table import Cell, Kind, Table, bare
from api.server.cancelling import cancellable

# A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(table: Table, dialect: Dialect) -> bytes:
    shown = table if dialect.plain else table.for_people()
    text = StringIO()
    writer = csv.writer(text, delimiter=dialect.delimiter)
    writer.writerow(_field(dialect, dialect.heading(column), "text") for column in shown.columns)
    field = lru_cache(maxsize=None, typed=True)(partial(_field, dialect))  # a long table repeats itself
    kinds = [column.kind for column in shown.columns]
    writer.writerows(map(field, row, kinds) for row in cancellable(shown.rows))
    # Without the BOM, Excel reads UTF-8 as Windows-1252.
    return text.getvalue().encode("utf-8" if dialect.plain else "utf-8-sig")


def _field(dialect: Dialect, cell: Cell, kind: Kind) -> str:
    value = bare(cell)
    if isinstance(value, str) and value.startswith(FORMULA_STARTS):
        return f"'{value}"
    return dialect.spell(value, kind)
