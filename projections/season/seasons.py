from domain.club.state import Club
from domain.core.glossary import Position
from projections.core.views import View


class SeasonSummary(View, frozen=True):
    """`chosen`: the board made it the current season. `put_away`: it was made by mistake, and the pages hide it."""

    id: str
    chosen: bool = False
    put_away: bool = False


class SeasonList(View, frozen=True):
    seasons: list[SeasonSummary]
    position: Position


class CurrentSeason(View, frozen=True):
    """`season` is the one that the board chose, or else `by_date`. Both are null in a club without a season."""

    season: str | None
    chosen: bool
    by_date: str | None
    position: Position


def season_list(club: Club, position: int) -> SeasonList:
    summaries = [
        SeasonSummary(slug, slug == club.chosen_season, slug in club.seasons_put_away)
        for slug in club.stream_ids("seasons")
    ]
    return SeasonList(summaries, position)
