"""A list of members, one a row."""

from api.spreadsheets.reading import values
from api.spreadsheets.reading.cells import Cells, Track, rows_under, skip_sheets
from api.spreadsheets.reading.columns import looks_like_members, report
from api.spreadsheets.reading.files import read_sheets
from api.spreadsheets.reading.headings import MEMBERS, RESULTS, ListHeader, find_header
from domain.core.messages import say
from domain.core.uploads import IGNORE, Choices, Upload
from domain.imports.members import MemberRow

_NO_CHOICES = Choices()


def read_members(content: bytes, choices: Choices = _NO_CHOICES, track: Track = iter) -> Upload[MemberRow]:
    MEMBERS.check(choices.columns.values(), [IGNORE])
    sheets = read_sheets(content, choices.sheet)
    return members_under([find_header(one, MEMBERS, choices.columns) for one in sheets], track)


def members_under(headers: list[ListHeader], track: Track = iter) -> Upload[MemberRow]:
    """From the sheet that looks most like a list of members."""
    header, upload = max(headers, key=_fit), Upload[MemberRow]()
    meanings = {index: meaning for meaning, index in header.fields.items()}
    report(header, meanings, upload, looks_like_members, unused="column_unused")
    if not header.has_name:
        upload.flaws.append(header.missing("naam"))
        return upload
    if not any(sense.ranks for sense in header.senses):
        text = next(filter(None, header.row.cells))[:40]
        message = say("Row {row} was taken for the headings: “{text}”.", row=header.row.number, text=text)
        upload.warn("headings_unknown", message)
    skip_sheets((other.sheet for other in headers if other is not header and other.has_name), upload)
    upload.flaws += header.doubles()
    rows = list(rows_under(header, list(header.fields.values()), upload, track))
    footer = _footer(rows)
    for cells in rows[:footer]:
        number, name = cells.optional("number", values.member_number), cells.full_name()
        if not cells.names_someone:
            cells.required(cells.name_field, str)
        guest = bool(cells.optional("guest", values.yes_or_no)) if "guest" in header.fields else None
        if cells.legible:
            upload.rows.append(MemberRow(cells.at, number, name, guest))
    for cells in rows[footer:]:
        cells.skip()
    return upload


def _footer(rows: list[Cells]) -> int:
    """Where the lines start that stand alone under a blank row, and read as a sentence rather than as a name."""
    start = len(rows)
    while start > 1 and _is_sentence([cell for cell in rows[start - 1].row.cells if cell]):
        start -= 1
    apart = (at for at in range(start, len(rows)) if rows[at].row.number > rows[at - 1].row.number + 1)
    return next(apart, len(rows))


def _is_sentence(cells: list[str]) -> bool:
    words = cells[0].split()
    # A particle is short, and a name typed without capitals has none at all.
    in_lower_case = words[0].istitle() and any(len(word) > 3 and word.islower() for word in words[-1:])
    return len(cells) == 1 and (len(words) > 5 or in_lower_case or (words[-1].isdecimal() and len(words[-1]) == 4))


def _fit(header: ListHeader) -> tuple[bool, bool, int]:
    """Results and standings have names too, but beside scores or points."""
    of_results = ListHeader(header.sheet, header.index, RESULTS).fields.keys() & {"score", "points", "round"}
    return header.has_name, not of_results, len(header.fields)
