"""The book beside the bank: which entries are which movements, and what only one of the two has."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from domain.bank.events import EntryElsewhere, MovementMatched
from domain.kas.book import Book
from domain.kas.ledger import BankBalance, Entry, Movement

Status = Literal["booked", "matched", "open"]

# How far the kassier's date may be from the bank's. Play days are four weeks apart, and their payments look alike.
NEAR = dt.timedelta(days=14)
BOOKED_LATE = dt.timedelta(days=45)


class Transfer(NamedTuple):
    """What matching knows of a movement: whose reference it carries, and whom its name suggests."""

    number: int
    date: dt.date
    amount: int
    member: int | None
    payer: int | None


class Pair(NamedTuple):
    """A movement and an entry that may be the same money. The likelier sorts first."""

    doubt: int
    apart: dt.timedelta
    movement: int
    entry: int


_SAME_MEMBER, _NO_MEMBER, _UNKNOWN_PAYER = range(3)


class Bank:
    """The club's one account: the movements and balances of all its seasons."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.movements = [one for ledger in book.ledgers.values() for one in ledger.movements]

    def entries_of(self, movement: Movement) -> list[Entry]:
        """Reversing one of them opens the movement again."""
        ledgers = self.book.ledgers
        known = ((ledgers[season].entries, number) for season, number in movement.entries if season in ledgers)
        entries = [filed[number - 1] for filed, number in known if number <= len(filed)]
        return entries if len(entries) == len(movement.entries) and all(one.in_force for one in entries) else []

    def status(self, movement: Movement) -> Status:
        return "open" if not self.entries_of(movement) else "booked" if movement.booked else "matched"

    def is_waiting(self, movement: Movement) -> bool:
        return not (movement.set_aside or self.entries_of(movement))

    @cached_property
    def transfers(self) -> list[tuple[Entry, Movement | None]]:
        """The entries in force that change the bank, each with its movement."""
        matched = {key: one for one in self.movements if self.entries_of(one) for key in one.entries}
        return [(one, matched.get((one.season, one.number))) for one in self.book.entries if one.bank and one.in_force]

    @cached_property
    def unmatched(self) -> list[Entry]:
        """Those that should have a movement, and have none."""
        return [entry for entry, movement in self.transfers if not movement and entry.heading != "opening"]

    def in_book(self, date: dt.date) -> int:
        """What the bank should say at the end of that day. A matched entry counts from the bank's own date."""
        return sum(entry.bank for entry, movement in self.transfers if (movement or entry).date <= date)

    def has_statement_of(self, date: dt.date) -> bool:
        statements = (one for ledger in self.book.ledgers.values() for one in ledger.statements)
        return any(one.first <= date <= one.last and not one.undone for one in statements)

    @cached_property
    def noted(self) -> list[BankBalance]:
        """Every balance and withdrawal of one, in the order of entry."""
        noted = (one for ledger in self.book.ledgers.values() for one in ledger.balances)
        return sorted(noted, key=lambda one: one.entered)

    @cached_property
    def balances(self) -> dict[dt.date, int]:
        """The last word on each day, the oldest day first."""
        last = {one.date: one.cents for one in self.noted}
        return {date: cents for date in sorted(last) if (cents := last[date]) is not None}


def matched(season: str, movement: int, entries: Sequence[Entry]) -> MovementMatched:
    """For a movement of this season, and entries that the book had already."""
    elsewhere = tuple(EntryElsewhere(one.season, one.number, one.member) for one in entries if one.season != season)
    return MovementMatched(movement, tuple(one.number for one in entries if one.season == season), False, elsewhere)


def pair_up(movements: Iterable[Transfer], entries: Sequence[Entry]) -> dict[int, Entry]:
    """For each movement, the one of `entries` that it is."""
    by_amount: dict[int, list[int]] = defaultdict(list)
    for index, entry in enumerate(entries):
        by_amount[entry.bank].append(index)
    pairs = sorted(
        Pair(doubt, abs(entries[index].date - movement.date), movement.number, index)
        for movement in movements
        for index in by_amount[movement.amount]
        if (doubt := _doubt(movement, entries[index])) is not None
    )
    paired: dict[int, int] = {}
    for level in (_SAME_MEMBER, _NO_MEMBER, _UNKNOWN_PAYER):
        taken = set(paired.values())
        free = [one for one in pairs if one.doubt == level and one.movement not in paired and one.entry not in taken]
        if level == _UNKNOWN_PAYER:  # with no name to go by, only a pair without a rival will do
            rivals = Counter(one.movement for one in free), Counter(one.entry for one in free)
            free = [one for one in free if rivals[0][one.movement] == rivals[1][one.entry] == 1]
        for pair in free:
            if pair.movement not in paired and pair.entry not in taken:
                paired[pair.movement] = pair.entry
                taken.add(pair.entry)
    return {movement: entries[index] for movement, index in paired.items()}


def _doubt(movement: Transfer, entry: Entry) -> int | None:
    """None if they cannot be the same."""
    member, later = entry.member, entry.date - movement.date
    if member is not None and member == (movement.member or movement.payer):
        return _SAME_MEMBER if -NEAR <= later <= BOOKED_LATE else None
    if abs(later) > NEAR or movement.member:
        return None
    if member is None:
        return _NO_MEMBER
    return None if movement.payer else _UNKNOWN_PAYER
