"""Where a club's side events show: beside its league's play days, and among what is to come."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from domain.club.seasons import among_friends, season_by_date
from domain.season.state import Season
from projections.club.overview import Seating, seating
from projections.season.side_events import SideDay, side_days
from service.core.access import Access
from service.core.rights import Right, needs
from service.season.outlines import Outline, outlines
from service.topics.season import SEASON


def events_beside(access: Access[Season]) -> list[Access[Season]]:
    """The side events that were planned during this season, or nearer to it than to any other."""
    if access.moment:  # a look back is at one log
        return []
    everything = outlines(access)
    leagues = {one.id: one.span for one in everything if not one.side}

    def is_beside(event: Outline) -> bool:
        own = leagues.get(access.state.id)
        during = own is not None and own.first <= event.first_date <= own.last
        return during or season_by_date(leagues, event.first_date) == access.state.id

    return [access.other_stream(SEASON, one.id) for one in _planned(everything) if is_beside(one)]


@needs(Right.RESULTS)
def side_days_beside(access: Access[Season]) -> list[SideDay]:
    return _in_order(events_beside(access), dt.date.min)


@needs(Right.RESULTS)
def side_days_to_come(access: Access[Any]) -> list[SideDay]:
    """Today's too."""
    today = access.today()
    coming = (one for one in _planned(outlines(access)) if one.span.last >= today and not one.finished)
    return _in_order((access.other_stream(SEASON, one.id) for one in coming), today)


def seat_today(access: Access[Season], member: int) -> Seating | None:
    """Where the member sits, in this season or another. Of several, the table that is open, or was drawn last."""
    today = access.today()
    yesterday = today - dt.timedelta(days=1)  # play can run past midnight
    playing = [] if access.moment else [one.id for one in outlines(access) if {yesterday, today} & {*one.days}]
    seats = []
    for one in (access, *(access.other_stream(SEASON, slug) for slug in playing if slug != access.state.id)):
        if seat := seating(one.state, member, today, access.localizer):
            number = seat.boompje or one.state.rounds_of(seat.date)[-1].boompjes[0]
            sheet = one.state.boompjes[number]
            if one is access or seat.date == today or (seat.date == yesterday and sheet.status == "open"):
                seats.append(((seat.date, sheet.status == "open", one.stream.record(sheet.drawn_at).recorded_at), seat))
    return max(seats, key=lambda one: one[0])[1] if seats else None


def _planned(seasons: Iterable[Outline]) -> list[Outline]:
    return [one for one in seasons if one.side and not among_friends(one.id)]


def _in_order(events: Iterable[Access[Season]], since: dt.date) -> list[SideDay]:
    days = (day for one in events for day in side_days(one.state, one.localizer) if day.date >= since)
    return sorted(days, key=lambda day: (day.date, day.starts_at))
