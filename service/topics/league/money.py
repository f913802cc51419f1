"""The topics of the kas, the bank and the audit."""

import datetime as dt

from domain.facts import EventPart, TextRef
from domain.league.events import money as e
from domain.league.events import treasury as t
from journal.mapper import Topics, Version


class KasEntryV1(EventPart, frozen=True):
    """Income or an expense, without a category or a receipt number."""

    entry: int
    date: dt.date
    amount: int
    method: e.Method
    note: TextRef


TOPICS: Topics = {
    "payment.recorded.v1": e.PaymentRecorded,
    "refund.recorded.v1": e.RefundRecorded,
    "debt.waived.v1": e.DebtWaived,
    "member.charged.v1": e.MemberCharged,
    "kas.opened.v1": e.KasOpened,
    "income.recorded.v1": Version.by_field_names(KasEntryV1, e.IncomeRecorded),
    "income.recorded.v2": e.IncomeRecorded,
    "expense.recorded.v1": Version.by_field_names(KasEntryV1, e.ExpenseRecorded),
    "expense.recorded.v2": e.ExpenseRecorded,
    "money.moved.v1": e.MoneyMoved,
    "cash.counted.v1": e.CashCounted,
    "entry.reversed.v1": e.EntryReversed,
    "balances.carried_out.v1": e.CarriedOut,
    "balances.carried_in.v1": e.CarriedIn,
    "balances.taken_back.v1": e.CarryTakenBack,
    "bank_statement.imported.v1": t.StatementImported,
    "movement.imported.v1": t.MovementImported,
    "movement.matched.v1": t.MovementMatched,
    "movement.set_aside.v1": t.MovementSetAside,
    "movement.reopened.v1": t.MovementReopened,
    "bank_balance.noted.v1": t.BankBalanceNoted,
    "bank_balance.withdrawn.v1": t.BankBalanceWithdrawn,
    "audit.signed.v1": t.AuditSigned,
}
