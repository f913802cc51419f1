"""The season that a club's home leads to, and those that the board has put away."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from domain.club import parts, seasons
from domain.club.context import Context
from domain.club.state import Club
from domain.core.facts import Event
from domain.core.refusals import NotFound
from domain.core.staleness import rests_on
from domain.season.state import Season
from projections.season.seasons import CurrentSeason, SeasonList
from service.core.access import Access, ClubAccess
from service.core.rights import Right, needs
from service.season.outlines import outlines, outlines_of
from service.season.seasons import list_seasons
from service.topics.season import SEASON


class SeasonIds(NamedTuple):
    in_use: list[str]
    any_put_away: bool

    @property
    def any(self) -> bool:
        return bool(self.in_use) or self.any_put_away


@needs(Right.RESULTS)
def get_season_ids(access: ClubAccess) -> SeasonIds:
    return SeasonIds(seasons.seasons_in_use(access.state), bool(access.state.seasons_put_away))


@needs(Right.RESULTS)
def get_current_season(access: Access[Club]) -> CurrentSeason:
    """Read which season is the current one: the board's choice, or else the nearest to today.

    It is a side event only in a club that has nothing else.
    """
    if len(in_use := seasons.seasons_in_use(access.state)) == 1:
        return CurrentSeason(in_use[0], access.state.chosen_season == in_use[0], in_use[0], access.position)
    eligible = _eligible(access)
    chosen = access.state.chosen_season if access.state.chosen_season in eligible else None
    by_date = seasons.season_by_date(eligible, access.today())
    return CurrentSeason(chosen or by_date, chosen is not None, by_date, access.position)


@needs(Right.BOARD)
def choose_season(access: Access[Club], body: seasons.CurrentSeasonForm) -> CurrentSeason:
    """Choose the current season, or leave that to the date."""
    done = access.write(
        rests_on(parts.SEASONS), lambda club, _: seasons.choose_season(club, body, _eligible(access.latest()))
    )
    return get_current_season(done.after)


@needs(Right.BOARD)
def put_season_away(access: Access[Club], body: seasons.PutAwayForm) -> SeasonList:
    """Put away a season that was made by mistake.

    It is never the current season, and leaves the club's home and the honours. Its log and its addresses stay.
    """

    def decide(club: Club, context: Context) -> Sequence[Event]:
        exists = body.season in club.stream_ids(SEASON.name)
        used = exists and access.other_stream(SEASON, body.season).state.has_entries
        return seasons.put_away(club, context, body, used)

    return list_seasons(access.write(rests_on(parts.SEASONS), decide).after)


@needs(Right.BOARD)
def bring_season_back(access: Access[Club], season: str) -> SeasonList:
    """Bring back a season that was put away."""
    return list_seasons(access.write(rests_on(parts.SEASONS), lambda club, _: seasons.bring_back(club, season)).after)


@needs(Right.RESULTS)
def current_season(access: Access[Club]) -> str:
    if slug := get_current_season(access).season:
        return slug
    raise NotFound("no_current_season", "The club has no season yet.")


def running_seasons(access: Access[Club]) -> list[Access[Season]]:
    """The current season and those with days still to come, unless they are finished."""
    today, current = access.today(), get_current_season(access).season
    return [
        access.other_stream(SEASON, one.id)
        for one in outlines(access)
        if not one.finished and (one.id == current or any(day >= today for day in one.days))
    ]


def _eligible(access: Access[Club]) -> dict[str, tuple[dt.date, ...]]:
    """The play days of each season that can be the current one."""
    in_use = outlines_of(access, seasons.seasons_in_use(access.state))
    return {one.id: one.days for one in [one for one in in_use if not one.side] or in_use}
