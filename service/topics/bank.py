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
from journal.mapper import Topics

TOPICS: Topics = {
    "bank_statement.imported.v1": StatementImported,
    "movement.imported.v1": MovementImported,
    "movement.matched.v1": MovementMatched,
    "movement.set_aside.v1": MovementSetAside,
    "movement.reopened.v1": MovementReopened,
    "bank_balance.noted.v1": BankBalanceNoted,
    "bank_balance.withdrawn.v1": BankBalanceWithdrawn,
}
