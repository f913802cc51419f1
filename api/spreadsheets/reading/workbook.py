"""XLSX. The workbook is measured first, since its reader sets aside memory for every cell up to the farthest."""

import datetime as dt
import re
import zlib
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

from api.spreadsheets.reading.sheet import MAX_UNPACKED_BYTES, Row, Sheet, check_extent, tidy, unreadable
from domain.messages import say
from domain.refusals import TooLarge

_MAX_PARTS = 2000
_MAX_SHARED_TEXT = 8 * MAX_UNPACKED_BYTES
_DAMAGE = (BadZipFile, CalamineError, expat.ExpatError, zlib.error, EOFError, LookupError, RuntimeError, ValueError)
_REFERENCE = re.compile(r"[A-Z]{1,3}[0-9]{1,9}")
# The reader gives an empty cell for #REF! and for a formula that was never worked out. As text they get noticed.
_ERROR_CELL = re.compile(rb'(<c [^<>]{0,200})t="e"')
_BARE_FORMULA = re.compile(rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


def read_workbook(content: bytes) -> list[Sheet]:
    """The sheets that someone who opens it can see."""
    try:
        with CalamineWorkbook.from_filelike(_measured(content)) as workbook:
            return [
                _sheet(workbook, sheet.name)
                for sheet in workbook.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
            ]
    except _DAMAGE as error:
        raise unreadable(say("The file is damaged. Save it again as .xlsx or .csv.")) from error


def _sheet(workbook: CalamineWorkbook, name: str) -> Sheet:
    values = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = (Row(number, [_text(value) for value in row]) for number, row in enumerate(values, 1))
    return Sheet(name, [row for row in rows if any(row.cells)])


def _text(value: object) -> str:
    match value:
        case str():
            return value and tidy(value)
        case float():
            return f"{value:.12g}"
        case dt.date():
            return value.isoformat()[:10]
    return str(value)


def _measured(content: bytes) -> BytesIO:
    """A copy of just the bytes that were measured, so that an archive which lies about its sizes gains nothing."""
    copy, survey = BytesIO(), _Survey()
    with ZipFile(BytesIO(content)) as archive, ZipFile(copy, "w") as checked:
        parts = archive.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _too_large_unpacked()
        if "xl/workbook.xml" not in archive.namelist():
            raise unreadable(say("This is neither a CSV file nor an Excel workbook. Save it as .xlsx or .csv."))
        for name, part in {part.filename: part for part in parts}.items():
            if name.endswith((".xml", ".rels")) and part.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                with archive.open(part) as packed:
                    xml = packed.read(part.file_size)
                xml = _BARE_FORMULA.sub(rb'<c \1 t="str"><v>=\2</v></c>', _ERROR_CELL.sub(rb'\1t="str"', xml))
                survey.measure(xml)
                checked.writestr(name, xml)
    copy.seek(0)
    return copy


def _too_large_unpacked() -> TooLarge:
    return TooLarge(
        "too_large_unpacked",
        "Unpacked, a workbook can be {most} MiB. Save the one sheet that is needed as a file of its own.",
        most=MAX_UNPACKED_BYTES // 2**20,
    )


class _Survey:
    """Finds how far the filled cells reach, and stops at the first one that is too far."""

    def __init__(self) -> None:
        self._earlier_cells = self._shared_cells = self._longest_text = 0

    def measure(self, xml: bytes) -> None:
        self._row = self._column = self._rows = self._columns = self._text_start = 0
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._element
        self._parser.StartDoctypeDeclHandler = self._doctype
        self._parser.Parse(xml, True)
        self._next_text(len(xml))
        self._earlier_cells += self._rows * self._columns
        # A shared text is stored once, and unpacked for every cell that has it.
        if self._longest_text * self._shared_cells > _MAX_SHARED_TEXT:
            raise _too_large_unpacked()

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        match name.rpartition(":")[2]:
            case "c":
                self._shared_cells += attributes.get("t") == "s"
                self._go_to(attributes.get("r"))
            case "v" | "is" if self._row > self._rows or self._column > self._columns:
                self._rows, self._columns = max(self._rows, self._row), max(self._columns, self._column)
                check_extent(self._rows, self._columns, self._earlier_cells + self._rows * self._columns)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._next_text(self._parser.CurrentByteIndex)
                self._text_start = self._parser.CurrentByteIndex

    def _go_to(self, reference: str | None) -> None:
        if reference is None:
            self._column += 1
        elif _REFERENCE.fullmatch(reference):
            row, column = xl_cell_to_rowcol(reference)
            self._row, self._column = max(self._row, row + 1), column + 1
        else:
            raise ValueError("not a cell")

    def _next_text(self, index: int) -> None:
        if self._text_start:
            self._longest_text = max(self._longest_text, index - self._text_start)

    def _doctype(self, *_: object) -> None:
        raise ValueError("a workbook declares no entities")
