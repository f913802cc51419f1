"""Files of members, results and bank movements, read for the service."""

import datetime as dt
import re
from collections.abc import Iterable

from api.imports.bank.reading import read_bank_file
from api.imports.members import read_members
from api.imports.results.reading import read_results
from api.imports.table.cells import Track
from api.parsing import one_each
from domain.bank.file import BankFile
from domain.club.directory import NEWCOMERS
from domain.core.refusals import Impossible
from domain.core.uploads import Choices, DamesChoice, DateOrder, Upload
from domain.imports.choices import check_columns
from domain.imports.members import MemberRow
from domain.imports.rows import ResultRow
from projections.bank.imports import BankImport
from projections.imports import MembersImport, SheetsImport
from service import imports
from service.bank import movements
from service.core.access import ClubAccess
from service.core.rights import serves
from service.season.seasons import SeasonAccess


@serves(imports.take_members)
def import_members(
    access: ClubAccess, body: bytes, *, sheet: str | None = None, columns: str | None = None, names: str | None = None
) -> MembersImport:
    """Import members from a CSV file or a workbook, one a row: `naam`, and optionally `nummer`.

    All or nothing. Those whom the club has already are left as they are. `sheet` picks one sheet of a workbook.
    `columns` says what columns mean, as in `Wie=name;C=ignore`, and `names` who is meant, as in `Jef Peeters=12`.
    The club's next file is read with those choices too.
    """
    choices = Choices(sheet, column_choices(_listed(columns)), name_choices(_listed(names)))
    return imports.take_members(access, members_in(access, body, choices), choices)


@serves(imports.take_results)
def import_sheets(
    access: SeasonAccess,
    body: bytes,
    *,
    dames: DamesChoice | None = None,
    sheet: str | None = None,
    accept_reason: str | None = None,
    columns: str | None = None,
    names: str | None = None,
    date: dt.date | None = None,
    date_order: DateOrder | None = None,
    boompjes_a_day: int | None = None,
) -> SheetsImport:
    """Import results from a CSV file or a workbook: card scores, league points alone, or a grid of points.

    A row has `datum`, `ronde`, `naam` or `nummer`, and either `tafel` and `score` or `punten`; `dames` is optional.
    All or nothing, and what the season has already is left as it is. With dames in the file, `dames` says whether
    they are still owed or were paid on the day. `sheet` picks one sheet of a workbook. With `accept_reason`,
    tables that do not add up, and points that no place earns, are taken as they are.

    `columns` says what columns mean, as in `Wie=name;C=ignore`, and `names` who is meant, as in `Jef Peeters=12`.
    The club's next file is read with those choices too. `Jef Peeters=member` or `=guest` adds him to the club.
    `date` is the play day of a file without a column of dates, and `boompjes_a_day` the number of boompjes in a
    day's total.
    """
    meanings, members = column_choices(_listed(columns)), name_choices(_listed(names))
    choices = Choices(sheet, meanings, members, date, date_order, boompjes_a_day, dames, accept_reason)
    return imports.take_results(access, results_in(access, body, choices), choices)


def members_in(access: ClubAccess, file: bytes, choices: Choices, track: Track = iter) -> Upload[MemberRow]:
    return read_members(file, imports.with_remembered(access, "members", choices), track)


def results_in(access: SeasonAccess, file: bytes, choices: Choices, track: Track = iter) -> Upload[ResultRow]:
    return read_results(file, access.state, imports.with_remembered(access, "results", choices), track)


def movements_in(access: SeasonAccess, file: bytes, choices: Choices) -> BankFile:
    return read_bank_file(file, imports.with_remembered(access, "bank", choices))


def column_choices(pairs: Iterable[str]) -> dict[str, str]:
    return _pairs("columns", pairs, "[a-z_]+", "Wie=name")


def name_choices(pairs: Iterable[str]) -> dict[str, int]:
    chosen = _pairs("names", pairs, "|".join(["[0-9]{1,9}", *NEWCOMERS]), "Jef Peeters=12")
    return {name: NEWCOMERS.get(who) or int(who) for name, who in chosen.items()}


@serves(movements.take_statement)
def import_bank(
    access: SeasonAccess,
    body: bytes,
    *,
    sheet: str | None = None,
    columns: str | None = None,
    date_order: DateOrder | None = None,
    date_column: str | None = None,
    amount_column: str | None = None,
    debit_column: str | None = None,
    credit_column: str | None = None,
    counterparty_column: str | None = None,
    message_column: str | None = None,
) -> BankImport:
    """Import a bank's file: CSV, a workbook, CODA, CAMT.053 or MT940.

    A movement that the book has is matched, one with a member's reference becomes their payment, and the rest stay
    open. What an earlier file had is not added again. `sheet` picks one sheet of a workbook.

    `columns` says what columns mean, as in `Wanneer=date;G=direction`, and the club's next file is read with those
    choices too. `date_column=Wanneer` and the like say the same, and are passed over for a file without that column.
    """
    named = {
        "date": date_column,
        "amount": amount_column,
        "debit": debit_column,
        "credit": credit_column,
        "counterparty": counterparty_column,
        "message": message_column,
    }
    chosen = column_choices(_listed(columns))
    meanings = {label: meaning for meaning, label in named.items() if label} | chosen
    file = movements_in(access, body, Choices(sheet, meanings, date_order=date_order))
    if file.columns:
        check_columns(Choices(columns=chosen), file.columns)
    return movements.take_statement(access, file)


def _listed(text: str | None) -> list[str]:
    return [pair for pair in (text or "").split(";") if pair.strip()]


def _pairs(field: str, pairs: Iterable[str], pattern: str, example: str) -> dict[str, str]:
    chosen = []
    for pair in pairs:
        subject, _, value = map(str.strip, pair.rpartition("="))
        if not (subject and re.fullmatch(pattern, value)):
            raise Impossible(
                "invalid_choice",
                "“{text}” is not a choice. Write it as {example}.",
                field=field,
                text=pair[:80],
                example=example,
            )
        chosen.append((subject, value))
    return one_each(chosen)
