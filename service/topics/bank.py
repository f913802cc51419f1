"""The topics of the bank's statements and movements."""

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
from domain.core.facts import EventPart
from journal.mapper import Topics, Version


class MovementMatchedV1(EventPart, frozen=True):
    """With entries of its own season only."""

    movement: int
    entries: tuple[int, ...]
    booked: bool


TOPICS: Topics = {
    "bank_statement.imported.v1": StatementImported,
    "bank_statement.undone.v1": StatementUndone,
    "movement.imported.v1": MovementImported,
    "movement.matched.v1": Version(MovementMatchedV1, MovementMatched),
    "movement.matched.v2": MovementMatched,
    "movement.set_aside.v1": MovementSetAside,
    "movement.reopened.v1": MovementReopened,
    "bank_balance.noted.v1": BankBalanceNoted,
    "bank_balance.withdrawn.v1": BankBalanceWithdrawn,
}
