"""Entries in the kas, numbered through the season. Amounts are cents."""

import datetime as dt
from typing import Literal

from msgspec import Struct

from domain.facts import Event, TextRef

Method = Literal["cash", "transfer"]
Purse = Literal["cash", "bank"]


class MoneyEvent(Event, frozen=True):
    entry: int
    date: dt.date


class PaymentRecorded(MoneyEvent, frozen=True):
    member: int
    amount: int
    method: Method
    note: TextRef | None


class RefundRecorded(MoneyEvent, frozen=True):
    member: int
    amount: int
    method: Method
    note: TextRef | None


class DebtWaived(MoneyEvent, frozen=True):
    member: int
    amount: int
    note: TextRef


class KasOpened(MoneyEvent, frozen=True):
    cash: int
    bank: int


class IncomeRecorded(MoneyEvent, frozen=True):
    amount: int
    method: Method
    note: TextRef


class ExpenseRecorded(MoneyEvent, frozen=True):
    amount: int
    method: Method
    note: TextRef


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
    member: int | None
    note: TextRef


class Balance(Struct, frozen=True):
    member: int
    owed: int


class Carried(MoneyEvent, frozen=True):
    season: str  # the other one
    cash: int
    bank: int
    balances: tuple[Balance, ...]


class CarriedOut(Carried, frozen=True): ...


class CarriedIn(Carried, frozen=True): ...
