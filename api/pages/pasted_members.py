"""Adding the members who were typed or pasted in a box."""

from api.imports.members import read_pasted
from api.pages.page import ClubPage
from domain.core.refusals import Flaw, Flawed, Impossible
from domain.core.uploads import Choices, placed
from service import imports
from service.club import members


def add_pasted(page: ClubPage, field: str) -> int:
    """Gives how many are new. A list with numbers or guests is an import, which leaves known members as they are."""
    # Not trimmed, since an empty first cell keeps the headings above their columns.
    upload = read_pasted(page.form.untrimmed(field))
    if upload.flaws:
        raise _refusal(field, upload.flaws[0])
    if not upload.rows:
        raise Impossible("field_empty", "This must be filled in.", field=field)
    if not any(row.number or row.guest for row in upload.rows):
        for caution in upload.cautions:
            page.ask(caution.message)
        members.add_members(page.access, [row.name for row in upload.rows])
        return len(upload.rows)
    try:
        return imports.take_members(page.access, upload, Choices()).added
    except Flawed as refusal:
        raise _refusal(field, refusal.flaws[0]) from None


def _refusal(field: str, flaw: Flaw) -> Impossible:
    return Impossible(flaw.code, "Nobody was added. {cause}", field=field, cause=placed(flaw))
