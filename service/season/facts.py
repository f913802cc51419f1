"""What pages ask about a season, beyond the views that REST has."""

import datetime as dt
from typing import NamedTuple

from domain.core.messages import Message
from domain.league.commands.rounds import in_the_draw, late_table
from domain.league.draw_outs import leftover
from domain.season.rules import Rulebook
from domain.wiezen.presets import name_of
from projections.league.days import DaySummary, DayView, RoundView, SeasonView
from projections.league.phases import Phase, next_day, phase
from service.core.rights import Right, needs
from service.league import days
from service.roster import get_roster
from service.season import seasons
from service.season.seasons import SeasonAccess


class SeasonFacts(NamedTuple):
    id: str
    rules: Rulebook
    finished: bool
    is_one_day: bool
    has_imported_results: bool

    @property
    def has_dames(self) -> bool:
        return self.rules.tariff.has_dames

    @property
    def contract_names(self) -> dict[str, Message]:
        return {one.id: name_of(one) for one in self.rules.tariff.contracts}


class Schedule(NamedTuple):
    season: SeasonView
    phases: dict[dt.date, Phase]
    next: DaySummary | None


class DayPlan(NamedTuple):
    """Where the caller is not `arranging` the day, nobody is in the draw."""

    day: DayView
    season: SeasonView
    phase: Phase
    arranging: bool
    next_round: int | None
    optional_round: bool
    in_the_draw: set[int]
    leftover: tuple[int, int]  # tables of five, and players drawn out


class RoundOptions(NamedTuple):
    """How a round that is drawn can still be rearranged."""

    round: RoundView
    last: bool
    waiting: list[int]
    first_waiting: list[int]
    with_fives: bool
    in_the_draw: set[int]
    drawn_out: int


@needs(Right.SHEET)
def get_season_facts(access: SeasonAccess) -> SeasonFacts:
    season = access.state
    return SeasonFacts(season.id, season.rules, bool(season.finished), season.is_one_day, bool(season.results))


@needs(Right.RESULTS)
def get_schedule(access: SeasonAccess) -> Schedule:
    season, today = seasons.get_season(access), access.now().date()
    return Schedule(season, {day.date: phase(day, today) for day in season.days}, next_day(season, today))


@needs(Right.RESULTS)
def get_day_plan(access: SeasonAccess, date: dt.date) -> DayPlan:
    day, season, state = days.get_day(access, date), seasons.get_season(access), access.state
    arranging = Right.SCORE.allows(access.caller) and day.status != "closed" and season.status == "running"
    following = state.next_round(date)
    players = get_roster(access).active.intersection(in_the_draw(state, date, following)) if arranging else set()
    return DayPlan(
        day=day,
        season=season,
        phase=phase(day, access.now().date()),
        arranging=arranging,
        next_round=following if following <= state.last_round else None,
        optional_round=state.is_extra(following),
        in_the_draw=players,
        leftover=leftover(state.rules, len(players)),
    )


@needs(Right.SCORE)
def get_round_options(access: SeasonAccess, date: dt.date, round: int) -> RoundOptions:
    view, state, active = days.get_round(access, date, round), access.state, get_roster(access).active
    players = active.intersection(in_the_draw(state, date, round))
    waiting = [member for member in view.waiting if member in active]
    return RoundOptions(
        round=view,
        last=round == state.rounds_of(date)[-1].number,
        waiting=waiting,
        first_waiting=late_table(state, waiting),
        with_fives=state.rules.leftover == "five",
        in_the_draw=players,
        drawn_out=leftover(state.rules, len(players))[1],
    )


@needs(Right.RESULTS)
def days_played(access: SeasonAccess) -> list[dt.date]:
    return sorted(access.state.days_played())


@needs(Right.RESULTS)
def days_with_sheets(access: SeasonAccess) -> list[dt.date]:
    """Void sheets and those of a tiebreak count too."""
    return sorted({one.date for one in access.state.boompjes.values() if not one.withdrawn})


@needs(Right.SHEET)
def dames_known(access: SeasonAccess, boompje: int) -> dict[int, int]:
    """By member: those on the sheet, or else those that the kassier has noted."""
    return access.state.boompje(boompje).dames_owed
