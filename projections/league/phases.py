"""How far each play day is, seen from today."""

import datetime as dt
from typing import Literal

from projections.league.days import DaySummary, DayView, SeasonView

Phase = Literal["planned", "under_way", "played", "closed"]


def phase(day: DaySummary | DayView, today: dt.date) -> Phase:
    """Ticks alone start a day only on the day itself, and one whose sheets are all in is over by the next."""
    if day.status != "under_way":
        return day.status
    if day.missing_sheets or day.date == today:
        return "under_way"
    return "played" if day.played else "planned"


def next_day(season: SeasonView, today: dt.date) -> DaySummary | None:
    """Today's, or else the latest before it that still waits for sheets, or else the first to come."""
    if season.status == "finished":
        return None
    due = [day for day in season.days if phase(day, today) in ("planned", "under_way")]
    candidates = [
        *(day for day in due if day.date == today),
        *(day for day in reversed(due) if day.date < today and day.missing_sheets),
        *(day for day in due if day.date > today),
    ]
    return next(iter(candidates), None)
