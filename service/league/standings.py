import datetime as dt

from domain.club.members import find_member
from domain.league.bases.days import bulletins
from domain.league.commands import days
from domain.league.events.days import BulletinPublished
from domain.league.points import Points
from domain.refusals import NotFound
from projections.league.audit import period_of
from projections.league.days import DayView, day_view
from projections.league.players import PlayerView, player_view
from projections.league.race import values_by_day
from projections.league.report import SeasonReport
from projections.league.standings import (
    BulletinList,
    BulletinView,
    StandingsView,
    bulletin_summary,
    bulletin_view,
    standings_view,
)
from service.league.seasons import SeasonAccess
from service.rights import Right, needs


@needs(Right.RESULTS)
def get_standings(
    access: SeasonAccess, *, since: dt.date | None = None, through: dt.date | None = None
) -> StandingsView:
    """Read the standings. Guests are listed apart, and a tiebreak changes `final_place` but not `rank`.

    With `since` it ranks a period, such as a day or a month, which has no cap and no minimum.
    """
    period_of(since, through)
    return standings_view(access.state, through, access.position, access.stream.hash, access.localizer, since)


@needs(Right.RESULTS)
def get_race(access: SeasonAccess) -> dict[int, list[Points]]:
    return values_by_day(access.state)


@needs(Right.RESULTS)
def get_report(access: SeasonAccess, through: dt.date | None) -> SeasonReport:
    return SeasonReport(access.state, through, access.position, access.stream.hash, access.localizer)


@needs(Right.RESULTS)
def get_player(access: SeasonAccess, member: int, *, through: dt.date | None = None) -> PlayerView:
    """Read one member's season: each boompje, whether it counted, and their contracts made and lost."""
    find_member(access.club.state, member)
    standing = next((row for row in get_standings(access, through=through).standings if row.member == member), None)
    return player_view(access.state, member, standing, through or dt.date.max, access.position, access.localizer)


@needs(Right.RESULTS)
def list_bulletins(access: SeasonAccess) -> BulletinList:
    """List the published standings."""
    return BulletinList([bulletin_summary(record) for record in access.state.bulletins], access.position)


@needs(Right.RESULTS)
def get_bulletin(access: SeasonAccess, bulletin: int) -> BulletinView:
    """Read standings as they were published, whatever was corrected later."""
    if not 1 <= bulletin <= len(access.state.bulletins):
        raise NotFound("not_found", "There is no bulletin {bulletin}.", bulletin=bulletin)
    return bulletin_view(access.state, bulletin, access.position, access.localizer)


@needs(Right.RESULTS)
def get_day_of_bulletin(access: SeasonAccess, bulletin: int) -> DayView | None:
    """The day that this is the latest bulletin of."""
    day = next((day for day in access.state.days.values() if day.bulletin == bulletin), None)
    return day_view(access.state, day, access.position, access.localizer) if day else None


@needs(Right.BOARD)
def publish_bulletin(access: SeasonAccess, body: days.BulletinForm) -> BulletinView:
    """Publish the standings again, after a late sheet or a correction."""
    done = access.write(bulletins, lambda season, context: days.publish_bulletin(season, context, body))
    return get_bulletin(done.after, done.event(BulletinPublished).bulletin)
