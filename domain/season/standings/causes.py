"""What took one player's value from one moment to another.

Their earlier boompjes are turned into their later ones a step at a time: the rules, each merge and correction, each
day's play, and the cap. A cause is the difference that its step makes, so the causes add up under any way of counting.
"""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Literal, NamedTuple

from msgspec.structs import replace

from domain.season.boompje import Played
from domain.season.points import Points
from domain.season.rules import Rulebook
from domain.season.standings.counting import by_day, selection, value_of
from domain.season.standings.ranking import campaigns_of
from domain.season.state import Season

Step = Literal["rules", "guest", "merged", "unmerged", "corrected", "played", "left_out", "dropped", "returned"]
Key = tuple[int | None, int | None]


class Moment(NamedTuple):
    """A season as it was, counted up to a day."""

    season: Season
    through: date = date.max


class Cause(NamedTuple):
    step: Step
    value: Points  # the player's, after this step
    old: tuple[Played, ...] = ()  # the boompjes that it takes away
    new: tuple[Played, ...] = ()  # and those that it brings
    twin: int | None = None  # the other number in a merge


def causes(then: Moment, now: Moment, member: int) -> Iterator[Cause]:
    """The first is always `rules`, so that all the others can be told under the later rules."""
    rules = now.season.rules
    recounted = _under(then.season, rules)
    earlier, later = _campaign(recounted, member), _campaign(now.season, member)
    campaign = {key: one for key, one in earlier.items() if one.date <= then.through}
    was_guest, is_guest = member in then.season.guests, member in now.season.guests

    def counted() -> list[Played]:
        return selection(rules, sorted(campaign.values()))

    yield Cause("rules", 0 if was_guest else _value(rules, counted()))
    if was_guest != is_guest and campaign:
        yield Cause("guest", 0 if is_guest else _value(rules, counted()))
    if is_guest:
        return

    one_person = _numbers(now.season, member)
    for twin in sorted(one_person ^ _numbers(then.season, member)):
        taken = {
            key: replace(one, member=member)
            for key, one in _campaign(recounted, twin).items()
            if one.date <= then.through and key in later and key not in campaign
        }
        given = tuple(
            campaign.pop(key) for key in (campaign.keys() - later.keys()) & _campaign(now.season, twin).keys()
        )
        campaign |= taken
        if given or taken:
            step: Step = "merged" if twin in one_person else "unmerged"
            yield Cause(step, _value(rules, counted()), given, tuple(taken.values()), twin)

    target = {key: one for key, one in later.items() if one.date <= now.through}
    added = {key: one for key, one in target.items() if key not in campaign}
    fresh = [one for key, one in added.items() if key in earlier or not _was_entered(then, one)]
    left_out = [one for key, one in campaign.items() if key in later and key not in target]
    for key in campaign | target:
        old, new = campaign.get(key), target.get(key)
        if old != new and new not in fresh and old not in left_out:
            campaign.pop(key, None)
            campaign |= {key: new} if new else {}
            yield Cause("corrected", _value(rules, counted()), (old,) if old else (), (new,) if new else ())
    if left_out:
        campaign = {key: one for key, one in campaign.items() if key in target}
        yield Cause("left_out", _value(rules, counted()), old=tuple(left_out))

    pool = counted()
    for played in by_day(sorted(fresh)).values():
        pool = pool + played
        yield Cause("played", _value(rules, pool), new=tuple(played))

    final = selection(rules, sorted(target.values()))
    if returned := _without(final, pool):  # a late sheet can make a day worse than one that had been dropped
        pool = pool + returned
        yield Cause("returned", _value(rules, pool), new=tuple(returned))
    for played in by_day(_without(pool, final)).values():
        pool = _without(pool, played)
        yield Cause("dropped", _value(rules, pool), old=tuple(played))


def _campaign(season: Season, member: int) -> dict[Key, Played]:
    campaign = campaigns_of(season, {member}).get(member)
    return {(one.boompje, one.result): one for one in campaign.played} if campaign else {}


def _numbers(season: Season, member: int) -> set[int]:
    """All that are one person with this number, by the merges in force."""

    def remaining(number: int) -> int:
        return remaining(season.merges[number].into) if number in season.merges else number

    return {remaining(member), *(one for one in season.merges if remaining(one) == remaining(member))}


def _under(season: Season, rules: Rulebook) -> Season:
    if rules == season.rules:
        return season
    boompjes = {number: replace(one, rules=rules) for number, one in season.boompjes.items()}
    return replace(season, rules=rules, boompjes=boompjes)


def _was_entered(then: Moment, played: Played) -> bool:
    """Whether the sheet was in already, but void or under another name. Then only a correction can have brought it."""
    if played.boompje:
        sheet = then.season.boompjes.get(played.boompje)
        return sheet is not None and sheet.finish is not None and sheet.date <= then.through
    result = then.season.results.get(played.result or 0)
    return result is not None and result.date <= then.through


def _value(rules: Rulebook, counted: list[Played]) -> Points:
    return value_of(rules, counted) if counted else 0


def _without(boompjes: Iterable[Played], others: Iterable[Played]) -> list[Played]:
    return sorted(set(boompjes).difference(others))
