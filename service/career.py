"""Careers and records, from a kept summary of each season."""

from typing import Any

from domain.club.members import find_member
from domain.club.state import remaining
from domain.season.state import Season
from journal.streams import Stream
from projections.career.member import CareerView, career_view
from projections.career.records import RecordsView, records_view
from projections.career.tallies import SeasonTally, Years, season_tally
from service.core.access import Access, ClubAccess
from service.core.rights import Right, needs
from service.core.summaries import summaries
from service.season.outlines import outlines
from service.season.seasons import SeasonAccess
from service.topics.season import SEASON


@needs(Right.RESULTS)
def get_career(access: ClubAccess, member: int) -> CareerView:
    """Read a member's career over all seasons and side events: ranks, places, contracts, partners and opponents."""
    merged_into = remaining(access.state.members, member) if find_member(access.state, member).merged else None
    return career_view(_years(access), member, merged_into, access.localizer)


@needs(Right.RESULTS)
def get_records(access: ClubAccess) -> RecordsView:
    """Read the club's all-time table and its records."""
    return records_view(_years(access), access.localizer)


@needs(Right.RESULTS)
def seasons_around(access: SeasonAccess, member: int) -> tuple[str | None, str | None]:
    """The member's season before this one and after it. From a league, side events are passed over."""
    season = access.state
    # Without this season's own tally, which each deal would make out of date.
    years = _years(access, without=season.id)
    here = min(season.days_played(), default=season.first_date), season.id
    others = [
        (one.first_day, one.id)
        for one, _ in years.of(member)
        if one.id not in years.side_events or season.id in years.side_events
    ]
    before, after = [id for day, id in others if (day, id) < here], [id for day, id in others if (day, id) > here]
    return before[-1] if before else None, after[0] if after else None


def _years(access: Access[Any], without: str | None = None) -> Years:
    seasons = outlines(access)
    tallies = summaries(access, SEASON, [one.id for one in seasons if one.id != without], _tally).values()
    played = sorted(filter(None, tallies), key=lambda one: (one.first_day, one.id))
    return Years(played, {one.id for one in seasons if one.side})


def _tally(stream: Stream[Season]) -> SeasonTally | None:
    return season_tally(stream.state)
