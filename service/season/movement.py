"""Why a rank moved. An end that is a bulletin is read from the season as it was then."""

import datetime as dt

from domain.club.members import find_member
from domain.core.refusals import Impossible
from projections.season.standings.movement import Movements, RankMovement, Snapshot
from projections.season.standings.steps import DayStep, day_step
from projections.season.standings.table import arrows_from, earlier_bulletin
from service.core.rights import Right, needs
from service.season.seasons import SeasonAccess


@needs(Right.RESULTS)
def get_movement(
    access: SeasonAccess,
    member: int,
    *,
    bulletin: int | None = None,
    until_bulletin: int | None = None,
    through: dt.date | None = None,
) -> RankMovement:
    """Read why a member's rank moved: what they played, what was corrected or dropped, and who passed whom.

    The causes add up exactly to the difference in value. Without `bulletin`, it explains the member's arrow.
    """
    find_member(access.club.state, member)
    return get_movements(access, bulletin, until_bulletin, through).of(member)


@needs(Right.RESULTS)
def get_movements(
    access: SeasonAccess, bulletin: int | None = None, until_bulletin: int | None = None, through: dt.date | None = None
) -> Movements:
    """As `get_movement`, for many members at the price of one replay."""
    if until_bulletin is None:
        now = Snapshot.counted(access.state, through or dt.date.max)
        usual = arrows_from(access.state, through or dt.date.max)
    elif through:
        raise Impossible("invalid_period", "End at a bulletin or at a day, not at both.", field="through")
    else:
        now = _published(access, until_bulletin, "until_bulletin")
        usual = earlier_bulletin(now.moment.season, now.moment.through)
    start = usual if bulletin is None else bulletin
    then = Snapshot.counted(now.moment.season, dt.date.min) if start is None else _published(access, start, "bulletin")
    if start and until_bulletin and until_bulletin < start:
        raise Impossible(
            "invalid_period",
            "Bulletin {until} was published before bulletin {bulletin}.",
            field="until_bulletin",
            until=until_bulletin,
            bulletin=start,
        )
    return Movements(then, now, access.position, access.localizer)


@needs(Right.RESULTS)
def get_day_step(access: SeasonAccess, through: dt.date, bulletin: int | None = None) -> DayStep:
    return day_step(access.state, through, bulletin, access.localizer)


def _published(access: SeasonAccess, bulletin: int, field: str) -> Snapshot:
    return Snapshot.published(access.stream.as_of(access.state.bulletin(bulletin, field).position).state, bulletin)
