"""A table in columns of plain text, for a terminal."""

from api.exports.dialect import Dialect
from api.exports.table import Table, bare


def write_text(table: Table, dialect: Dialect) -> str:
    shown = table.for_people()
    kinds = [column.kind for column in shown.columns]
    rows = [[dialect.heading(column) for column in shown.columns]]
    rows += [[dialect.spell(bare(cell), kind) for cell, kind in zip(row, kinds, strict=True)] for row in shown.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    aligned = [str.ljust if kind in ("text", "prose") else str.rjust for kind in kinds]
    lines = [
        "  ".join(align(text, width) for text, width, align in zip(row, widths, aligned, strict=True)).rstrip()
        for row in rows
    ]
    return "\n".join([dialect.say(table.title), "", *lines])
