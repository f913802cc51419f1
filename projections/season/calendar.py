"""A season's play days, and how far each has come."""

import datetime as dt
from collections import Counter
from typing import Annotated, Literal

from domain.core import glossary
from domain.core.fields import about
from domain.core.glossary import (
    Date,
    Hash,
    Late,
    Member,
    Name,
    Points,
    PointsExact,
    Position,
    Reason,
    Result,
    SeasonName,
    Side,
    StartYear,
    Table,
    Venue,
)
from domain.season.attendance import went_home
from domain.season.bulletins import bulletin_outdated
from domain.season.state import Day, Season
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.draw import RoundView, round_view
from projections.season.points import shown
from projections.season.rules.view import Rules, rules_view

DayStatus = Literal["planned", "under_way", "closed"]


Phase = Literal["planned", "under_way", "played", "closed"]


class DaySummary(View, frozen=True):
    """`played` says that it has a boompje or an imported result, and `missing_sheets` how many are still open."""

    date: Date
    status: DayStatus
    rounds: int
    played: Annotated[bool, about("Whether it has a boompje or an imported result.")]
    missing_sheets: int


class CancelledDay(View, frozen=True):
    date: Date
    reason: Reason | None


class FixedTable(View, frozen=True):
    member: Member
    table: Table


class SeasonView(View, frozen=True):
    id: str
    start_year: StartYear
    status: Literal["running", "finished"]
    rules: Annotated[Rules, about("All rules, as they stand.")]
    days: Annotated[list[DaySummary], about("The play days, in order.")]
    cancelled: list[CancelledDay]
    fixed_tables: list[FixedTable]
    name: SeasonName | None
    venue: Venue | None
    side: Side
    position: Position
    hash: Hash


class Attendee(View, frozen=True):
    member: Member
    name: Name | None
    late: Late
    fourth_round: Annotated[bool, about("Whether the member asks for an extra round.")]


class ImportedPoints(View, frozen=True):
    result: Result
    round: glossary.Round
    member: Member
    name: Name | None
    points: Points
    points_exact: PointsExact
    dames: int


class DayView(View, frozen=True):
    """`results` were imported as points only. `bulletin_outdated` says that its bulletin no longer holds."""

    date: Date
    status: DayStatus
    played: Annotated[bool, about("Whether it has a boompje or an imported result.")]
    missing_sheets: int
    attendance: Annotated[list[Attendee], about("Those who signed in.")]
    went_home: Annotated[list[int], about("Members who were in a round, and signed out afterwards.")]
    rounds: list[RoundView]
    results: list[ImportedPoints]
    bulletin: Annotated[int | None, about("The bulletin that closed the day.")]
    bulletin_outdated: bool
    position: Position


class Link(View, frozen=True):
    """`token` stands in for a bearer token, for this one purpose."""

    token: Annotated[str, about("The pass.")]
    path: Annotated[str, about("The address that it opens.")]
    position: Position


def season_view(season: Season, position: int, hash: str, localizer: Localizer, side: bool) -> SeasonView:
    played, missing = season.days_played(), _missing_sheets(season)
    days = [
        DaySummary(date, _status(season, day), len(season.rounds_of(date)), date in played, missing[date])
        for date, day in sorted(season.days.items())
    ]
    reasons = {day.date: day.reason for day in season.cancelled if day.date not in season.days}
    cancelled = [CancelledDay(date, localizer.text(reasons[date])) for date in sorted(reasons)]
    fixed = [FixedTable(*one) for one in sorted(season.fixed_tables.items())]
    status: Literal["running", "finished"] = "finished" if season.finished else "running"
    rules, name, venue = rules_view(season.rules), localizer.season_name(season.id), localizer.venue(season.id)
    return SeasonView(
        season.id, season.start_year, status, rules, days, cancelled, fixed, name, venue, side, position, hash
    )


def day_view(season: Season, day: Day, position: int, localizer: Localizer) -> DayView:
    return DayView(
        date=day.date,
        status=_status(season, day),
        played=day.date in season.days_played(),
        missing_sheets=_missing_sheets(season)[day.date],
        attendance=[
            Attendee(m, localizer.name(m), one.late, one.fourth_round) for m, one in sorted(day.present.items())
        ],
        went_home=sorted(went_home(season, day.date)),
        rounds=[round_view(season, round, position, localizer) for round in season.rounds_of(day.date)],
        results=[
            ImportedPoints(one.number, one.round, one.member, localizer.name(one.member), *shown(one.points), one.dames)
            for one in season.results_of(day.date)
        ],
        bulletin=day.bulletin,
        bulletin_outdated=bulletin_outdated(season, day),
        position=position,
    )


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


def _status(season: Season, day: Day) -> DayStatus:
    if day.closed_at:
        return "closed"
    return "under_way" if day.present or season.results_of(day.date) or season.rounds_of(day.date) else "planned"


def _missing_sheets(season: Season) -> Counter[dt.date]:
    return Counter(season.boompjes[number].date for number in season.missing_sheets())
