"""Which of one player's boompjes count, and what they are worth. A career is in order of play."""

from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from domain.league.boompje import Played
from domain.league.points import Points, add_up, simplest
from domain.league.rules import Rulebook

Career = tuple[Played, ...]

CACHED_CAREERS = 4096
"""A boompje changes four or five careers. What was worked out for all the others still holds."""


class Tally(NamedTuple):
    counted: Career
    dropped: Career
    points: Points
    value: Points


@lru_cache(maxsize=CACHED_CAREERS)
def tally(rules: Rulebook, career: Career) -> Tally:
    counted = selection(rules, career)
    dropped = tuple(sorted(set(career).difference(counted))) if len(counted) < len(career) else ()
    return Tally(counted, dropped, points_of(counted), value_of(rules, counted))


def selection(rules: Rulebook, career: Career) -> Career:
    """The first or the best `cap` boompjes or days, or all of them."""
    if rules.counting == "all" or len(career) <= rules.cap:
        return career
    if rules.counting == "first" and rules.count_by == "boompje":
        return career[: rules.cap]
    units = list(by_day(career).values()) if rules.count_by == "day" else [[played] for played in career]
    if rules.counting == "best":
        # The sort is stable, also in reverse, so among equals the earlier counts.
        units.sort(key=lambda unit: value_of(rules, unit), reverse=True)
    return tuple(sorted(played for unit in units[: rules.cap] for played in unit))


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


def by_day(career: Sequence[Played]) -> dict[date, list[Played]]:
    return {day: list(played) for day, played in groupby(career, attrgetter("date"))}


@lru_cache(maxsize=CACHED_CAREERS)
def progress(rules: Rulebook, career: Career) -> Mapping[date, Points]:
    """The player's value in the standings after each day that they played."""
    counted: Career = ()
    values = {}
    for day, played in by_day(career).items():
        counted = selection(rules, (*counted, *played))  # what was dropped never comes back
        values[day] = value_of(rules, counted)
    return values


def for_a_period(rules: Rulebook) -> Rulebook:
    """A day's or a month's ranking has no cap and no minimum."""
    return replace(rules, counting="all", minimum=0)
