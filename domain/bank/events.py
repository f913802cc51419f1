"""What the bank and the auditors say. None of it moves money: only entries do."""

import datetime as dt
from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from domain.core.facts import MemberNumber, Part, Recorded, TextRef
from domain.core.messages import Message, Money, say
from domain.kas.audit import TreasuryEvent
from domain.season import parts
from domain.season.state import Season, Treasury


class StatementImported(TreasuryEvent, frozen=True):
    """The bank's movements of these days are known."""

    since: dt.date
    through: dt.date
    account: TextRef | None

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, statements=(*treasury.statements, self))

    def in_words(self) -> Message:
        return say("A bank statement is imported.")


class MovementEvent(TreasuryEvent, frozen=True):
    movement: int

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.TREASURY, parts.TRANSFERS, parts.movement(self.movement))


class MovementImported(MovementEvent, frozen=True):
    date: dt.date
    amount: int  # below zero, it left the account
    member: MemberNumber | None  # whose reference it carries
    counterparty: TextRef | None
    counterparty_account: TextRef | None
    message: TextRef | None
    layout: str  # the same for files of one bank and format, which number and word a movement alike
    bank_id: TextRef | None

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, movements={**treasury.movements, self.movement: record})

    def in_words(self) -> Message:
        return say("The bank has {amount} on {date}.", amount=Money(self.amount), date=self.date)


class MovementMatched(MovementEvent, frozen=True):
    """These entries are the movement, until one of them is reversed."""

    entries: tuple[int, ...]
    booked: bool  # they were made from it, and were not in the book before

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, outcomes={**treasury.outcomes, self.movement: self})

    def in_words(self) -> Message:
        return say("Movement {movement} is in the book.", movement=self.movement)


class MovementSetAside(MovementEvent, frozen=True):
    """It does not belong in this book."""

    note: TextRef

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, outcomes={**treasury.outcomes, self.movement: self})

    def in_words(self) -> Message:
        return say("Movement {movement} is set aside.", movement=self.movement)


class MovementReopened(MovementEvent, frozen=True):
    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, outcomes={n: one for n, one in treasury.outcomes.items() if n != self.movement})

    def in_words(self) -> Message:
        return say("Movement {movement} is open again.", movement=self.movement)


class BankBalanceNoted(TreasuryEvent, frozen=True):
    """At the end of that day. It replaces an earlier one of the same day."""

    date: dt.date
    balance: int

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, balances={**treasury.balances, self.date: self.balance})

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.TREASURY, parts.BANK_BALANCES)

    def in_words(self) -> Message:
        return say("The bank's balance on {date} is {amount}.", date=self.date, amount=Money(self.balance))


class BankBalanceWithdrawn(TreasuryEvent, frozen=True):
    date: dt.date

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, balances={day: one for day, one in treasury.balances.items() if day != self.date})

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.TREASURY, parts.BANK_BALANCES)

    def in_words(self) -> Message:
        return say("The bank's balance of {date} is withdrawn.", date=self.date)
