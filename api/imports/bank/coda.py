"""CODA, the Belgian banks' own format for statements."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from coda import CODA  # type: ignore[import-untyped]

from api.imports.bank import values
from api.imports.bank.balances import Statement
from api.imports.files.sheet import MAX_ROWS, check_extent, tidy, unreadable
from api.imports.files.text_file import decode
from domain.bank.file import BankRow
from domain.core.messages import say
from domain.core.uploads import Origin

_RECORD_LENGTH = 128
_FIRST_RECORD = re.compile(rb"\W*00000[0-9]{9}0[05]")
_DAMAGE = (AssertionError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def is_coda(start: bytes) -> bool:
    return bool(_FIRST_RECORD.match(start))


def read_coda(content: bytes) -> list[Statement]:
    lines = enumerate(re.split("\r\n?|\n", decode(content).rstrip("\x00\x1a"), maxsplit=MAX_ROWS + 1), 1)
    records = {number: line.ljust(_RECORD_LENGTH) for number, line in lines if line.strip()}
    check_extent(max(records), 0, 0)
    numbers = (number for number, record in records.items() if record.startswith("21"))
    return [_statement(one, numbers) for one in _statements(records)]


def _statement(parsed: Any, numbers: Iterator[int]) -> Statement:
    rows: list[BankRow] = []
    for move in parsed.moves:
        places = {id(one): next(numbers) for one in (move, *move.all_moves)}
        rows += (_row(Origin(places[id(one)], {}), one) for one in _payments(move))
    opening = parsed.old_balance_date, _cents(parsed.old_balance)
    closing = parsed.new_balance_date, _cents(parsed.new_balance)
    return Statement(values.account(parsed.account), parsed.account_currency.strip(), rows, opening, closing)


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
            yield _for_parser(record)

    try:
        statements: list[Any] = CODA(watched()).statements
        for statement in statements:
            # The parser looks these up only when asked.
            _ = statement.account, _cents(statement.old_balance)
    except _DAMAGE as error:
        message = say("This CODA file is damaged, or its totals are wrong. Download it from the bank again.")
        raise unreadable(message, reached) from error
    return statements


def _for_parser(record: str) -> str:
    """What the standard allows and the parser does not, written so that it does."""
    if record.startswith("1 "):  # the structure of the account is left open
        return ("12" if record[5:7].isalpha() else "10") + record[2:]
    if not record.startswith("21"):
        return record
    value_date = record[115:121] if record[47:53] == "000000" else record[47:53]
    return record[:47] + value_date + record[53].replace("9", "8") + record[54:]


def _payments(move: Any) -> list[Any]:
    """Transfers that the bank booked as one total are each somebody's payment."""
    parts = [one for one in move.moves if one.transaction_type != "8"]  # those are the costs within one payment
    grouped = move.transaction_type in "12" and sum(one.amount for one in parts) == move.amount
    return parts if grouped and parts else [move]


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
        values.references_in([message, move.customer_reference or ""]),
        f"{bank_id}/{move.detail_sequence}" if bank_id.strip("0") else None,
        tuple({move.value_date} - {move.entry_date}),
    )


def _cents(amount: Decimal) -> int:
    return round(amount * 100)
