"""MT940, the statement that banks made for each other and still give out."""

import datetime as dt
import logging
import re
from collections.abc import Mapping
from typing import Any

from mt940 import Options
from mt940.models import Transactions

from api.imports.bank import values
from api.imports.bank.balances import Balance, Statement
from api.imports.files import money
from api.imports.files.sheet import check_extent, tidy, unreadable
from api.imports.files.text_file import decode
from api.imports.files.values import Illegible
from domain.bank.file import BankRow
from domain.core.messages import say
from domain.core.uploads import Origin

# It logs the lines that it cannot read, with the payers' names in them.
logging.getLogger("mt940").setLevel(logging.CRITICAL)

_DAMAGE = (ArithmeticError, AttributeError, Illegible, LookupError, RuntimeError, TypeError, ValueError)
_LONGEST_FIELD = 2000
# Dutch banks part the description with codes between slashes.
_CODE = re.compile(r"/(ADDR|BENM|BIC|CNTP|CSID|EREF|IBAN|ID|ISDT|MARF|NAME|ORDP|PREF|PURP|REMI|RTRN|TRTP|ULT[BCD])/")


def is_mt940(start: bytes) -> bool:
    return all(re.search(rb"(?:^\W*|[\r\n]):%s:" % tag, start) for tag in (b"20", b"25"))


def read_mt940(content: bytes) -> list[Statement]:
    text = re.sub("\r\n?", "\n", decode(content).rstrip("\x00\x1a"))
    # Each movement takes two fields, and each statement a few.
    check_extent(text.count("\n:") // 4, 0, 0)
    statements, line = [], 1
    for block in re.split("(?m)^(?=:20:)", text):
        try:
            if block.startswith(":20:"):
                statements.append(_statement(block, line))
        except _DAMAGE as error:
            message = say("This {format} file is damaged or cut off. Download it from the bank again.", format="MT940")
            raise unreadable(message, line) from error
        line += block.count("\n")
    return statements


def _statement(block: str, first_line: int) -> Statement:
    if max(map(len, block.split("\n:"))) > _LONGEST_FIELD:
        raise ValueError("a field is too long")
    # Not `mt940.parse`, which opens a file if the text happens to name one.
    parsed = Transactions(options=Options.all())
    moves = parsed.parse(block)
    lines = [number for number, line in enumerate(block.split("\n"), first_line) if line.startswith(":61:")]
    account = re.sub(r"(?<=[0-9]) ?[A-Z]{3}$", "", parsed.data["account_identification"].strip())
    rows = [_row(Origin(line, {}), move.data) for line, move in zip(lines, moves, strict=True)]
    opening, closing = (_balance(parsed.data, side) for side in ("opening", "closing"))
    return Statement(values.account(account), parsed.currency, rows, opening, closing)


def _balance(data: Mapping[str, Any], side: str) -> Balance:
    balance = data.get(f"final_{side}_balance") or data.get(f"intermediate_{side}_balance") or data[f"{side}_balance"]
    return _date(balance.date), _cents(balance.amount)


def _row(at: Origin, move: Mapping[str, Any]) -> BankRow:
    """The library takes the German banks' description apart, and leaves that of others whole."""
    whole = move.get("transaction_details") or ""
    joined = whole.replace("\n", "")
    _, *parts = _CODE.split(joined)
    coded = {code: tidy(text.strip("/")) for code, text in zip(parts[::2], parts[1::2], strict=True)}
    account, _, name, *_ = [*coded.get("CNTP", "").split("/"), "", ""]
    remittance = re.sub("^(USTD|STRD)(/+|$)(CUR/|ISO/)?", "", coded.get("REMI", ""))
    german = tidy((move.get("purpose") or "") + (move.get("additional_purpose") or ""))
    message = german or (remittance if coded else tidy(whole)) or move.get("posting_text") or ""
    day, number = _date(move.get("entry_date") or move["date"]), (move.get("bank_reference") or "").strip()
    return BankRow(
        at,
        day,
        _cents(move["amount"]),
        tidy(move.get("applicant_name") or coded.get("NAME") or name or values.party_in(tidy(whole))),
        values.account(move.get("applicant_iban") or coded.get("IBAN") or account or values.iban_in(whole) or ""),
        message,
        values.references_in([message, joined, move.get("end_to_end_reference") or ""]),
        number if number.strip("0") and number != "NONREF" else None,
        tuple({_date(move["date"])} - {day}),
        bool(move.get("entry_date")),
    )


def _cents(amount: Any) -> int:
    return money.cents(f"{amount.amount:f}", ".")


def _date(day: dt.date) -> dt.date:
    """The library's own class of date cannot be stored."""
    return dt.date(day.year, day.month, day.day)
