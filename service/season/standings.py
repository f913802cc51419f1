"""The standings, one member's season, and whether the results have changed."""

import datetime as dt
from collections.abc import Callable
from typing import Any

from domain.club.erasing import MemberErased
from domain.club.members import MemberRenamed, find_member
from domain.club.settings import ClubChanged
from domain.kas.entries import MoneyEvent
from domain.kas.windows import period_of
from domain.season.points import Points
from journal.streams import Stream
from projections.season.standings.players import PlayerView, player_view
from projections.season.standings.report import SeasonReport
from projections.season.standings.table import StandingsView, standings_view, values_by_day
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


@needs(Right.RESULTS)
def mark_results(access: SeasonAccess) -> str:
    """Hear when the results change.

    Each message is the word `changed`, and one comes at the start. Read the results again when you get it.
    """
    # Not the position: that would tell the public when someone pays, or when the board issues a token.
    played = _last_hash(access.stream, lambda event: not isinstance(event, MoneyEvent))
    named = _last_hash(access.club, lambda event: isinstance(event, ClubChanged | MemberRenamed | MemberErased))
    return played + named


def _last_hash(stream: Stream[Any], counts: Callable[[object], bool]) -> str:
    records = map(stream.record, range(stream.position, 0, -1))
    return next((record.hash for record in records if counts(record.data)), "")
