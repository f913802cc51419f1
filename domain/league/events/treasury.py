"""What the bank and the auditors say. None of it moves money: only entries do."""

import datetime as dt
from typing import Literal

from domain.facts import Event, MemberNumber, TextRef

Verdict = Literal["clean", "findings", "fails"]


class TreasuryEvent(Event, frozen=True): ...


class StatementImported(TreasuryEvent, frozen=True):
    """The bank's movements of these days are known."""

    since: dt.date
    through: dt.date
    account: TextRef | None


class MovementEvent(TreasuryEvent, frozen=True):
    movement: int


class MovementImported(MovementEvent, frozen=True):
    date: dt.date
    amount: int  # below zero, it left the account
    member: MemberNumber | None  # whose reference it carries
    counterparty: TextRef | None
    counterparty_account: TextRef | None
    message: TextRef | None
    layout: str  # the same for files of one bank and format, which number and word a movement alike
    bank_id: TextRef | None


class MovementMatched(MovementEvent, frozen=True):
    """These entries are the movement, until one of them is reversed."""

    entries: tuple[int, ...]
    booked: bool  # they were made from it, and were not in the book before


class MovementSetAside(MovementEvent, frozen=True):
    """It does not belong in this book."""

    note: TextRef


class MovementReopened(MovementEvent, frozen=True): ...


class BankBalanceNoted(TreasuryEvent, frozen=True):
    """At the end of that day. It replaces an earlier one of the same day."""

    date: dt.date
    balance: int


class BankBalanceWithdrawn(TreasuryEvent, frozen=True):
    date: dt.date


class AuditSigned(TreasuryEvent, frozen=True):
    auditors: TextRef
    since: dt.date | None
    through: dt.date | None
    position: int
    seal: str  # the season's hash at that position
    verdict: Verdict
    note: TextRef | None


AnyTreasuryEvent = (
    StatementImported
    | MovementImported
    | MovementMatched
    | MovementSetAside
    | MovementReopened
    | BankBalanceNoted
    | BankBalanceWithdrawn
    | AuditSigned
)
