"""Starting a season."""

import datetime as dt
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Self

from domain.core.facts import Event, Form, Part, Recorded
from domain.core.fields import about, check_bounds, within
from domain.core.glossary import OWN_RULES, NewId, SeasonName, Side, StartYear, Venue
from domain.core.messages import Message, SeasonTitle, say
from domain.core.refusals import Impossible, Malformed
from domain.season.calendar import FIRST_YEAR, LAST_YEAR, check_span, fourth_mondays
from domain.season.draw.tables import TableFixed
from domain.season.rules import DEFAULT_RULES, Rulebook, RulesForm, amended
from domain.season.side import Span, at_own_time, declare_side, is_side, side_rules
from domain.season.state import Day, Season, SeasonEvent

START_YEAR = within(FIRST_YEAR, LAST_YEAR)


class SeasonForm(Form, frozen=True):
    """Give either `start_year`, for the ten fourth Mondays, or `days`.

    `like` is a season whose rules and fixed tables it starts from. Left out, `side` is true for a season of one day
    that falls within a longer one. A side event takes only the contracts, the penalties and the price of a dame.
    """

    id: NewId
    start_year: Annotated[StartYear | None, START_YEAR] = None
    rules: Annotated[RulesForm, OWN_RULES] = RulesForm()
    days: Annotated[tuple[dt.date, ...] | None, about("The play days, in place of `start_year`.")] = None
    like: Annotated[str | None, about("The id of a season whose rules and fixed tables it starts from.")] = None
    name: SeasonName | None = None
    venue: Venue | None = None
    side: Side | None = None


class SeasonChangeForm(Form, frozen=True):
    """What is left out stays as it is. An empty `name` or `venue` takes it away."""

    name: SeasonName | None = None
    venue: Venue | None = None
    side: Side | None = None


class SeasonOpened(SeasonEvent, frozen=True):
    season: str
    start_year: int | None  # none if it has a calendar of its own, and does not run from September to August
    rules: Rulebook
    days: tuple[dt.date, ...]

    def opened_season(self) -> Season:
        days = {day: Day(number, day, changed_at=1) for number, day in enumerate(self.days, 1)}
        start_year = self.start_year or self.days[0].year
        return Season(self.season, start_year, self.rules, days, own_calendar=self.start_year is None)

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        """The season was made of it."""

    def changes(self, season: Season) -> Iterator[Part]:
        yield from ()

    def in_words(self) -> Message:
        return say("“{name}” is started.", name=SeasonTitle(self.season))


def open_season(form: SeasonForm, like: Season | None = None, others: Iterable[Span] = ()) -> list[Event]:
    """`others` are the spans of the club's seasons."""
    days = _first_calendar(form)
    if is_side(form.side, Span(days[0], days[-1]), others):
        rules, fixed = amended(side_rules(like.rules if like else None), at_own_time(form.rules)), []
    else:
        rules = amended(like.rules if like else DEFAULT_RULES, form.rules)
        fixed = list(like.fixed_tables.items()) if like else []
    opened = SeasonOpened(form.id, form.start_year, rules, days)
    return [opened, *declare_side(None, form.side), *(TableFixed(*one) for one in fixed)]


def _first_calendar(form: SeasonForm) -> tuple[dt.date, ...]:
    if form.days is None:
        if form.start_year is None:
            raise Malformed("invalid_field", "Give either “start_year” or “days”.", field="start_year")
        check_bounds(form)
        return fourth_mondays(form.start_year)
    if form.start_year is not None:
        raise Impossible("mixed_calendar", "Give either “start_year” or “days”.", field="days")
    if not form.days:
        raise Impossible("no_days", "A season needs at least one play day.", field="days")
    days = sorted(form.days)
    check_span(days[0], days[-1], "days", "days")
    for day, following in pairwise(days):
        if day == following:
            raise Impossible("day_twice", "{date} is named twice.", field="days", date=day)
    return tuple(days)
