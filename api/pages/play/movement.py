"""The arrows beside the standings."""

from api.pages.play.scope import SeasonPage
from projections.league.standings import StandingsView
from service.league import standings


def movement_shown(page: SeasonPage, view: StandingsView) -> dict[int, int | None]:
    """Places gained. Between play days nobody moves, so the last bulletin's arrows stay up until play goes on."""
    bulletins = standings.list_bulletins(page.access).bulletins
    latest = max(bulletins, key=lambda one: (one.through, one.bulletin), default=None)
    if latest is None:
        return {}
    published = standings.get_bulletin(page.access, latest.bulletin).standings
    then, now = ([(row.member, row.value_exact) for row in rows] for rows in (published, view.standings))
    rows = published if then == now else view.standings
    return {row.member: row.movement for row in rows} if any(row.movement is not None for row in rows) else {}
