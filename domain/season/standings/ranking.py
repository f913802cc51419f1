"""The standings: all players' campaigns, counted and put in order."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from itertools import groupby
from operator import itemgetter, neg

from msgspec import Struct

from domain.season.boompje import Boompje, Played
from domain.season.points import Points, in_whole_units
from domain.season.standings.counting import Campaign
from domain.season.state import Result, Season

Campaigns = Mapping[int, Campaign]


def campaigns(season: Season, through: date = date.max) -> Campaigns:
    whole = campaigns_of(season, season.seated.keys() | {result.member for result in season.results.values()})
    return _until(whole, through)


def _until(whole: Campaigns, through: date) -> Campaigns:
    if through == date.max:
        return whole
    return {member: campaign.until(through) for member, campaign in whole.items() if campaign.played[0].date <= through}


def campaigns_of(season: Season, members: Collection[int]) -> Campaigns:
    """Scores only these members' tables. Who has finished none is left out."""
    by_member: dict[int, list[Played]] = defaultdict(list)
    for member in members:
        for number in season.seated.get(member, ()):
            if played := season.boompjes[number].played.get(member):
                by_member[member].append(played)
    for result in season.results.values():
        if result.member in members and not result.void:
            by_member[result.member].append(_played(season, result))
    return {member: Campaign(season.rules, member in season.guests, sorted(own)) for member, own in by_member.items()}


def dames_caught(season: Season, through: date = date.max) -> Counter[int]:
    """Past the cap too, but not in the tiebreak."""
    play: list[Boompje | Result] = [*season.boompjes.values(), *season.results.values()]
    return _caught(one for one in play if one.date <= through)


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
    return ranked(season, campaigns(season, through), dames_caught(season, through))


class Reranking:
    """The standings of one state of a season after another. Only players whose tables changed are counted again."""

    def __init__(self, season: Season, through: date) -> None:
        self._season, self._through = season, through
        self._by_member = campaigns(season, through)
        self._rows = ranked(season, self._by_member, dames_caught(season, through))

    def of(self, season: Season) -> list[Standing]:
        before, self._season, through = self._season, season, self._through
        if (before.rules, before.results, before.guests) != (season.rules, season.results, season.guests):
            self._by_member = campaigns(season, through)
        elif members := _at_other_tables(before, season) | _at_other_tables(season, before):
            others = {member: one for member, one in self._by_member.items() if member not in members}
            self._by_member = {**others, **_until(campaigns_of(season, members), through)}
        else:
            return self._rows
        self._rows = ranked(season, self._by_member, dames_caught(season, through))
        return self._rows


def _at_other_tables(season: Season, other: Season) -> set[int]:
    """States share the boompjes that did not change."""
    changed = (one for number, one in season.boompjes.items() if other.boompjes.get(number) is not one)
    return {member for one in changed for member in one.players}


def ranked(season: Season, by_member: Campaigns, caught: Counter[int]) -> list[Standing]:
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
