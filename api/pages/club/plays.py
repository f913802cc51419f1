"""Where a club's pages lead, by what it plays."""

from api.pages.core.page import ClubPage
from service.club.settings import get_club
from service.games.starting import ids_taken
from service.season.current import get_season_ids


def first_start(page: ClubPage) -> str | None:
    """The address that starts its first season or game. None once it has one."""
    club = get_club(page.access)
    if get_season_ids(page.access).any or any(ids_taken(page.access, game) for game in club.table_games):
        return None
    return f"{page.base}/new-season" if club.league_game else f"{page.base}/games/{club.table_games[0]}"
