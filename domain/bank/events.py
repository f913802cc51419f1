"""What the bank and the auditors say. None of it moves money: only entries do."""

import datetime as dt
from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from domain.core.facts import EventPart, MemberNumber, Part, Recorded, TextRef
from domain.core.messages import Message, Money, say
from domain.kas.audit import TreasuryEvent
from domain.season import parts
from domain.season.state import Season, Treasury


class StatementImported(TreasuryEvent, frozen=True):
    """The bank's movements of these days are known. The rest of its command is what the file brought in."""

    since: dt.date
    through: dt.date
    account: TextRef | None

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, statements=(*treasury.statements, record))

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
    shared_by: tuple[MemberNumber, ...] = ()  # whose references it carries, if those of several
    other_dates: tuple[dt.date, ...] = ()  # of its value or its order
    is_booking_date: bool = False  # whether its file said that `date` is the day of booking

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, movements={**treasury.movements, self.movement: record})

    def in_words(self) -> Message:
        return say("The bank has {amount} on {date}.", amount=Money(self.amount), date=self.date)


class EntryElsewhere(EventPart, frozen=True):
    """An entry that was filed under another season."""

    season: str
    entry: int
    member: MemberNumber | None  # erasing them erases the movement's texts


class MovementMatched(MovementEvent, frozen=True):
    """These entries are the movement, until one of them is reversed."""

    entries: tuple[int, ...]
    booked: bool  # they were made from it, and were not in the book before
    elsewhere: tuple[EntryElsewhere, ...] = ()

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, matches={**treasury.matches, self.movement: self})

    def in_words(self) -> Message:
        return say("Movement {movement} is in the book.", movement=self.movement)


class MovementSetAside(MovementEvent, frozen=True):
    """It does not belong in this book."""

    note: TextRef

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(_opened(treasury, self.movement), set_aside={**treasury.set_aside, self.movement: self})

    def in_words(self) -> Message:
        return say("Movement {movement} is set aside.", movement=self.movement)


class MovementReopened(MovementEvent, frozen=True):
    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return _opened(treasury, self.movement)

    def in_words(self) -> Message:
        return say("Movement {movement} is open again.", movement=self.movement)


class BankBalanceNoted(TreasuryEvent, frozen=True):
    """At the end of that day. It replaces an earlier one of the same day."""

    date: dt.date
    balance: int

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, balances=(*treasury.balances, record))

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.TREASURY, parts.BANK_BALANCES)

    def in_words(self) -> Message:
        return say("The bank's balance on {date} is {amount}.", date=self.date, amount=Money(self.balance))


class BankBalanceWithdrawn(TreasuryEvent, frozen=True):
    date: dt.date
    balance: ClassVar[None] = None

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, balances=(*treasury.balances, record))

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.TREASURY, parts.BANK_BALANCES)

    def in_words(self) -> Message:
        return say("The bank's balance of {date} is withdrawn.", date=self.date)


def _opened(treasury: Treasury, movement: int) -> Treasury:
    return replace(
        treasury,
        matches={number: one for number, one in treasury.matches.items() if number != movement},
        set_aside={number: one for number, one in treasury.set_aside.items() if number != movement},
    )
