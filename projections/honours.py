import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from domain.club.honours import PastChampionAdded, season_name
from domain.club.state import Club
from domain.core.facts import Recorded
from domain.core.glossary import Name, Position, StartYear
from domain.season.bulletins import BulletinPublished, SealedName
from domain.season.state import Season
from domain.season.title import SeasonFinished
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.bulletins import NamesThen, Renamed, sealed_names
from projections.season.title import Honour, Winners, winners


class PastChampion(View, frozen=True):
    """`name` is null once it is erased."""

    entry: int
    season: str
    start_year: StartYear
    name: Name | None


class PastChampionList(View, frozen=True):
    """Latest first."""

    past_champions: list[PastChampion]
    position: Position


class DatedHonour(Honour, frozen=True):
    """`renamed` are the winners who had another name on the season's last bulletin."""

    first_date: dt.date
    renamed: list[Renamed]


class WholeRollOfHonour(View, frozen=True):
    """The seasons that have been decided, and the past champions that the board added. Both are latest first."""

    honours: list[DatedHonour]
    position: Position
    past_champions: list[PastChampion]


class DecidedSeason(NamedTuple):
    """All that the roll of honour needs of a season."""

    winners: Winners
    first_date: dt.date
    declared_at: dt.datetime  # by its last bulletin, or else its finish
    names_then: list[SealedName]
    numbers_then: dict[int, int]  # by winner


def decided_season(season: Season, log: Sequence[Recorded[object]]) -> DecidedSeason | None:
    if (won := winners(season)) is None:
        return None
    finished = (record for record in log if isinstance(record.data, SeasonFinished))
    declared: Recorded[object] = season.bulletins[-1] if season.bulletins else next(finished)
    members = (*won.champions, *won.vice_champions, *won.damesvangers)
    numbers = {member: _number_then(season, declared, member) for member in members}
    names = [one for one in sealed_names(declared) if one.member in numbers.values()]
    return DecidedSeason(won, min(season.days, default=season.first_date), declared.recorded_at, names, numbers)


def dated_honour(season: DecidedSeason, club_log: Sequence[Recorded[object]], localizer: Localizer) -> DatedHonour:
    then = NamesThen.sealed(season.declared_at, season.names_then, club_log).names
    names = {member: then[number] for member, number in season.numbers_then.items() if number in then}
    renamed = NamesThen(names, []).renamed(season.numbers_then, localizer)
    return DatedHonour(**asdict(season.winners.named(localizer)), first_date=season.first_date, renamed=renamed)


def _number_then(season: Season, declared: Recorded[object], member: int) -> int:
    """Of the numbers that were merged into this one since, the one that stood highest."""
    merged = {
        number for number, one in season.merges.items() if one.into == member and one.position > declared.position
    }
    rows = declared.data.rows if isinstance(declared.data, BulletinPublished) else ()
    return next((row.member for row in rows if row.member == member or row.member in merged), member)


def past_champions(club: Club, localizer: Localizer) -> list[PastChampion]:
    latest_first = sorted(club.past_champions.values(), key=lambda one: -one.start_year)
    return [past_champion(one, localizer) for one in latest_first]


def past_champion(added: PastChampionAdded, localizer: Localizer) -> PastChampion:
    return PastChampion(added.entry, season_name(added.start_year), added.start_year, localizer.club_text(added.name))
