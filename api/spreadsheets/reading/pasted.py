"""A list of members that is typed in a box, or pasted there from a spreadsheet."""

import re

from api.spreadsheets.reading import values
from api.spreadsheets.reading.headings import MEMBERS, find_header
from api.spreadsheets.reading.members import members_under
from api.spreadsheets.reading.sheet import Row, Sheet, check_extent, tidy
from domain.core.messages import say
from domain.core.uploads import Origin, Upload
from domain.imports.members import MemberRow

_NUMBERED = re.compile(r"([0-9]{1,6})(?:[.),:] ?| (?:- )?)([^\W\d_].*)")
_PARTICLE = re.compile(r"(?i)(?:(?:van|von|de[nr]?|d[ue']|d’|l[ae]|te[nr]?|het|op|in|['’]t|vande[nr]?|zur?) ?)+")


def read_pasted(text: str) -> Upload[MemberRow]:
    """Under headings it is read as a file is. Without them, a line is a name, whole or in parts, and maybe a number."""
    lines = ([tidy(cell) for cell in re.split("[\t;]", line)] for line in text.splitlines())
    rows = [Row(number, cells) for number, cells in enumerate(lines, 1) if any(cells)]
    check_extent(len(rows), max((len(row.cells) for row in rows), default=0), 0)
    if not rows:
        return Upload()
    header = find_header(Sheet(None, rows), MEMBERS, {})
    if header.has_name and any(MEMBERS.ranks(cell).keys() & {"name", "surname"} for cell in header.row.cells):
        return members_under([header])
    filled = [list(filter(None, row.cells)) for row in rows]
    numbered = [parts for cells in filled if len(cells) == 1 and (parts := _NUMBERED.fullmatch(cells[0]))]
    if len(numbered) == len(rows):
        filled = [list(parts.groups()) for parts in numbered]
    upload = Upload[MemberRow]()
    for row, cells in zip(rows, filled, strict=True):
        at = Origin(row.number, {})
        try:
            upload.rows.append(_member(at, cells))
        except values.Illegible as illegible:
            upload.flaws.append(at.flaw("name", illegible.code, illegible.message))
    return upload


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
