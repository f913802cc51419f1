"""The standings: all players' careers, counted and put in order."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from domain.league.boompje import Played
from domain.league.counting import points_of, selection, value_of
from domain.league.points import Points
from domain.league.season import Result, Season

Careers = dict[int, list[Played]]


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
    by_member: Careers = defaultdict(list)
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
    return {member: career for member, career in by_member.items() if career}


def counting(season: Season, member: int, career: list[Played]) -> list[Played]:
    return [] if member in season.guests else selection(season.rules, career)


def not_counting(season: Season, member: int, career: list[Played]) -> list[Played]:
    counted = counting(season, member, career)
    if counted == career[: len(counted)]:  # the usual case, and much the quickest
        return career[len(counted) :]
    return sorted(set(career).difference(counted))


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
    rules, rows = season.rules, []
    for member, career in by_member.items():
        if counted := counting(season, member, career):
            points, played = points_of(counted), len(career)
            value = points if rules.rank_by == "points" else value_of(rules, counted)
            qualified = played >= rules.minimum
            rows.append(Standing(0, member, points, played, len(counted), caught[member], value, qualified))
    rows.sort(key=lambda row: (row.qualified, row.value, -row.member), reverse=True)
    ordered: list[Standing] = []
    for _, level in groupby(rows, attrgetter("qualified", "value")):
        rank = len(ordered) + 1
        ordered += [Standing(rank, *row[1:]) for row in level]
    return ordered


def _played(season: Season, result: Result) -> Played:
    worth = season.rules.place_points
    place = worth.index(result.points) + 1 if result.points in worth else None
    return Played(result.date, result.round, result.member, result.points, place, 0, result.dames, None, result.number)
