"""Entries in the kas, numbered through the season. Amounts are cents."""

import datetime as dt
from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal, NamedTuple, Self, cast

from domain.core.facts import EventPart, MemberNumber, Part, Recorded, TextRef
from domain.core.messages import Message, Money, Who, say
from domain.season import parts
from domain.season.state import Season, SeasonEvent

Method = Literal["cash", "transfer"]
Purse = Literal["cash", "bank"]
Heading = Literal[
    "payment", "refund", "waiver", "fee", "opening", "income", "expense", "move", "count", "carried_in", "carried_out"
]


class Posting(NamedTuple):
    """What an entry adds by itself. A reversal is posted under its original's heading, with the signs turned."""

    heading: Heading
    cash: int = 0
    bank: int = 0
    member: int | None = None
    owed: int = 0


class MoneyEvent(SeasonEvent, frozen=True):
    entry: int
    date: dt.date

    @abstractmethod
    def posting(self, season: Season) -> Posting: ...

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.entries[self.entry] = cast("Recorded[AnyMoneyEvent]", record)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.KAS
        posting = season.entries[self.entry].data.posting(season)  # as it reads after any merge
        if posting.member:
            yield parts.account(posting.member)
        if posting.bank or posting.heading == "opening":
            yield parts.TRANSFERS


class PaymentRecorded(MoneyEvent, frozen=True):
    member: MemberNumber
    amount: int
    method: Method
    note: TextRef | None

    def posting(self, season: Season) -> Posting:
        return Posting("payment", *_into(self.method, self.amount), self.member, -self.amount)

    def in_words(self) -> Message:
        return say("{member} paid {amount}.", member=Who(self.member), amount=Money(self.amount))


class RefundRecorded(MoneyEvent, frozen=True):
    member: MemberNumber
    amount: int
    method: Method
    note: TextRef | None

    def posting(self, season: Season) -> Posting:
        return Posting("refund", *_into(self.method, -self.amount), self.member, self.amount)

    def in_words(self) -> Message:
        return say("{member} got {amount} back.", member=Who(self.member), amount=Money(self.amount))


class DebtWaived(MoneyEvent, frozen=True):
    member: MemberNumber
    amount: int
    note: TextRef

    def posting(self, season: Season) -> Posting:
        return Posting("waiver", 0, 0, self.member, -self.amount)

    def in_words(self) -> Message:
        return say("{member} is let off {amount}.", member=Who(self.member), amount=Money(self.amount))


class MemberCharged(MoneyEvent, frozen=True):
    """A fee, a meal, or any other debt that does not come from a sheet."""

    member: MemberNumber
    amount: int
    note: TextRef
    category: TextRef | None

    def posting(self, season: Season) -> Posting:
        return Posting("fee", 0, 0, self.member, self.amount)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.CHARGES, *super().changes(season))

    def in_words(self) -> Message:
        return say("{member} is charged {amount}.", member=Who(self.member), amount=Money(self.amount))


class KasOpened(MoneyEvent, frozen=True):
    """A count of both the cash and the bank, at the start of its day."""

    cash: int
    bank: int

    def posting(self, season: Season) -> Posting:
        return Posting("opening")

    def in_words(self) -> Message:
        return say("Entry {entry} is booked in the kas.", entry=self.entry)


class IncomeRecorded(MoneyEvent, frozen=True):
    amount: int
    method: Method
    note: TextRef
    category: TextRef | None = None
    receipt: TextRef | None = None

    def posting(self, season: Season) -> Posting:
        return Posting("income", *_into(self.method, self.amount))

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.BOOK, *super().changes(season))

    def in_words(self) -> Message:
        return say("Income of {amount} is booked.", amount=Money(self.amount))


class ExpenseRecorded(MoneyEvent, frozen=True):
    amount: int
    method: Method
    note: TextRef
    category: TextRef | None = None
    receipt: TextRef | None = None

    def posting(self, season: Season) -> Posting:
        return Posting("expense", *_into(self.method, -self.amount))

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.BOOK, *super().changes(season))

    def in_words(self) -> Message:
        return say("An expense of {amount} is booked.", amount=Money(self.amount))


class MoneyMoved(MoneyEvent, frozen=True):
    amount: int
    to: Purse
    note: TextRef | None

    def posting(self, season: Season) -> Posting:
        to_bank = self.amount if self.to == "bank" else -self.amount
        return Posting("move", -to_bank, to_bank)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.BOOK, *super().changes(season))

    def in_words(self) -> Message:
        return say("Entry {entry} is booked in the kas.", entry=self.entry)


class CashCounted(MoneyEvent, frozen=True):
    expected: int  # what the kassier was told. The book never uses it
    counted: int
    note: TextRef | None

    def posting(self, season: Season) -> Posting:
        return Posting("count")

    def in_words(self) -> Message:
        return say("The cash is counted: {amount}.", amount=Money(self.counted))


class EntryReversed(MoneyEvent, frozen=True):
    reverses: int
    member: MemberNumber | None
    note: TextRef

    def posting(self, season: Season) -> Posting:
        one = season.entries[self.reverses].data.posting(season)
        return Posting(one.heading, -one.cash, -one.bank, one.member, -one.owed)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.entry(self.reverses), *super().changes(season))

    def in_words(self) -> Message:
        return say("Entry {entry} is reversed.", entry=self.reverses)


class Balance(EventPart, frozen=True):
    member: MemberNumber
    owed: int


class Carried(MoneyEvent, frozen=True):
    """Earlier versions handed a kas on from one season to the next. In the club's one book that moves nothing."""

    season: str  # the other one
    cash: int
    bank: int
    balances: tuple[Balance, ...]

    def in_words(self) -> Message:
        return say("Entry {entry} is booked in the kas.", entry=self.entry)


class CarriedOut(Carried, frozen=True):
    def posting(self, season: Season) -> Posting:
        return Posting("carried_out")


class CarriedIn(Carried, frozen=True):
    def posting(self, season: Season) -> Posting:
        return Posting("carried_in")


class CarryTakenBack(EntryReversed, frozen=True):
    """Reverses one side of a carry-over."""


def _into(method: Method, amount: int) -> tuple[int, int]:
    return (amount, 0) if method == "cash" else (0, amount)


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
