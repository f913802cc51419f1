"""The operations that take a file."""

from api.spreadsheets.reading.members import read_members
from api.spreadsheets.reading.results import read_results
from domain.league.imports.plan import DamesChoice
from projections.imports import MembersImport, SheetsImport
from service import imports
from service.clubs import ClubAccess
from service.league.seasons import SeasonAccess
from service.rights import Right, needs


@needs(Right.BOARD)
def import_members(access: ClubAccess, body: bytes, *, sheet: str | None = None) -> MembersImport:
    """Import members from a CSV or XLSX file, one a row: `naam`, and optionally `nummer`.

    All or nothing. Those whom the club has already are left as they are. `sheet` picks one sheet of a workbook.
    """
    return imports.take_members(access, read_members(body, sheet))


@needs(Right.BOARD)
def import_sheets(
    access: SeasonAccess,
    body: bytes,
    *,
    dames: DamesChoice | None = None,
    sheet: str | None = None,
    accept_reason: str | None = None,
) -> SheetsImport:
    """Import results from a CSV or XLSX file: card scores, league points alone, or a grid of points.

    A row has `datum`, `ronde`, `naam` or `nummer`, and either `tafel` and `score` or `punten`; `dames` is optional.
    All or nothing, and what the season has already is left as it is. With dames in the file, `dames` says whether
    they are still owed or were paid on the day. `sheet` picks one sheet of a workbook. With `accept_reason`,
    tables that do not add up, and points that no place earns, are taken as they are.
    """
    return imports.take_results(access, read_results(body, access.state, sheet), dames, accept_reason)
