import csv
from io import StringIO

from api.spreadsheets.writing.dialect import Dialect
from api.spreadsheets.writing.table import Kind, Table, Value, bare
from api.workers.stopping import while_wanted

# A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(table: Table, dialect: Dialect) -> bytes:
    shown = table if dialect.plain else table.for_people()
    text = StringIO()
    writer = csv.writer(text, delimiter=dialect.delimiter)
    writer.writerow(_field(dialect.heading(column), "text", dialect) for column in shown.columns)
    for row in while_wanted(shown.rows):
        writer.writerow(_field(bare(cell), one.kind, dialect) for cell, one in zip(row, shown.columns, strict=True))
    # Without the BOM, Excel reads UTF-8 as Windows-1252.
    return text.getvalue().encode("utf-8" if dialect.plain else "utf-8-sig")


def _field(value: Value, kind: Kind, dialect: Dialect) -> str:
    if isinstance(value, str) and value.startswith(FORMULA_STARTS):
        return f"'{value}"
    return dialect.spell(value, kind)
