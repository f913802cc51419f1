"""A list of members, one a row."""

from api.spreadsheets.reading import values
from api.spreadsheets.reading.cells import Track, rows_under
from api.spreadsheets.reading.files import read_sheets
from api.spreadsheets.reading.headings import Header, find_header, missing_column
from domain.club.imports import MemberRow
from domain.messages import Caution, say
from domain.uploads import Upload, refusal_of

_FIELDS = ("number", "name", "first_name", "guest")


def read_members(content: bytes, sheet: str | None = None, track: Track = iter) -> Upload[MemberRow]:
    headers = [find_header(one, _FIELDS) for one in read_sheets(content, sheet)]
    header = max(headers, key=_fit)
    if "name" not in header.fields:
        raise refusal_of([missing_column(header, "naam")])
    upload: Upload[MemberRow] = Upload()
    for other in headers:
        if other is not header and "name" in other.fields:
            upload.cautions.append(Caution("sheet_skipped", say("Sheet “{name}” was not read.", name=other.sheet.name)))
    for cells in rows_under(header, upload, track):
        number, name = cells.optional("number", values.member_number), cells.full_name()
        if not (cells.text("name") or cells.text("first_name")):
            cells.required("name", str)
        guest = bool(cells.optional("guest", values.yes_or_no)) if "guest" in header.fields else None
        if cells.legible:
            upload.rows.append(MemberRow(cells.at, number, name, guest))
    return upload


def _fit(header: Header) -> tuple[bool, bool, int]:
    """Results and standings have names too, but beside scores or points."""
    of_results = Header(header.sheet, header.index, ("score", "points", "round")).fields
    return "name" in header.fields, not of_results, len(header.fields)
