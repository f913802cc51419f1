"""All that the club's book needs of one season. It holds no texts, so it can be stored beside the log."""

import datetime as dt
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from domain.core.facts import Recorded
from domain.kas.audit import Pin
from domain.kas.entries import CarriedOut, CashCounted, EntryReversed, Heading, KasOpened
from domain.season.side import Span, span_of
from domain.season.state import Season

# A kas is taken over in the summer, and its last bills come in the autumn.
SEASON_MARGIN = dt.timedelta(days=122)
ABOUT_A_YEAR = dt.timedelta(days=300)
_FIRST_OF_ITS_DAY = dt.datetime.min.replace(tzinfo=dt.UTC)


class Entry(Struct, frozen=True, gc=False, array_like=True):
    """`cash`, `bank` and `owed` are what it adds. For a count or an opening balance, the book works that out."""

    season: str
    number: int
    date: dt.date
    entered: dt.datetime  # its place within that date
    position: int
    heading: Heading
    cash: int
    bank: int
    member: int | None
    owed: int
    counted: int | None  # the cash, for a count or an opening balance
    counted_bank: int | None
    reverses: int | None
    reversed_by: int | None
    stray: bool  # far outside the season that it was filed under

    @property
    def in_force(self) -> bool:
        return not (self.reverses or self.reversed_by)


class Dames(Struct, frozen=True, gc=False, array_like=True):
    """Those of one member on one day."""

    date: dt.date
    member: int
    count: int
    cents: int


class Movement(Struct, frozen=True, gc=False, array_like=True):
    season: str
    number: int
    date: dt.date
    amount: int
    entries: tuple[tuple[str, int], ...]  # those that it was last matched with, by season and number
    booked: bool
    set_aside: bool
    has_reference: bool


class Statement(Struct, frozen=True, gc=False, array_like=True):
    """An import of a bank's file."""

    first: dt.date
    last: dt.date
    entered: dt.datetime
    added: int  # movements
    undone: bool


class BankBalance(Struct, frozen=True, gc=False, array_like=True):
    date: dt.date
    entered: dt.datetime
    cents: int | None  # None withdraws that day's


class Signature(Struct, frozen=True):
    position: int
    through: dt.date | None
    pins: tuple[Pin, ...]


class Ledger(Struct, frozen=True):
    season: str
    side: bool | None  # as it was said
    calendar: Span  # what tells a side event, where it was not
    span: Span
    last_play_day: dt.date
    sheets: Span | None  # the dates of its boompjes and results, void ones too
    entries: list[Entry]  # by number
    dames: list[Dames]  # by date
    owed: dict[int, int]  # what all of those add to each member's account
    movements: list[Movement]  # by number, without those of imports that were undone
    statements: list[Statement]  # by number
    balances: list[BankBalance]
    signatures: list[Signature]
    handed_on: bool  # an earlier version carried its money into a later season
    position: int = 0
    hash: str = ""
    written_at: dt.datetime = _FIRST_OF_ITS_DAY

    def movement(self, number: int) -> Movement | None:
        at = bisect_left(self.movements, number, key=attrgetter("number"))
        return next((one for one in self.movements[at : at + 1] if one.number == number), None)

    def has_money(self, since: dt.date, through: dt.date) -> bool:
        facts: tuple[Entry | Dames | Movement, ...] = (*self.entries, *self.dames, *self.movements)
        return any(since <= one.date <= through for one in facts)


class Ledgers(NamedTuple):
    """Of all the club's seasons, in the order they were made. None is one that did not exist yet."""

    by_season: Mapping[str, Ledger | None] = {}
    put_away: frozenset[str] = frozenset()


def ledger_of(season: Season, last: Recorded[object] | None = None) -> Ledger:
    """`last` is the last event that the season holds."""
    span, treasury = Span(season.first_date, season.last_date), season.treasury
    entries, dames = list(_entries(season, span)), _dames(season)
    owed: Counter[int] = Counter()
    for day in dames:
        owed[day.member] += day.cents
    for entry in entries:
        if entry.member:
            owed[entry.member] += entry.owed
    played = [*(one.date for one in season.boompjes.values()), *(one.date for one in season.results.values())]
    return Ledger(
        season.id,
        season.side,
        span_of(season),
        span,
        max(season.days, default=span.first),
        Span(min(played), max(played)) if played else None,
        entries,
        dames,
        dict(owed),
        list(_movements(season)),
        list(_statements(season)),
        list(_balances(season)),
        [Signature(one.data.position, one.data.through, one.data.seasons) for one in treasury.sign_offs],
        any(one.in_force and isinstance(season.entries[one.number].data, CarriedOut) for one in entries),
        *((last.position, last.hash, last.recorded_at) if last else (0, "", _FIRST_OF_ITS_DAY)),
    )


def is_far(season: Span, date: dt.date, booked_on: dt.date) -> bool:
    """Whether, for a season of these days, an entry's year looks mistyped."""
    outside = max(season.first - date, date - season.last)
    return outside > SEASON_MARGIN or (outside > dt.timedelta() and abs(date - booked_on) > ABOUT_A_YEAR)


def reversals(season: Season) -> dict[int, int]:
    """For each reversed entry, the entry that reversed it."""
    return {event.reverses: event.entry for event in season.money() if isinstance(event, EntryReversed)}


def _entries(season: Season, span: Span) -> Iterator[Entry]:
    reversed_by, entered = reversals(season), _FIRST_OF_ITS_DAY
    for number, record in season.entries.items():
        event, entered = record.data, max(entered, record.recorded_at)  # a clock may have been set back
        opening = event if isinstance(event, KasOpened) else None
        yield Entry(
            season.id,
            number,
            event.date,
            _FIRST_OF_ITS_DAY if opening else entered,
            record.position,
            *event.posting(season),
            event.counted if isinstance(event, CashCounted) else opening.cash if opening else None,
            opening.bank if opening else None,
            event.reverses if isinstance(event, EntryReversed) else None,
            reversed_by.get(number),
            is_far(span, event.date, record.recorded_at.date()),
        )


def _dames(season: Season) -> list[Dames]:
    caught: Counter[tuple[dt.date, int]] = Counter()
    for boompje in season.boompjes.values():
        for member, count in boompje.dames_owed.items():
            caught[boompje.date, member] += count
    for result in season.results.values():
        if result.dames and not result.void:
            caught[result.date, result.member] += result.dames
    return [Dames(*key, count, count * season.rules.dame_cents) for key, count in sorted(caught.items())]


def _movements(season: Season) -> Iterator[Movement]:
    treasury = season.treasury
    for number, record in treasury.movements.items():
        match = treasury.matches.get(number)
        own = [(season.id, entry) for entry in match.entries] if match else []
        entries = (*own, *((one.season, one.entry) for one in (match.elsewhere if match else ())))
        booked, aside = bool(match and match.booked), number in treasury.set_aside
        said = record.data
        yield Movement(season.id, number, said.date, said.amount, entries, booked, aside, bool(said.member))


def _statements(season: Season) -> Iterator[Statement]:
    treasury = season.treasury
    added = Counter(one.last for one in treasury.movements.values())
    for number, one in enumerate(treasury.statements, 1):
        yield Statement(one.data.since, one.data.through, one.recorded_at, added[one.last], number in treasury.undone)


def _balances(season: Season) -> Iterator[BankBalance]:
    entered = _FIRST_OF_ITS_DAY
    for record in season.treasury.balances:
        event, entered = record.data, max(entered, record.recorded_at)
        yield BankBalance(event.date, entered, event.balance)
