"""The topics of the kas."""

from domain.league.events import money as e
from journal.mapper import Topics

TOPICS: Topics = {
    "payment.recorded.v1": e.PaymentRecorded,
    "refund.recorded.v1": e.RefundRecorded,
    "debt.waived.v1": e.DebtWaived,
    "kas.opened.v1": e.KasOpened,
    "income.recorded.v1": e.IncomeRecorded,
    "expense.recorded.v1": e.ExpenseRecorded,
    "money.moved.v1": e.MoneyMoved,
    "cash.counted.v1": e.CashCounted,
    "entry.reversed.v1": e.EntryReversed,
    "balances.carried_out.v1": e.CarriedOut,
    "balances.carried_in.v1": e.CarriedIn,
}
