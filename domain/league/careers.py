"""Each player's career and dames in a season.

An event replaces only the boompjes that it touches. So what was worked out for an earlier state of the season holds
for all but the players at those tables.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import NamedTuple

from domain.league.boompje import Boompje, Played
from domain.league.counting import Career
from domain.league.rules import Rulebook
from domain.league.season import Result, Season

Careers = Mapping[int, Career]


class _WorkedOut(NamedTuple):
    """The last two follow from the first four."""

    rules: Rulebook
    guests: frozenset[int]
    boompjes: Mapping[int, Boompje]
    results: Mapping[int, Result]
    careers: Careers
    caught: Counter[int]


def careers(season: Season, through: date = date.max) -> Careers:
    """For the whole season, it gives the same object until a boompje, a result, the guests or the rules change."""
    whole = _worked_out(season).careers
    if through == date.max:
        return whole
    return {member: career.until(through) for member, career in whole.items() if career.played[0].date <= through}


def careers_of(season: Season, members: Collection[int]) -> Careers:
    """Scores only these members' tables. Who has finished none is left out."""
    by_member: dict[int, list[Played]] = defaultdict(list)
    for member in members:
        for number in season.seated.get(member, ()):
            if played := season.boompjes[number].played.get(member):
                by_member[member].append(played)
    for result in season.results.values():
        if result.member in members and not result.void:
            by_member[result.member].append(_played(season, result))
    return {member: Career(season.rules, member in season.guests, sorted(own)) for member, own in by_member.items()}


def dames_caught(season: Season, through: date = date.max) -> Counter[int]:
    """Past the cap too, but not in the tiebreak."""
    caught = _worked_out(season).caught.copy()
    if through < date.max:
        play: list[Boompje | Result] = [*season.boompjes.values(), *season.results.values()]
        caught.subtract(_caught([one for one in play if one.date > through]))
    return caught


def _worked_out(season: Season) -> _WorkedOut:
    last = season.memo.careers
    if not (isinstance(last, _WorkedOut) and last.rules is season.rules):
        last = _WorkedOut(season.rules, season.guests, {}, {}, {}, Counter())
    if (last.boompjes, last.results, last.guests) == (season.boompjes, season.results, season.guests):
        return last
    gone, come = _play_only_in(last, season), _play_only_in(season, last)
    members = {member for one in (*gone, *come) for member in _players(one)} | (last.guests ^ season.guests)
    unchanged = {member: career for member, career in last.careers.items() if member not in members}
    caught = last.caught.copy()
    caught.subtract(_caught(gone))
    caught.update(_caught(come))
    now = _WorkedOut(
        season.rules,
        season.guests,
        dict(season.boompjes),
        dict(season.results),
        {**unchanged, **careers_of(season, members)},
        caught,
    )
    season.memo.careers = now
    return now


def _play_only_in(state: Season | _WorkedOut, other: Season | _WorkedOut) -> list[Boompje | Result]:
    boompjes, results = other.boompjes, other.results
    return [
        *[one for number, one in state.boompjes.items() if boompjes.get(number) is not one],
        *[one for number, one in state.results.items() if results.get(number) is not one],
    ]


def _players(one: Boompje | Result) -> tuple[int, ...]:
    return one.players if isinstance(one, Boompje) else (one.member,)


def _caught(play: Iterable[Boompje | Result]) -> Counter[int]:
    caught: dict[int, int] = defaultdict(int)
    for one in play:
        if one.void:
            continue
        if isinstance(one, Result):
            caught[one.member] += one.dames
        elif not one.tiebreak:
            for member, dames in one.catchers:
                caught[member] += dames
    return Counter(caught)


def _played(season: Season, result: Result) -> Played:
    worth = season.rules.place_points
    place = worth.index(result.points) + 1 if result.points in worth else None
    return Played(result.date, result.round, result.member, result.points, place, 0, result.dames, None, result.number)
