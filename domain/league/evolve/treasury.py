from typing import assert_never, cast

from msgspec.structs import replace

from domain.facts import Recorded
from domain.league.events import treasury as t
from domain.league.treasury import Treasury


def treasury_after(treasury: Treasury, record: Recorded[t.AnyTreasuryEvent]) -> Treasury:
    match event := record.data:
        case t.StatementImported():
            return replace(treasury, statements=(*treasury.statements, event))
        case t.MovementImported():
            imported = cast("Recorded[t.MovementImported]", record)
            return replace(treasury, movements={**treasury.movements, event.movement: imported})
        case t.MovementMatched() | t.MovementSetAside():
            return replace(treasury, outcomes={**treasury.outcomes, event.movement: event})
        case t.MovementReopened():
            return replace(treasury, outcomes={n: one for n, one in treasury.outcomes.items() if n != event.movement})
        case t.BankBalanceNoted():
            return replace(treasury, balances={**treasury.balances, event.date: event.balance})
        case t.BankBalanceWithdrawn():
            return replace(treasury, balances={day: one for day, one in treasury.balances.items() if day != event.date})
        case t.AuditSigned():
            return replace(treasury, sign_offs=(*treasury.sign_offs, cast("Recorded[t.AuditSigned]", record)))
        case _:
            assert_never(event)
