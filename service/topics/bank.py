"""The topics of the bank's statements and movements."""

import datetime as dt

from domain.bank.events import (
    BankBalanceNoted,
    BankBalanceWithdrawn,
    MovementImported,
    MovementMatched,
    MovementReopened,
    MovementSetAside,
    StatementImported,
)
from domain.bank.undoing import StatementUndone
from domain.core.facts import EventPart, MemberNumber, TextRef
from journal.mapper import Topics, Version


class MovementImportedV1(EventPart, frozen=True):
    """With one date, and one member's reference at most."""

    movement: int
    date: dt.date
    amount: int
    member: MemberNumber | None
    counterparty: TextRef | None
    counterparty_account: TextRef | None
    message: TextRef | None
    layout: str
    bank_id: TextRef | None


class MovementMatchedV1(EventPart, frozen=True):
    """With entries of its own season only."""

    movement: int
    entries: tuple[int, ...]
    booked: bool


TOPICS: Topics = {
    "bank_statement.imported.v1": StatementImported,
    "bank_statement.undone.v1": StatementUndone,
    "movement.imported.v1": Version(MovementImportedV1, MovementImported),
    "movement.imported.v2": MovementImported,
    "movement.matched.v1": Version(MovementMatchedV1, MovementMatched),
    "movement.matched.v2": MovementMatched,
    "movement.set_aside.v1": MovementSetAside,
    "movement.reopened.v1": MovementReopened,
    "bank_balance.noted.v1": BankBalanceNoted,
    "bank_balance.withdrawn.v1": BankBalanceWithdrawn,
}
