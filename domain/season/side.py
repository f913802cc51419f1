"""Side events: a feast, a tournament or an evening among friends, beside the club's league."""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from domain.core.facts import Event, Part, Recorded
from domain.core.messages import Message, say
from domain.season import parts
from domain.season.state import Season, SeasonEvent


class Span(NamedTuple):
    """September to August, or from the first play day to the last if the season has a calendar of its own."""

    first: dt.date
    last: dt.date


def span_of(season: Season) -> Span:
    last = max(season.days, default=season.first_date) if season.own_calendar else season.last_date
    return Span(season.first_date, last)


def is_side(said: bool | None, span: Span, others: Iterable[Span]) -> bool:
    """Where nobody said, it is a season of one day that falls within a longer one."""
    if said is not None:
        return said
    return span.first == span.last and any(one != span and one.first <= span.first <= one.last for one in others)


class SideDeclared(SeasonEvent, frozen=True):
    side: bool

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.side = self.side

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.SIDE

    def in_words(self) -> Message:
        return say("This is a side event.") if self.side else say("This counts as a season of the club.")


def declare_side(said: bool | None, side: bool | None) -> list[Event]:
    return [] if side is None or side == said else [SideDeclared(side)]
