"""The topics of the kas and its audit."""

import datetime as dt

from domain.core.facts import EventPart, TextRef
from domain.kas.audit import AuditSigned, Verdict
from domain.kas.entries import (
    CarriedIn,
    CarriedOut,
    CarryTakenBack,
    CashCounted,
    DebtWaived,
    EntryReversed,
    ExpenseRecorded,
    IncomeRecorded,
    KasOpened,
    MemberCharged,
    Method,
    MoneyMoved,
    PaymentRecorded,
    RefundRecorded,
)
from journal.mapper import Topics, Version


class KasEntryV1(EventPart, frozen=True):
    """Income or an expense, without a category or a receipt number."""

    entry: int
    date: dt.date
    amount: int
    method: Method
    note: TextRef


class AuditSignedV1(EventPart, frozen=True):
    """It pinned only its own season."""

    auditors: TextRef
    since: dt.date | None
    through: dt.date | None
    position: int
    seal: str
    verdict: Verdict
    note: TextRef | None


TOPICS: Topics = {
    "payment.recorded.v1": PaymentRecorded,
    "refund.recorded.v1": RefundRecorded,
    "debt.waived.v1": DebtWaived,
    "member.charged.v1": MemberCharged,
    "kas.opened.v1": KasOpened,
    "income.recorded.v1": Version(KasEntryV1, IncomeRecorded),
    "income.recorded.v2": IncomeRecorded,
    "expense.recorded.v1": Version(KasEntryV1, ExpenseRecorded),
    "expense.recorded.v2": ExpenseRecorded,
    "money.moved.v1": MoneyMoved,
    "cash.counted.v1": CashCounted,
    "entry.reversed.v1": EntryReversed,
    "balances.carried_out.v1": CarriedOut,
    "balances.carried_in.v1": CarriedIn,
    "balances.taken_back.v1": CarryTakenBack,
    "audit.signed.v1": Version(AuditSignedV1, AuditSigned),
    "audit.signed.v2": AuditSigned,
}
