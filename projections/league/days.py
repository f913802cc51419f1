import datetime as dt
from typing import Literal

from domain.league.boompje import Status
from domain.league.commands.rounds import waiting
from domain.league.events.days import DrawOutCause
from domain.league.season import Day, Round, Season
from domain.messages import Message, say
from projections.league.rules import Rules, rules_view
from projections.localizer import Localizer
from projections.views import View

DayStatus = Literal["planned", "under_way", "closed"]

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
    date: dt.date
    status: DayStatus
    rounds: int


class SeasonView(View, frozen=True):
    id: str
    start_year: int
    status: Literal["running", "finished"]
    rules: Rules
    days: list[DaySummary]
    position: int
    hash: str


class TableView(View, frozen=True):
    number: int
    table: int
    players: tuple[int, ...]
    names: list[str | None]
    scorekeeper: int
    status: Status
    started: bool


class DrawOutView(View, frozen=True):
    """`turn` says whether it counts as the player's turn; in a fourth round it does not."""

    member: int
    name: str | None
    cause: DrawOutCause
    explanation: str
    turn: bool


class RoundView(View, frozen=True):
    """`waiting` are those who could start a new table: drawn out, or signed in since."""

    date: dt.date
    round: int
    boompjes: list[TableView]
    drawn_out: list[int]
    draw_outs: list[DrawOutView]
    waiting: list[int]
    seed: int | None
    position: int


class Attendee(View, frozen=True):
    member: int
    name: str | None
    late: bool
    fourth_round: bool


class DayView(View, frozen=True):
    date: dt.date
    status: DayStatus
    attendance: list[Attendee]
    rounds: list[RoundView]
    bulletin: int | None
    position: int


class Link(View, frozen=True):
    """`token` stands in for a bearer token, for this one purpose."""

    token: str
    path: str
    position: int


def season_view(season: Season, position: int, hash: str) -> SeasonView:
    days = [
        DaySummary(date, _status(season, day), len(season.rounds_of(date))) for date, day in sorted(season.days.items())
    ]
    status: Literal["running", "finished"] = "finished" if season.finished else "running"
    return SeasonView(season.id, season.start_year, status, rules_view(season.rules), days, position, hash)


def day_view(season: Season, day: Day, position: int, localizer: Localizer) -> DayView:
    attendance = [Attendee(m, localizer.name(m), one.late, one.fourth_round) for m, one in sorted(day.present.items())]
    rounds = [round_view(season, round, position, localizer) for round in season.rounds_of(day.date)]
    bulletin = max((one.data.bulletin for one in season.bulletins if one.data.through == day.date), default=None)
    return DayView(day.date, _status(season, day), attendance, rounds, bulletin, position)


def round_view(season: Season, round: Round, position: int, localizer: Localizer) -> RoundView:
    tables = [
        TableView(
            one.number,
            one.table,
            one.players,
            [localizer.name(member) for member in one.players],
            one.players[one.scorekeeper_seat - 1],
            one.status,
            one.started,
        )
        for one in map(season.boompje, round.boompjes)
    ]
    draw_outs = [
        DrawOutView(member, localizer.name(member), cause, localizer.say(_WHY[cause]), round.costs_a_turn)
        for member, cause in round.drawn_out.items()
    ]
    return RoundView(
        round.date, round.number, tables, list(round.drawn_out), draw_outs, waiting(season, round), round.seed, position
    )


def _status(season: Season, day: Day) -> DayStatus:
    if day.closed_at:
        return "closed"
    imported = any(result.date == day.date for result in season.results.values())
    return "under_way" if day.present or imported or season.rounds_of(day.date) else "planned"
