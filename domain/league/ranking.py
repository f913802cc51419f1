"""The standings: all players' careers, counted and put in order."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from domain.league.boompje import Played
from domain.league.counting import Career, tally
from domain.league.points import Points, in_whole_units
from domain.league.season import Result, Season

Careers = dict[int, Career]


class Standing(NamedTuple):
    rank: int  # those who have not played the minimum follow all others
    member: int
    points: Points
    played: int
    counted: int
    dames: int
    value: Points  # what it is ranked by
    qualified: bool  # has played the minimum

    @property
    def official_rank(self) -> int | None:
        return self.rank if self.qualified else None


def careers(season: Season, through: date = date.max, only: Collection[int] | None = None) -> Careers:
    """The finished boompjes of each player, or of `only` some, in order of play."""
    by_member: dict[int, list[Played]] = defaultdict(list)
    if only is None:
        for boompje in season.boompjes.values():
            for member, seat in boompje.played.items():
                by_member[member].append(seat)
    for member in only or ():
        tables = (season.boompjes[number] for number in season.seated.get(member, ()))
        by_member[member] = [played for table in tables if (played := table.played.get(member))]
    for result in season.results.values():
        if not result.void and (only is None or result.member in only):
            by_member[result.member].append(_played(season, result))
    for career in by_member.values():
        career.sort()
        while career and career[-1].date > through:
            career.pop()
    return {member: tuple(career) for member, career in by_member.items() if career}


def counting(season: Season, member: int, career: Career) -> Career:
    return () if member in season.guests else tally(season.rules, career).counted


def not_counting(season: Season, member: int, career: Career) -> Career:
    return career if member in season.guests else tally(season.rules, career).dropped


def dames_caught(season: Season, through: date = date.max) -> Counter[int]:
    """Past the cap too, but not in the tiebreak."""
    caught: dict[int, int] = defaultdict(int)
    for boompje in season.league_boompjes(through):
        for member, dames in boompje.catchers:
            caught[member] += dames
    for result in season.results.values():
        if result.date <= through and not result.void:
            caught[result.member] += result.dames
    return Counter(caught)


def standings(season: Season, through: date = date.max) -> list[Standing]:
    return ranked(season, careers(season, through), dames_caught(season, through))


def ranked(season: Season, by_member: Careers, caught: Counter[int]) -> list[Standing]:
    """Equal values share a rank. Guests are left out."""
    rules = season.rules
    tallies = {member: tally(rules, career) for member, career in by_member.items() if member not in season.guests}
    values = in_whole_units([one.value for one in tallies.values()])
    order = sorted(
        (len(by_member[member]) < rules.minimum, -value, member) for member, value in zip(tallies, values, strict=True)
    )
    rows: list[Standing] = []
    for (too_few, _), level in groupby(order, itemgetter(0, 1)):
        rank = len(rows) + 1
        for _, _, member in level:
            counted, _, points, value = tallies[member]
            played = len(by_member[member])
            rows.append(Standing(rank, member, points, played, len(counted), caught[member], value, not too_few))
    return rows


def _played(season: Season, result: Result) -> Played:
    worth = season.rules.place_points
    place = worth.index(result.points) + 1 if result.points in worth else None
    return Played(result.date, result.round, result.member, result.points, place, 0, result.dames, None, result.number)
