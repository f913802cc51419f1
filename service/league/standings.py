import datetime as dt

from domain.club.members import find_member
from domain.league.commands import days
from domain.league.events.days import BulletinPublished
from domain.refusals import NotFound
from projections.league.players import PlayerView, player_view
from projections.league.standings import (
    BulletinList,
    BulletinView,
    StandingsView,
    bulletin_summary,
    bulletin_view,
    standings_view,
)
from service.league.seasons import SeasonVisit
from service.rights import Right, needs


@needs(Right.RESULTS)
def get_standings(visit: SeasonVisit, *, through: dt.date | None = None) -> StandingsView:
    """Read the standings. Guests are listed apart, and a tiebreak does not change `rank`."""
    return standings_view(visit.state, through, visit.position, visit.stream.hash, visit.voice)


@needs(Right.RESULTS)
def get_player(visit: SeasonVisit, member: int, *, through: dt.date | None = None) -> PlayerView:
    """Read one member's season: each boompje, whether it counted, and their contracts made and lost."""
    find_member(visit.club.state, member)
    standing = next((row for row in get_standings(visit, through=through).standings if row.member == member), None)
    return player_view(visit.state, member, standing, through or dt.date.max, visit.position, visit.voice)


@needs(Right.RESULTS)
def list_bulletins(visit: SeasonVisit) -> BulletinList:
    """List the published standings."""
    return BulletinList([bulletin_summary(record) for record in visit.state.bulletins], visit.position)


@needs(Right.RESULTS)
def get_bulletin(visit: SeasonVisit, bulletin: int) -> BulletinView:
    """Read standings as they were published, whatever was corrected later."""
    if not 1 <= bulletin <= len(visit.state.bulletins):
        raise NotFound("not_found", "There is no bulletin {bulletin}.", bulletin=bulletin)
    return bulletin_view(visit.state, bulletin, visit.position, visit.voice)


@needs(Right.BOARD)
def publish_bulletin(visit: SeasonVisit, body: days.BulletinForm) -> BulletinView:
    """Publish the standings again, after a late sheet or a correction."""
    done = visit.write(lambda season, _: days.publish_bulletin(season, body))
    return get_bulletin(done.after, done.event(BulletinPublished).bulletin)
