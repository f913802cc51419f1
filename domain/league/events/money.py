"""Entries in the kas, numbered through the season. Amounts are cents."""

import datetime as dt
from typing import Literal

from domain.facts import Event, EventPart, MemberNumber, TextRef

Method = Literal["cash", "transfer"]
Purse = Literal["cash", "bank"]


class MoneyEvent(Event, frozen=True):
    entry: int
    date: dt.date


class PaymentRecorded(MoneyEvent, frozen=True):
    member: MemberNumber
    amount: int
    method: Method
    note: TextRef | None


class RefundRecorded(MoneyEvent, frozen=True):
    member: MemberNumber
    amount: int
    method: Method
    note: TextRef | None


class DebtWaived(MoneyEvent, frozen=True):
    member: MemberNumber
    amount: int
    note: TextRef


class MemberCharged(MoneyEvent, frozen=True):
    """A fee, a meal, or any other debt that does not come from a sheet."""

    member: MemberNumber
    amount: int
    note: TextRef
    category: TextRef | None


class KasOpened(MoneyEvent, frozen=True):
    cash: int
    bank: int


class IncomeRecorded(MoneyEvent, frozen=True):
    amount: int
    method: Method
    note: TextRef
    category: TextRef | None = None
    receipt: TextRef | None = None


class ExpenseRecorded(MoneyEvent, frozen=True):
    amount: int
    method: Method
    note: TextRef
    category: TextRef | None = None
    receipt: TextRef | None = None


class MoneyMoved(MoneyEvent, frozen=True):
    amount: int
    to: Purse
    note: TextRef | None


class CashCounted(MoneyEvent, frozen=True):
    expected: int
    counted: int
    note: TextRef | None


class EntryReversed(MoneyEvent, frozen=True):
    reverses: int
    member: MemberNumber | None
    note: TextRef


class Balance(EventPart, frozen=True):
    member: MemberNumber
    owed: int


class Carried(MoneyEvent, frozen=True):
    season: str  # the other one
    cash: int
    bank: int
    balances: tuple[Balance, ...]


class CarriedOut(Carried, frozen=True): ...


class CarriedIn(Carried, frozen=True): ...


class CarryTakenBack(EntryReversed, frozen=True):
    """Reverses one side of a carry-over. The other season gets one too."""


MemberEntry = PaymentRecorded | RefundRecorded | DebtWaived | MemberCharged
DescribedEntry = IncomeRecorded | ExpenseRecorded | MemberCharged
PaidEntry = PaymentRecorded | RefundRecorded | IncomeRecorded | ExpenseRecorded
AnyMoneyEvent = (
    PaymentRecorded
    | RefundRecorded
    | DebtWaived
    | MemberCharged
    | KasOpened
    | IncomeRecorded
    | ExpenseRecorded
    | MoneyMoved
    | CashCounted
    | EntryReversed
    | CarriedOut
    | CarriedIn
    | CarryTakenBack
)
