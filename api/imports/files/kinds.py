"""Telling the kinds of file apart, by their bytes."""

from api.imports.files.old_excel import read_old_excel
from api.imports.files.sheet import MAX_BYTES, Sheet, unreadable
from api.imports.files.text_file import read_text
from api.imports.files.workbook import read_workbook
from domain.core.messages import say
from domain.core.refusals import Impossible, TooLarge

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise TooLarge("too_large", "A file can be {most} MiB.", most=MAX_BYTES // 2**20)


def read_sheets(content: bytes, only: str | None = None) -> list[Sheet]:
    """At least one sheet, none of them empty."""
    check_size(content)
    if content.startswith(_OLD_OFFICE):
        sheets = read_old_excel(content)
    else:
        sheets = read_workbook(content) if content.startswith(_ZIP) else [read_text(content)]
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        raise unreadable(say("The file is empty."))
    chosen = [sheet for sheet in sheets if not (only and sheet.name) or sheet.name.casefold() == only.casefold()]
    if not chosen:
        names = tuple(sheet.name for sheet in sheets)
        raise Impossible("unknown_sheet", "The workbook has only these sheets: {names}.", field="sheet", names=names)
    return chosen
