"""The club's one book: the entries and dames of all its seasons, in the order of their dates. Amounts are cents."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.messages import Message, SeasonTitle, say
from domain.core.refusals import NotFound
from domain.kas.ledger import Dames, Entry, Ledger, Ledgers, Movement, is_far, ledger_of
from domain.kas.windows import Period, Windows
from domain.season.state import Season

_CARRY_OVERS = ("carried_in", "carried_out")
_PER_SEASON = 1_000_000  # no stream has more events
_DATE = attrgetter("date")


class Book:
    """As the season of `own` shows it. A season that was put away is no part of another's book."""

    def __init__(self, own: Ledger, club: Ledgers | None = None) -> None:
        club = club or Ledgers()
        by_season = {**club.by_season, own.season: own}
        self.own, self._club, self._ids = own, Ledgers(by_season, club.put_away), list(by_season)
        self.all_ledgers = [one for one in by_season.values() if one]
        self.left_out = {one.season for one in self.all_ledgers if one.season in club.put_away and not one.handed_on}
        self.ledgers = {one.season: one for one in self.all_ledgers if one is own or one.season not in self.left_out}
        self.windows = Windows(list(self.ledgers.values()))
        self.window = self.windows.of(own)

    def shown_in(self, season: str) -> "Book":
        return Book(next(one for one in self.all_ledgers if one.season == season), self._club)

    def address(self, season: str, number: int) -> int:
        """Each season numbers its own entries and movements. This number reaches one from here, and no other."""
        return number if season == self.own.season else (self._ids.index(season) + 1) * _PER_SEASON + number

    def label(self, season: str, number: int) -> int | Message:
        """The same, for people."""
        if season == self.own.season:
            return number
        return say("{number} ({season})", number=number, season=SeasonTitle(season))

    def entry_at(self, address: int) -> Entry:
        season, number = filed_under(address, self.own.season, self._ids)
        if season not in self.ledgers or not 1 <= number <= len(self.ledgers[season].entries):
            raise NotFound("not_found", "There is no entry {entry}.", entry=address)
        return self.entry(season, number)

    def movement_at(self, address: int) -> Movement:
        season, number = filed_under(address, self.own.season, self._ids)
        if season not in self.ledgers or not (movement := self.ledgers[season].movement(number)):
            raise NotFound("not_found", "There is no movement {movement}.", movement=address)
        return movement

    def entry(self, season: str, number: int) -> Entry:
        entry = self.ledgers[season].entries[number - 1]
        if entry.counted is None:
            return entry
        return next((one for one in self.counts if (one.season, one.number) == (season, number)), entry)

    def original(self, entry: Entry) -> Entry:
        """The entry itself, or the one that it reverses."""
        return self.entry(entry.season, entry.reverses) if entry.reverses else entry

    @cached_property
    def entries(self) -> list[Entry]:
        """A count, or an opening balance, adds whatever brings the book to what was found."""
        entries = [one for ledger in self.ledgers.values() for one in ledger.entries if one.heading not in _CARRY_OVERS]
        first_day = min(map(_DATE, entries), default=None)
        for index, one in enumerate(entries):
            if one.counted_bank is not None and self.opens_all_time(one):
                entries[index] = replace(one, date=first_day)
        entries.sort(key=attrgetter("date", "entered"))
        cash = bank = 0
        for index, one in enumerate(entries):
            if one.counted is not None and not one.reversed_by:
                to_bank = 0 if one.counted_bank is None else one.counted_bank - bank
                entries[index] = one = replace(one, cash=one.counted - cash, bank=to_bank)
            cash += one.cash
            bank += one.bank
        return entries

    @cached_property
    def counts(self) -> list[Entry]:
        """Those in force, opening balances too."""
        return [one for one in self.entries if one.counted is not None and not one.reversed_by]

    @cached_property
    def opening(self) -> Entry | None:
        """The earliest opening balance, which is no difference."""
        return next((one for one in self.counts if one.heading == "opening"), None)

    def comes_before(self, one: Entry, other: Entry) -> bool:
        first, second = ((at.date, at.entered, self._ids.index(at.season), at.number) for at in (one, other))
        return first < second

    def entries_in(self, period: Period) -> list[Entry]:
        entries = self.entries
        return entries[bisect_left(entries, period.since, key=_DATE) : bisect_right(entries, period.through, key=_DATE)]

    def dames_in(self, period: Period) -> Iterator[Dames]:
        for ledger in self.ledgers.values():
            if period.meets(ledger.sheets):
                yield from (one for one in ledger.dames if period.has(one.date))

    def purses(self, through: dt.date = dt.date.max) -> tuple[int, int]:
        """Cash, and bank."""
        return cash_and_bank(self.entries_in(Period(through=through)))

    def purses_before(self, date: dt.date) -> tuple[int, int]:
        return cash_and_bank(self.entries[: bisect_left(self.entries, date, key=_DATE)])

    @cached_property
    def owed(self) -> Counter[int]:
        """Each member's one account. Credit is below zero."""
        owed: Counter[int] = Counter()
        for ledger in self.ledgers.values():
            owed.update(ledger.owed)
        return owed

    def owed_before(self, date: dt.date) -> dict[int, int]:
        """Worked out backwards, so that the years before cost nothing."""
        owed = self.owed.copy()
        for day in self.dames_in(Period(date)):
            owed[day.member] -= day.cents
        for entry in self.entries_in(Period(date)):
            if entry.member:
                owed[entry.member] -= entry.owed
        return {member: cents for member, cents in owed.items() if cents}

    def is_stray(self, date: dt.date, booked_on: dt.date) -> bool:
        """Whether no season is near this date."""
        return all(is_far(one.span, date, booked_on) for one in self.ledgers.values())

    def opens_all_time(self, opening: Entry) -> bool:
        """The earliest window has no beginning. An opening balance that was given a later day keeps that."""
        season = self.windows.shown_by(self.ledgers[opening.season])
        return opening.date <= season.span.first and self.windows.of(season).since == dt.date.min


def book_of(season: Season, context: Context) -> Book:
    """The book that a command decides on."""
    return Book(ledger_of(season), context.ledgers())


def filed_under(address: int, here: str, seasons: Sequence[str]) -> tuple[str, int]:
    """The season and the number that `Book.address` stands for."""
    index, number = divmod(address, _PER_SEASON)
    return (seasons[index - 1], number) if 1 <= index <= len(seasons) else (here, address)


def cash_and_bank(entries: Iterable[Entry]) -> tuple[int, int]:
    """What the entries add to each."""
    listed = list(entries)
    return sum(map(attrgetter("cash"), listed)), sum(map(attrgetter("bank"), listed))
