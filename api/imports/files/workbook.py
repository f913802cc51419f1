"""XLSX and ODS. A workbook is measured first, since its reader sets aside memory for every cell up to the farthest."""

import re
import zlib
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import CalamineError
from xlsxwriter.utility import xl_cell_to_rowcol

from api.imports.files.cell_texts import visible_sheets
from api.imports.files.sheet import ERROR, MAX_UNPACKED_BYTES, UNCALCULATED, Row, Sheet, check_extent, tidy, unreadable
from domain.core.messages import say
from domain.core.refusals import Flawed, TooLarge

_MAX_PARTS = 2000
_MAX_SPACES = 500
_MAX_SHARED_TEXT = 8 * MAX_UNPACKED_BYTES
_DAMAGE = (BadZipFile, CalamineError, expat.ExpatError, zlib.error, EOFError, LookupError, RuntimeError, ValueError)
_REFERENCE = re.compile(r"[A-Z]{1,3}[0-9]{1,9}")
# The reader gives an empty cell for #REF! and for a formula that was never worked out. As text they get noticed.
_ERROR_CELL = re.compile(rb"""(<(?:\w{1,20}:)?c\s[^<>]{0,200})\bt=["']e["']""")
_FORMULA = re.compile(
    rb"<c ([^<>]{0,200})>\s*<f(?: [^<>]{0,200})?(?:/>|>[^<]*</f>)\s*(?:<v ?/>|<v>([^<]*)</v>)?\s*</c>"
)
_TO_BE_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_ODS_CELL = re.compile(rb"<table:table-cell ([^<>]{0,2000}?)(/?)>(?=(?:\s{0,200}<text:p>([^<]{1,40})<)?)")
_ODS_VALUE = re.compile(rb'(?:office|calcext):[a-z-]*value[a-z-]*="[^"]*"')


def read_workbook(content: bytes) -> list[Sheet]:
    """The sheets that someone who opens it can see."""
    try:
        return as_sheets(visible_sheets(_measured(content), check_extent))
    except OverflowError as error:
        raise _too_long_a_time() from error
    except BaseException as error:
        # A panic in the reader is no Exception, and has no class that can be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise unreadable(say("The file is damaged. Save it again as .xlsx or .csv.")) from error
        raise


def as_sheets(named: dict[str, list[list[str]]]) -> list[Sheet]:
    sheets = []
    for name, lines in named.items():
        rows = (Row(number, [cell and tidy(cell) for cell in cells]) for number, cells in enumerate(lines, 1))
        sheets.append(Sheet(name, [row for row in rows if any(row.cells)]))
    return sheets


def _too_long_a_time() -> Flawed:
    return unreadable(say("A cell holds a time or a date that is far too large. Mend it, or save the file as .csv."))


def _measured(content: bytes) -> BytesIO:
    """A copy of just the bytes that were measured, so that an archive which lies about its sizes gains nothing."""
    parts, copy, survey = _parts(content), BytesIO(), _Survey()
    books = [xml for name, xml in parts.items() if name.rpartition("/")[2] == "workbook.xml"]
    is_ods = b"opendocument.spreadsheet" in parts.get("mimetype", b"")
    if not (books or is_ods):
        raise unreadable(say("This is neither a CSV file nor an Excel workbook. Save it as .xlsx or .csv."))
    with ZipFile(copy, "w") as checked:
        for name, xml in parts.items():
            if is_ods:
                xml = _ODS_CELL.sub(_ods_cell, xml)
            else:
                xml = _with_formulas_marked(
                    _ERROR_CELL.sub(rb'\1t="str"', xml), any(map(_TO_BE_CALCULATED.search, books))
                )
            if name != "mimetype" and xml:
                survey.measure(xml)
            checked.writestr(name, xml)
    copy.seek(0)
    return copy


def _parts(content: bytes) -> dict[str, bytes]:
    parts = {}
    with ZipFile(BytesIO(content)) as archive:
        listed = archive.infolist()
        if len(listed) > _MAX_PARTS or sum(part.file_size for part in listed) > MAX_UNPACKED_BYTES:
            raise _too_large_unpacked()
        for part in listed:
            name = part.filename.replace("\\", "/")
            if name.endswith((".xml", ".rels", "mimetype")) and part.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                with archive.open(part) as packed:
                    parts[name] = packed.read(part.file_size)
    return parts


def _with_formulas_marked(xml: bytes, to_be_calculated: bool) -> bytes:
    """A program that cannot calculate stores nothing for its formulas, or 0 for each, and asks Excel to do it."""
    all_zero = to_be_calculated and all(found[2] in (None, b"", b"0") for found in _FORMULA.finditer(xml))

    def marked(found: re.Match[bytes]) -> bytes:
        if not all_zero and (found[2] or b't="str"' in found[1]):
            return found[0]
        place = re.search(rb'\br="\w+"', found[1])
        return b'<c %s t="str"><v>%s</v></c>' % (place[0] if place else b"", UNCALCULATED.encode())

    return _FORMULA.sub(marked, xml)


def _ods_cell(found: re.Match[bytes]) -> bytes:
    shown = (found[3] or b"").decode(errors="replace")
    if ERROR.fullmatch(shown):  # OpenOffice stores 0 for it, and marks it in no other way
        text = shown
    elif b'value-type="error"' in found[1]:
        text = "#N/A"
    elif b"table:formula=" in found[1] and b"value-type=" not in found[1] and found[2]:
        text = UNCALCULATED
    else:
        return found[0]
    value = f'office:value-type="string" office:string-value="{text}"'.encode()
    return b"<table:table-cell %s %s%s>" % (_ODS_VALUE.sub(b"", found[1]), value, found[2])


def _too_large_unpacked() -> TooLarge:
    return TooLarge(
        "too_large_unpacked",
        "Unpacked, a workbook can be {most} MiB. Save the one sheet that is needed as a file of its own.",
        most=MAX_UNPACKED_BYTES // 2**20,
    )


def _repeats(attributes: dict[str, str], name: str) -> int:
    """ODS stores a run of equal rows, cells or spaces once."""
    return max(1, int(attributes.get(name, 1)))


class _Survey:
    """Finds how far the filled cells reach, and stops at the first one that is too far."""

    def __init__(self) -> None:
        self._earlier_cells = self._shared_cells = self._longest_text = self._repeated_text = 0
        self._row_repeats, self._run = 1, (0, 0)

    def measure(self, xml: bytes) -> None:
        self._row = self._column = self._rows = self._columns = self._text_start = 0
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._element
        self._parser.StartDoctypeDeclHandler = self._doctype
        self._parser.Parse(xml, True)
        self._next_text(len(xml))
        self._end_run(len(xml))
        self._earlier_cells += self._rows * self._columns
        # A shared text is stored once, and unpacked for every cell that has it.
        if self._longest_text * self._shared_cells + self._repeated_text > _MAX_SHARED_TEXT:
            raise _too_large_unpacked()

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        match name.rpartition(":")[2]:
            case "c":
                self._shared_cells += attributes.get("t") == "s"
                self._go_to(attributes.get("r"))
            case "v" | "is":
                self._filled()
            case "table" if name == "table:table":
                self._earlier_cells += self._rows * self._columns
                self._row = self._rows = self._columns = 0
            case "table-row":
                self._row_repeats = _repeats(attributes, "table:number-rows-repeated")
                self._row, self._column = self._row + self._row_repeats, 0
            case "table-cell" | "covered-table-cell":
                self._end_run(self._parser.CurrentByteIndex)
                self._column += (repeats := _repeats(attributes, "table:number-columns-repeated"))
                if any("value" in key or "formula" in key for key in attributes):
                    self._filled()
                    self._run = (self._parser.CurrentByteIndex, self._row_repeats * repeats)
            case "s" if _repeats(attributes, "text:c") > _MAX_SPACES:
                raise _too_large_unpacked()
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._next_text(self._parser.CurrentByteIndex)
                self._text_start = self._parser.CurrentByteIndex

    def _filled(self) -> None:
        if self._row > self._rows or self._column > self._columns:
            self._rows, self._columns = max(self._rows, self._row), max(self._columns, self._column)
            check_extent(self._rows, self._columns, self._earlier_cells + self._rows * self._columns)

    def _go_to(self, reference: str | None) -> None:
        if reference is None:
            self._column += 1
        elif _REFERENCE.fullmatch(reference):
            row, column = xl_cell_to_rowcol(reference)
            self._row, self._column = max(self._row, row + 1), column + 1
        else:
            raise ValueError("not a cell")

    def _end_run(self, index: int) -> None:
        start, cells = self._run
        self._repeated_text += (index - start) * cells
        self._run = (0, 0)

    def _next_text(self, index: int) -> None:
        if self._text_start:
            self._longest_text = max(self._longest_text, index - self._text_start)

    def _doctype(self, *_: object) -> None:
        raise ValueError("a workbook declares no entities")
