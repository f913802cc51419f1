"""Saying how each column was read, and warning of one that looks like data and was not used."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from xlsxwriter.utility import xl_col_to_name

from api.imports.files import values
from api.imports.files.header import Header
from api.imports.files.headings import ListHeader
from api.imports.table.remarks import is_worked_out
from domain.core.messages import Message, say
from domain.core.uploads import IGNORE, ColumnRead, Upload

H = TypeVar("H", bound=Header)

_SHOWN = 3


def report(
    header: H,
    meanings: Mapping[int, str],
    upload: Upload[Any],
    looks_like_data: Callable[[H, int], bool],
    notes: Mapping[int, Message] = {},
    *,
    unused: str = "column_doubtful",
) -> None:
    """Results without one of their columns are wrong ones, so by default the warning blocks."""
    filled = {index for row in header.sheet.rows[header.index :] for index, cell in enumerate(row.cells) if cell}
    listed = {column.label for column in upload.columns}
    for index in sorted(filled | header.picked.keys()):
        label, heading, meaning = header.labels[index], header.row.cell(index), meanings.get(index, IGNORE)
        if label in listed:
            continue
        note = header.why_unused(index) if meaning == IGNORE else None
        chosen = header.picked.get(index) == meaning
        lasting = len(heading) > 1 and meaning != "player" and not re.search("[0-9]+[^0-9]+[0-9]|[0-9]{2}|@", heading)
        known_by = label if lasting else header.places.get(index)
        sample = [cell[:30] for cell in header.sample(index)[:_SHOWN]]
        upload.columns.append(
            ColumnRead(xl_col_to_name(index), label, meaning, sample, notes.get(index, note), chosen, known_by)
        )
        if meaning == IGNORE and not (chosen or note) and (index in header.picked or looks_like_data(header, index)):
            if index in notes:
                upload.warn("column_unused", notes[index])
            else:
                upload.warn(unused, say("Column “{column}” looks like data, but was not used.", column=label))


def looks_like_results(header: ListHeader, index: int) -> bool:
    heading, cells = header.row.cell(index), header.sample(index)
    ranks = header.vocabulary.ranks(heading)
    # Points follow from the scores, and points alone need no table.
    if is_worked_out(heading) or any(header.fields.get(meaning) == index for meaning in ranks):
        return False
    if not heading or (cells and header.senses[index].ranks):
        return True
    return header.holds_numbers(index) or 2 * sum(map(values.looks_like_date, cells)) > len(cells)


def looks_like_members(header: ListHeader, index: int) -> bool:
    """Streets and birthdays are expected, and are not kept. More names, or numbers of their own, may be wanted."""
    heading, cells = header.row.cell(index), header.sample(index)
    if not heading:
        return True
    if "email" not in header.fields and any("@" in cell for cell in cells):
        return True
    if re.search(
        "(?i)huis|haus|house|bus|box|post|zip|plz|tel|gsm|phone|jaar|year|leeftijd|age|straat|street", heading
    ):
        return False
    if cells and header.senses[index].ranks.keys() - {"number", "email"}:
        return True
    numbers = [cell for cell in cells if re.fullmatch("[0-9]{1,6}", cell)]
    return "number" not in header.fields and 1 < len(set(numbers)) == len(cells)
