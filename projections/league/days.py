import datetime as dt
from collections import Counter
from typing import Annotated, Literal

from domain.core import glossary
from domain.core.fields import about
from domain.core.glossary import (
    DRAWN_OUT,
    Date,
    Explanation,
    Hash,
    Late,
    Member,
    Name,
    Points,
    PointsExact,
    Position,
    Reason,
    Result,
    Seated,
    Seed,
    StartYear,
    Table,
)
from domain.core.messages import Message, say
from domain.league.commands.rounds import waiting
from domain.season.boompje import Status
from domain.season.bulletins import bulletin_outdated
from domain.season.state import Day, DrawOutCause, Round, Season, in_play
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.points import shown
from projections.season.rules.view import Rules, rules_view

DayStatus = Literal["planned", "under_way", "closed"]

_WITHOUT_TEXTS = Localizer()
_WHY: dict[DrawOutCause, Message] = {
    "by_hand": say("drawn out by hand"),
    "volunteer": say("volunteered"),
    "fewest_today": say("has sat out least today"),
    "longest_ago": say("last turn was longest ago"),
    "fewest_this_season": say("has sat out least this season"),
    "most_boompjes": say("has played the most boompjes"),
    "lot": say("by lot, among those whose turn it was"),
}


class DaySummary(View, frozen=True):
    """`played` says that it has a boompje or an imported result, and `missing_sheets` how many are still open."""

    date: Date
    status: DayStatus
    rounds: int
    played: Annotated[bool, about("How many boompjes were played.")]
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
    position: Position
    hash: Hash


class TableView(View, frozen=True):
    """`left` are those who have signed out while its sheet is not in."""

    number: Annotated[int, about("The boompje's number in the season.")]
    table: Table
    players: Seated
    names: list[str | None]
    scorekeeper: Annotated[int, about("The member who keeps the score.", 3)]
    status: Annotated[Status, about("Only a finished boompje counts in the standings.")]
    started: bool
    left: list[int]


class DrawOutView(View, frozen=True):
    """`turn` says whether it counts as the player's turn; in an extra round it does not."""

    member: Member
    name: Name | None
    cause: DrawOutCause
    explanation: Explanation
    turn: bool


class RoundView(View, frozen=True):
    """`waiting` are those who could start a new table: drawn out, or signed in since."""

    date: Date
    round: glossary.Round
    boompjes: Annotated[list[TableView], about("One for each table.")]
    drawn_out: Annotated[list[int], DRAWN_OUT]
    draw_outs: list[DrawOutView]
    waiting: Annotated[list[int], about("Those who could start a new table.")]
    seed: Seed | None
    position: Position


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
    """`results` were imported as points only. `bulletin_outdated` says that publishing again would change it."""

    date: Date
    status: DayStatus
    played: Annotated[bool, about("How many boompjes were played.")]
    missing_sheets: int
    attendance: Annotated[list[Attendee], about("Those who signed in.")]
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


def season_view(season: Season, position: int, hash: str, localizer: Localizer = _WITHOUT_TEXTS) -> SeasonView:
    played, missing = season.days_played(), _missing_sheets(season)
    days = [
        DaySummary(date, _status(season, day), len(season.rounds_of(date)), date in played, missing[date])
        for date, day in sorted(season.days.items())
    ]
    reasons = {day.date: day.reason for day in season.cancelled if day.date not in season.days}
    cancelled = [CancelledDay(date, localizer.text(reasons[date])) for date in sorted(reasons)]
    fixed = [FixedTable(*one) for one in sorted(season.fixed_tables.items())]
    status: Literal["running", "finished"] = "finished" if season.finished else "running"
    return SeasonView(
        season.id, season.start_year, status, rules_view(season.rules), days, cancelled, fixed, position, hash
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
        rounds=[round_view(season, round, position, localizer) for round in season.rounds_of(day.date)],
        results=[
            ImportedPoints(one.number, one.round, one.member, localizer.name(one.member), *shown(one.points), one.dames)
            for one in season.results_of(day.date)
        ],
        bulletin=day.bulletin,
        bulletin_outdated=bulletin_outdated(season, day),
        position=position,
    )


def round_view(season: Season, round: Round, position: int, localizer: Localizer) -> RoundView:
    left = season.day(round.date).left
    tables = [
        TableView(
            one.number,
            one.table,
            one.players,
            [localizer.name(member) for member in one.players],
            one.players[one.scorekeeper_seat - 1],
            one.status,
            in_play(one),
            [member for member in one.players if member in left and one.status == "open"],
        )
        for one in map(season.boompje, round.boompjes)
    ]
    draw_outs = [
        DrawOutView(
            member, localizer.name(member), cause, localizer.say(_WHY[cause]), not season.is_extra(round.number)
        )
        for member, cause in round.drawn_out.items()
    ]
    return RoundView(
        round.date, round.number, tables, list(round.drawn_out), draw_outs, waiting(season, round), round.seed, position
    )


def _status(season: Season, day: Day) -> DayStatus:
    if day.closed_at:
        return "closed"
    return "under_way" if day.present or season.results_of(day.date) or season.rounds_of(day.date) else "planned"


def _missing_sheets(season: Season) -> Counter[dt.date]:
    return Counter(season.boompjes[number].date for number in season.missing_sheets())
