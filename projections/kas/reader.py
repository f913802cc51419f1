"""The club's book, with the means to put its entries into words."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from domain.core.facts import Recorded
from domain.kas.book import Book
from domain.kas.entries import AnyMoneyEvent
from domain.kas.ledger import Entry
from domain.kas.windows import Period, period_of
from domain.season.state import Season, SeasonEvent
from projections.core.localizer import Localizer


class Source(NamedTuple):
    """One season as the book has it. Each keeps its own texts, and so has its own localizer."""

    season: Season
    localizer: Localizer
    records: Callable[[], Sequence[Recorded[SeasonEvent]]]


class BookReader:
    """A season is opened only when a row of it is shown, so an old club reads no more than a new one."""

    def __init__(self, book: Book, open: Callable[[str], Source]) -> None:
        self.book, self.open = book, cache(open)
        self.season, self.localizer, _ = self.open(book.own.season)
        self.position = book.own.position

    def period(self, since: dt.date | None = None, through: dt.date | None = None) -> Period:
        return period_of(since, through, self.book.window)

    def record(self, entry: Entry) -> Recorded[AnyMoneyEvent]:
        return self.open(entry.season).season.entries[entry.number]

    def played_in(self, period: Period) -> Iterator[Source]:
        return (self.open(one.season) for one in self.book.ledgers.values() if period.meets(one.sheets))
