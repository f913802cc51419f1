"""The topics of the kas and its audit."""

import datetime as dt

from domain.core.facts import EventPart, TextRef
from domain.league.events import money as e
from domain.league.events.treasury import AuditSigned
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
    "income.recorded.v1": Version(KasEntryV1, e.IncomeRecorded),
    "income.recorded.v2": e.IncomeRecorded,
    "expense.recorded.v1": Version(KasEntryV1, e.ExpenseRecorded),
    "expense.recorded.v2": e.ExpenseRecorded,
    "money.moved.v1": e.MoneyMoved,
    "cash.counted.v1": e.CashCounted,
    "entry.reversed.v1": e.EntryReversed,
    "balances.carried_out.v1": e.CarriedOut,
    "balances.carried_in.v1": e.CarriedIn,
    "balances.taken_back.v1": e.CarryTakenBack,
    "audit.signed.v1": AuditSigned,
}
