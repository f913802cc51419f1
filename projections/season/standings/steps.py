"""One step back through the play days: the days beside it, and where its bulletin differs from today's count."""

import datetime as dt
from typing import NamedTuple

from domain.season.bulletins import bulletin_rows
from domain.season.state import Season
from projections.core.changes import MemberChange, member_changes
from projections.core.localizer import Localizer
from projections.season.standings.movement import RankAndValue, ranks_and_values


class PlayDay(NamedTuple):
    date: dt.date
    bulletin: int | None


class DayStep(NamedTuple):
    day: PlayDay
    earlier: PlayDay | None
    later: PlayDay | None
    differences: list[MemberChange[RankAndValue]]  # from the bulletin to today's count


def day_step(season: Season, through: dt.date, bulletin: int | None, localizer: Localizer) -> DayStep:
    """Without `bulletin`, it is at the last day played by then, with that day's latest bulletin."""
    played = sorted(season.days_played())
    days = [PlayDay(date, season.days[date].bulletin if date in season.days else None) for date in played]
    day = PlayDay(through, bulletin)
    if bulletin is None:
        day = next((one for one in reversed(days) if one.date <= through), day)
    differences = []
    if day.bulletin:
        published, today = season.bulletin(day.bulletin).data.rows, bulletin_rows(season, day.date)
        differences = member_changes(ranks_and_values(published), ranks_and_values(today), localizer)
    earlier = next((one for one in reversed(days) if one.date < day.date), None)
    return DayStep(day, earlier, next((one for one in days if one.date > day.date), None), differences)
