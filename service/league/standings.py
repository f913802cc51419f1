import datetime as dt

from domain.club.members import find_member
from domain.season.points import Points
from projections.league.audit import period_of
from projections.league.players import PlayerView, player_view
from projections.league.race import values_by_day
from projections.league.report import SeasonReport
from projections.league.standings import StandingsView, standings_view
from service.core.rights import Right, needs
from service.season.seasons import SeasonAccess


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
