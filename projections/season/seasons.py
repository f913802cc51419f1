from collections.abc import Container

from domain.club.state import Club
from domain.core.glossary import Position, SeasonName, Side, Venue
from projections.core.localizer import Localizer
from projections.core.views import View


class SeasonSummary(View, frozen=True):
    """`chosen`: the board made it the current season. `put_away`: it was made by mistake, and the pages hide it."""

    id: str
    chosen: bool = False
    put_away: bool = False
    name: SeasonName | None = None
    venue: Venue | None = None
    side: Side = False


class SeasonList(View, frozen=True):
    seasons: list[SeasonSummary]
    position: Position


class CurrentSeason(View, frozen=True):
    """`season` is the one that the board chose, or else `by_date`. Both are null in a club without a season."""

    season: str | None
    chosen: bool
    by_date: str | None
    position: Position


def season_list(club: Club, position: int, sides: Container[str], localizer: Localizer) -> SeasonList:
    summaries = [
        SeasonSummary(
            slug,
            slug == club.chosen_season,
            slug in club.seasons_put_away,
            localizer.season_name(slug),
            localizer.venue(slug),
            slug in sides,
        )
        for slug in club.stream_ids("seasons")
    ]
    return SeasonList(summaries, position)
