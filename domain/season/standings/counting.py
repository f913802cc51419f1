"""Which of one player's boompjes count, and what they are worth. A campaign is in order of play."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from domain.season.boompje import Played
from domain.season.points import Points, add_up, simplest
from domain.season.rules import Rulebook


class Campaign(Struct, frozen=True, dict=True, eq=False, weakref=True):
    """One player's finished boompjes of a season. It is immutable, so what they are worth is worked out once."""

    rules: Rulebook
    is_guest: bool
    played: list[Played]

    @cached_property
    def counted(self) -> list[Played]:
        return [] if self.is_guest else selection(self.rules, self.played)

    @cached_property
    def dropped(self) -> list[Played]:
        if self.counted == self.played[: len(self.counted)]:  # the usual case, and much the quickest
            return self.played[len(self.counted) :]
        return sorted(set(self.played).difference(self.counted))

    @cached_property
    def points(self) -> Points:
        return points_of(self.counted)

    @cached_property
    def value(self) -> Points:
        return value_of(self.rules, self.counted)

    @cached_property
    def progress(self) -> dict[date, Points]:
        """The player's value in the standings after each day that they played."""
        counted: list[Played] = []
        values = {}
        for day, played in by_day(self.played).items():
            counted = selection(self.rules, counted + played)  # what was dropped never comes back
            values[day] = value_of(self.rules, counted)
        return values

    def until(self, day: date) -> "Campaign":
        if self.played[-1].date <= day:
            return self
        return replace(self, played=[one for one in self.played if one.date <= day])


def selection(rules: Rulebook, campaign: list[Played]) -> list[Played]:
    """The first or the best `cap` boompjes or days, or all of them."""
    if rules.counting == "all" or len(campaign) <= rules.cap:
        return campaign
    if rules.counting == "first" and rules.count_by == "boompje":
        return campaign[: rules.cap]
    units = list(by_day(campaign).values()) if rules.count_by == "day" else [[played] for played in campaign]
    if rules.counting == "best":
        # The sort is stable, also in reverse, so among equals the earlier counts.
        units.sort(key=lambda unit: value_of(rules, unit), reverse=True)
    return sorted(played for unit in units[: rules.cap] for played in unit)


def value_of(rules: Rulebook, boompjes: Sequence[Played]) -> Points:
    """What the standings go by."""
    if rules.rank_by == "score":
        return score_of(boompjes)
    points = points_of(boompjes)
    return simplest(Fraction(points, len(boompjes))) if rules.rank_by == "average" else points


def points_of(boompjes: Sequence[Played]) -> Points:
    return add_up([played.points for played in boompjes])


def score_of(boompjes: Sequence[Played]) -> int:
    return sum([played.score for played in boompjes])


def by_day(campaign: Sequence[Played]) -> dict[date, list[Played]]:
    return {day: list(played) for day, played in groupby(campaign, attrgetter("date"))}


def for_a_period(rules: Rulebook) -> Rulebook:
    """A day's or a month's ranking has no cap and no minimum."""
    return replace(rules, counting="all", minimum=0)
