"""The book beside the bank: which entries are which movements, and what only one of the two has."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

from domain.bank.events import EntryElsewhere, MovementMatched
from domain.kas.book import Book
from domain.kas.ledger import BankBalance, Entry, Movement
from domain.kas.recording import MAX_PAYMENT

Status = Literal["booked", "matched", "open"]

# How far the kassier's date may be from the bank's. Play days are four weeks apart, and their payments look alike.
NEAR = dt.timedelta(days=14)
PAID_LATE = dt.timedelta(days=21)  # a member's transfer, after it was noted
BOOKED_LATE = dt.timedelta(days=45)
FORGOTTEN = dt.timedelta(days=366)  # a noted transfer is no longer expected

_DATE = attrgetter("date")


class Transfer(NamedTuple):
    """What matching knows of a movement. Two equal ones differ in `number`."""

    number: int
    date: dt.date
    amount: int
    references: tuple[int, ...]  # the members whose references it carries
    likely: tuple[int, ...]  # those, or else the members whom its words fit best
    named: frozenset[int]  # every member whom it mentions in any way

    @property
    def member(self) -> int | None:
        return self.likely[0] if len(self.likely) == 1 else None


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


class Unmatched:
    """The book's transfers that wait for a movement. Whatever is in doubt is left for the kassier."""

    def __init__(self, bank: Bank, entries: Iterable[Entry]) -> None:
        self._bank, self._owed, self._taken = bank, bank.book.owed.copy(), set[Entry]()
        self._by_member: dict[int | None, list[Entry]] = defaultdict(list)
        self._by_amount: dict[int, list[Entry]] = defaultdict(list)
        for entry in sorted(entries, key=_DATE):
            self._by_member[entry.member].append(entry)
            self._by_amount[entry.bank].append(entry)

    def pair_up(self, transfers: Sequence[Transfer]) -> dict[int, list[Entry]]:
        """By a transfer's number, the entries that it is. The surest kind of match goes first."""
        paired: dict[int, list[Entry]] = {}
        for proposals in (self._own, self._joint, self._costs, self._without_rival):
            found = proposals([one for one in transfers if one.number not in paired])
            for transfer, entries in sorted(found, key=lambda pair: abs(pair[0].date - pair[1][0].date)):
                if transfer.number not in paired and self._taken.isdisjoint(entries):
                    paired[transfer.number] = entries
                    self._taken.update(entries)
        return paired

    def claim_as_new(self, transfer: Transfer) -> int | None:
        """After `pair_up`: the member whose new payment this is, if no entry could be the same money."""
        if len(transfer.references) != 1 or not 0 < transfer.amount <= MAX_PAYMENT:
            return None
        (member,), date = transfer.references, transfer.date
        noted = (entry for one in transfer.named for entry in self._free(self._by_member[one], date, FORGOTTEN))
        if any(entry.bank > 0 for entry in noted):
            return None
        # What is paid beyond a debt may be a partner's part, or a gift, that was noted as such.
        beyond = transfer.amount - max(0, self._owed[member])
        alike = self._by_amount[beyond], self._by_amount[transfer.amount], self._guessed[member, transfer.amount]
        if beyond > 0 and any(any(self._free(entries, date, BOOKED_LATE)) for entries in alike):
            return None
        self._owed[member] -= transfer.amount
        return member

    @cached_property
    def _guessed(self) -> dict[tuple[int | None, int], list[Entry]]:
        """By member and amount, those that were matched without a reference, perhaps with a stranger's transfer."""
        guessed = defaultdict(list)
        for entry, movement in self._bank.transfers:
            if movement and not (movement.booked or movement.has_reference):
                guessed[entry.member, entry.bank].append(entry)
        return guessed

    def _own(self, transfers: Sequence[Transfer]) -> Iterator[tuple[Transfer, list[Entry]]]:
        for one in transfers:
            noted = self._noted(one, [one.member]) if one.member else []
            yield from ((one, [entry]) for entry in noted if entry.bank == one.amount)

    def _joint(self, transfers: Sequence[Transfer]) -> Iterator[tuple[Transfer, list[Entry]]]:
        """One transfer for all that was noted for a couple, or for one member on one day."""
        for one in transfers:
            noted = self._noted(one, sorted(one.named))
            members, days = {entry.member for entry in noted}, {(entry.member, entry.date) for entry in noted}
            # One entry alone may be a namesake's.
            whole = len(noted) > 1 and len(days) == len(members) and members.issuperset(one.likely)
            if whole and sum(entry.bank for entry in noted) == one.amount:
                yield one, noted

    def _costs(self, transfers: Sequence[Transfer]) -> Iterator[tuple[Transfer, list[Entry]]]:
        """Which of two equal bills is which changes nobody's account."""
        for one in transfers:
            if one.amount < 0 and not one.named:
                near = self._free(self._by_amount[one.amount], one.date, NEAR)
                yield from ((one, [entry]) for entry in near if not entry.member)

    def _without_rival(self, transfers: Sequence[Transfer]) -> Iterator[tuple[Transfer, list[Entry]]]:
        """With no name to go by, an equal amount counts only if nothing else could explain either of the two."""
        debts, dates = set(self._owed.values()), defaultdict(list)
        for one in sorted(transfers, key=_DATE):
            if not one.references:
                dates[one.amount].append(one.date)
        for one in transfers:
            near = self._free(self._by_amount[one.amount], one.date, NEAR)
            if not one.named and (entry := next(near, None)) and not any(near):
                days = dates[one.amount]
                alone = bisect_right(days, entry.date + NEAR) - bisect_left(days, entry.date - NEAR) == 1
                if alone and (entry.heading != "income" or one.amount not in debts):
                    yield one, [entry]

    def _noted(self, transfer: Transfer, members: Iterable[int]) -> list[Entry]:
        near = (one for member in members for one in self._free(self._by_member[member], transfer.date, BOOKED_LATE))
        return [one for one in near if transfer.date - one.date <= PAID_LATE and one.bank * transfer.amount > 0]

    def _free(self, entries: list[Entry], date: dt.date, within: dt.timedelta) -> Iterator[Entry]:
        first, last = bisect_left(entries, date - within, key=_DATE), bisect_right(entries, date + within, key=_DATE)
        return (entries[index] for index in range(first, last) if entries[index] not in self._taken)
