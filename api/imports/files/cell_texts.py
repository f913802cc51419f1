"""A workbook's cells as text. It imports nothing of ours, so that it starts quickly as a process of its own."""

import datetime as dt
import json
import sys
from collections.abc import Callable
from io import BytesIO

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_MAX_MEMORY = 768 * 2**20


def visible_sheets(file: BytesIO, check_extent: Callable[[int, int, int], None]) -> dict[str, list[list[str]]]:
    sheets, cells = {}, 0
    with CalamineWorkbook.from_filelike(file) as workbook:
        for listed in workbook.sheets_metadata:
            if listed.typ == SheetTypeEnum.WorkSheet and listed.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(listed.name)
                rows, columns = (last + 1 for last in sheet.end or (-1, -1))
                check_extent(rows, columns, cells := cells + rows * columns)
                sheets[listed.name] = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    return sheets


def visible_old_sheets(content: bytes, check_extent: Callable[[int, int, int], None]) -> dict[str, list[list[str]]]:
    """calamine reads XLS too, but gives an empty cell for an error."""
    sheets, cells = {}, 0
    book = xlrd.open_workbook(
        file_contents=content, logfile=sys.stderr, ragged_rows=True, ignore_workbook_corruption=True
    )
    for sheet in book.sheets():
        if not sheet.visibility:
            check_extent(sheet.nrows, sheet.ncols, cells := cells + sheet.nrows * sheet.ncols)
            rows = ([_old_text(cell, book.datemode) for cell in row] for row in sheet.get_rows())
            sheets[sheet.name] = [row + [""] * (sheet.ncols - len(row)) for row in rows]
    return sheets


def _old_text(cell: xlrd.sheet.Cell, date_mode: int) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        case xlrd.XL_CELL_BOOLEAN:
            return _text(bool(cell.value))
        case xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, date_mode)
            return _text(moment if cell.value >= 1 else moment.time())
    return _text(cell.value)


def _text(value: object) -> str:
    match value:
        case float():
            return f"{value:.12g}"
        case dt.date():
            return value.isoformat()[:10]
    return str(value)


def main() -> None:
    """From an XLS file on standard input to JSON: its sheets, or its extent if that is past the arguments."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    def check_extent(*extent: int) -> None:
        if any(size > int(most) for size, most in zip(extent, sys.argv[1:], strict=True)):
            print(json.dumps(extent))
            sys.exit()

    print(json.dumps(visible_old_sheets(sys.stdin.buffer.read(), check_extent)))


if __name__ == "__main__":
    main()
