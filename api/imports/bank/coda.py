"""CODA, the Belgian banks' own format for statements."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Any

from coda import CODA  # type: ignore[import-untyped]

from api.imports.bank import values
from api.imports.files.sheet import MAX_ROWS, check_extent, tidy, unreadable
from api.imports.files.text_file import decode
from domain.bank.file import BankFile, BankRow
from domain.core.messages import Caution, say
from domain.core.uploads import Origin

_RECORD_LENGTH = 128
_FIRST_RECORD = re.compile(rb"\W*00000[0-9]{9}05")
_DAMAGE = (AssertionError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def is_coda(content: bytes) -> bool:
    return bool(_FIRST_RECORD.match(content[:100].replace(b"\x00", b"")))


def read_coda(content: bytes) -> BankFile:
    lines = enumerate(re.split("\r\n?|\n", decode(content).rstrip("\x00\x1a"), maxsplit=MAX_ROWS + 1), 1)
    records = {number: line.ljust(_RECORD_LENGTH) for number, line in lines if line.strip()}
    check_extent(max(records), 0, 0)
    statements = _statements(records)
    numbers = (number for number, record in records.items() if record.startswith("21"))
    file = BankFile()
    for statement in statements:
        file.accounts.add(values.account(statement.account))
        file.currencies.add(statement.account_currency)
        for move in statement.moves:
            places = {id(one): next(numbers) for one in (move, *move.all_moves)}
            file.rows += (_row(Origin(places[id(one)], {}), one) for one in _payments(move))
    if len(file.accounts) == 1:
        in_order = sorted(statements, key=lambda one: (one.new_balance_date, one.old_balance_date))
        file.opening = in_order[0].old_balance_date, _cents(in_order[0].old_balance)
        file.closing = in_order[-1].new_balance_date, _cents(in_order[-1].new_balance)
        for before, after in pairwise(in_order):
            if before.new_balance != after.old_balance:
                message = say("A statement is missing after {date}.", date=before.new_balance_date)
                file.cautions.append(Caution("rows_missing", message))
    return file


def _statements(records: dict[int, str]) -> list[Any]:
    """Each runs from a record 0 to a record 9, which holds its totals."""
    ends = "".join(record[0] for record in records.values() if record[0] in "09")
    last = max(records)
    if ends != "09" * ends.count("0") or not re.match("9.{15}[0-9]{36}", records[last]):
        raise unreadable(say("The file is cut off. Download it from the bank again."), last)
    reached = 0

    def watched() -> Iterator[str]:
        nonlocal reached
        for number, record in records.items():
            reached = number
            yield record

    try:
        statements: list[Any] = CODA(watched()).statements
        for statement in statements:
            # The parser looks these up only when asked.
            _ = statement.account, _cents(statement.old_balance)
    except _DAMAGE as error:
        message = say("This CODA file is damaged, or its totals are wrong. Download it from the bank again.")
        raise unreadable(message, reached) from error
    return statements


def _payments(move: Any) -> list[Any]:
    """Transfers that the bank booked as one total are each somebody's payment."""
    grouped = move.transaction_type in "12" and sum(one.amount for one in move.moves) == move.amount
    return list(move.moves) if grouped and move.moves else [move]


def _row(at: Origin, move: Any) -> BankRow:
    message = tidy(move.communication or "")
    bank_id = move.bank_reference.strip()
    return BankRow(
        at,
        move.entry_date,
        _cents(move.amount),
        tidy(move.counterparty_name or ""),
        # The account's currency may follow it.
        values.account((move.counterparty_account or "")[:34].strip().partition(" ")[0]),
        message,
        tuple(filter(None, [values.reference_in(message)])),
        f"{bank_id}/{move.detail_sequence}" if bank_id.strip("0") else None,
    )


def _cents(amount: Decimal) -> int:
    return round(amount * 100)
