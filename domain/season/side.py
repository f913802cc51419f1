"""Side events: a feast, a tournament or an evening among friends, beside the club's league."""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from msgspec.structs import replace

from domain.core.facts import Event, Part, Recorded
from domain.core.messages import Message, say
from domain.season import parts
from domain.season.rules import DEFAULT_RULES, NO_DEADLINE, Rulebook, RulesForm
from domain.season.state import Season, SeasonEvent

SIGN_IN_AHEAD = dt.timedelta(minutes=15)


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


def side_rules(like: Rulebook | None) -> Rulebook:
    """Of another season's rules, only the contracts, the penalties and the price of a dame."""
    return replace(DEFAULT_RULES, tariff=like.tariff, dame_cents=like.dame_cents) if like else DEFAULT_RULES


def at_own_time(form: RulesForm) -> RulesForm:
    """The deadline follows the start, unless it is given too. Without either there is none."""
    if form.sign_in_by is not None:
        return form
    if form.starts_at is None or form.starts_at.tzinfo:
        return replace(form, sign_in_by=NO_DEADLINE)
    start = dt.datetime.combine(dt.date.max, form.starts_at)
    return replace(form, sign_in_by=min((start - SIGN_IN_AHEAD).time(), form.starts_at))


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
