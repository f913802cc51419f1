"""A bank's file, read for the service."""

from api.spreadsheets.reading.bank import read_bank_file
from projections.bank.imports import BankImport
from service.bank import movements
from service.core.rights import serves
from service.season.seasons import SeasonAccess


@serves(movements.take_statement)
def import_bank(
    access: SeasonAccess,
    body: bytes,
    *,
    date_column: str | None = None,
    amount_column: str | None = None,
    debit_column: str | None = None,
    credit_column: str | None = None,
    counterparty_column: str | None = None,
    message_column: str | None = None,
) -> BankImport:
    """Import a bank's CSV, XLSX or CODA file.

    A movement that the book has is matched, one with a member's reference becomes their payment, and the rest stay
    open. What an earlier file had is not added again. For a bank whose headings are not known, name the columns.
    """
    columns = {
        "date": date_column,
        "amount": amount_column,
        "debit": debit_column,
        "credit": credit_column,
        "counterparty": counterparty_column,
        "message": message_column,
    }
    return movements.take_statement(access, read_bank_file(body, {key: one for key, one in columns.items() if one}))
