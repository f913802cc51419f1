"""The standings: all players' careers, counted and put in order."""

from collections import Counter
from datetime import date
from itertools import groupby
from operator import itemgetter, neg

from msgspec import Struct

from domain.league.careers import Careers, careers, dames_caught
from domain.season.points import Points, in_whole_units
from domain.season.state import Season


class Standing(Struct, frozen=True, gc=False):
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


def standings(season: Season, through: date = date.max) -> list[Standing]:
    return ranked(season, careers(season, through), dames_caught(season, through))


def ranked(season: Season, by_member: Careers, caught: Counter[int]) -> list[Standing]:
    """Equal values share a rank. Guests are left out."""
    members = [member for member in by_member if member not in season.guests]
    values = in_whole_units([by_member[member].value for member in members])
    too_few = [len(by_member[member].played) < season.rules.minimum for member in members]
    rows: list[Standing] = []
    for (below, _), level in groupby(sorted(zip(too_few, map(neg, values), members, strict=True)), itemgetter(0, 1)):
        rank = len(rows) + 1
        for _, _, member in level:
            one = by_member[member]
            rows.append(
                Standing(
                    rank, member, one.points, len(one.played), len(one.counted), caught[member], one.value, not below
                )
            )
    return rows
