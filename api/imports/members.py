"""A list of members, one a row: from a file, or typed or pasted in a box."""

import re

from api.imports.files import values
from api.imports.files.headings import MEMBERS, RESULTS, ListHeader, find_header
from api.imports.files.kinds import read_sheets
from api.imports.files.sheet import Row, Sheet, check_extent, tidy
from api.imports.table.cells import Cells, Track, rows_under, skip_sheets
from api.imports.table.columns import looks_like_members, report
from domain.club.emails import for_smtp
from domain.core.messages import say
from domain.core.uploads import IGNORE, Choices, Origin, Upload
from domain.imports.members import MemberRow

_NO_CHOICES = Choices()

_NUMBERED = re.compile(r"([0-9]{1,6})(?:[.),:] ?| (?:- )?)([^\W\d_].*)")
_TITLE = re.compile(r"[^0-9]+ (?:19|20)[0-9]{2}(?: ?[-–/] ?[0-9]{2,4})?:?")
_PARTICLE = re.compile(r"(?i)(?:(?:van|von|de[nr]?|d[ue']|d’|l[ae]|te[nr]?|het|op|in|['’]t|vande[nr]?|zur?) ?)+")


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
            upload.rows.append(MemberRow(cells.at, number, name, guest, _email(cells)))
    for cells in rows[footer:]:
        cells.skip()
    return upload


def read_pasted(text: str) -> Upload[MemberRow]:
    """Under headings it is read as a file is. Without them, a line is a name, whole or in parts, and maybe a number."""
    rows = [
        Row(number, cells)
        for number, line in enumerate(text.splitlines(), 1)
        for one in _names_on(line)
        if any(cells := [tidy(cell) for cell in re.split("[\t;]", one)])
    ]
    check_extent(len(rows), max((len(row.cells) for row in rows), default=0), 0)
    if not rows:
        return Upload()
    header = find_header(Sheet(None, rows), MEMBERS, {})
    if header.has_name and any(MEMBERS.ranks(cell).keys() & {"name", "surname"} for cell in header.row.cells):
        return members_under([header])
    upload = Upload[MemberRow]()
    if len(rows) > 1 and not any(rows[0].cells[1:]) and _TITLE.fullmatch(title := rows[0].cells[0]):
        message = say("Row {row} was taken for the headings: “{text}”.", row=rows.pop(0).number, text=title[:40])
        upload.warn("headings_unknown", message)
    filled = [list(filter(None, row.cells)) for row in rows]
    numbered = [parts for cells in filled if len(cells) == 1 and (parts := _NUMBERED.fullmatch(cells[0]))]
    if len(numbered) == len(rows):
        filled = [list(parts.groups()) for parts in numbered]
    for row, cells in zip(rows, filled, strict=True):
        at = Origin(row.number, {})
        try:
            upload.rows.append(_member(at, cells))
        except values.Illegible as illegible:
            upload.flaws.append(at.flaw("name", illegible.code, illegible.message))
    return upload


def _email(cells: Cells) -> str | None:
    """A member comes in without one, rather than hold up the list for a cell that says “none”."""
    text = cells.text("email")
    listed = [re.sub(r"(?i)^[^@]*<|>$|^mailto:", "", one) for one in re.split(r" ?[;,] ?| / ", text) if one]
    first = listed[0] if listed and all(map(for_smtp, listed)) else None
    if first and listed[1:]:
        message = say("Row {row} has several e-mail addresses. The first is used.", row=cells.row.number)
        cells.upload.warn("email_unread", message)
    elif not first and not values.is_absent(text):
        message = say(
            "“{text}” in row {row} is no e-mail address, and is left out.", text=text[:60], row=cells.row.number
        )
        cells.upload.warn("email_unread", message)
    return first


def _names_on(line: str) -> list[str]:
    """Commas part names only if each part is a whole name, unlike in “De Smet, Bert”."""
    parts = line.strip().rstrip(",").split(",")
    is_list = len(parts) > 1 and not re.search("[\t;]", line) and all(_is_whole_name(part) for part in parts)
    return parts if is_list else [line]


def _is_whole_name(text: str) -> bool:
    return sum(not _PARTICLE.fullmatch(word) for word in text.split()) > 1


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


def _member(at: Origin, cells: list[str]) -> MemberRow:
    parts, number = list(cells), None
    for end in (0, -1):
        # With a zero in front and at the end of the line, it is a telephone number.
        if len(parts) > 1 and re.fullmatch(r"[1-9][0-9]*" if end else r"[0-9]+\.?", parts[end]):
            number = values.member_number(parts.pop(end))
            break
    is_name = len(parts) <= 2 or (len(parts) == 3 and _PARTICLE.fullmatch(parts[1]))
    if not is_name or (len(cells) > 1 and any("@" in part or not re.search(r"[^\W\d_]", part) for part in parts)):
        message = say("There is more here than a name and a number. Paste only those, or paste the headings too.")
        raise values.Illegible("too_many_cells", message)
    if len(parts) == 3 and parts[1].endswith(("'", "’")):
        parts[1:] = [parts[1] + parts[2]]
    return MemberRow(at, number, values.name(" ".join(parts)), None)
