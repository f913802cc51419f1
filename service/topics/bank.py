"""The topics of the bank's statements and movements."""

from domain.league.events import treasury as e
from journal.mapper import Topics

TOPICS: Topics = {
    "bank_statement.imported.v1": e.StatementImported,
    "movement.imported.v1": e.MovementImported,
    "movement.matched.v1": e.MovementMatched,
    "movement.set_aside.v1": e.MovementSetAside,
    "movement.reopened.v1": e.MovementReopened,
    "bank_balance.noted.v1": e.BankBalanceNoted,
    "bank_balance.withdrawn.v1": e.BankBalanceWithdrawn,
}
