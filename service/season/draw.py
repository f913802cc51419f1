"""Drawing a round, rearranging it, and members with a fixed table."""

import datetime as dt
from typing import Literal, NamedTuple

from domain.core.staleness import rests_on
from domain.season import parts
from domain.season.draw import rounds, tables
from domain.season.draw.draw_outs import leftover
from domain.season.draw.rounds import DrawForm, RoundDrawn, RoundForm, SwapForm, TableForm, in_the_draw, late_table
from domain.season.draw.tables import FixedTableForm
from projections.season.calendar import DayView, Phase, SeasonView, phase
from projections.season.draw import RoundView, round_view
from service.core.rights import Right, needs
from service.roster import get_roster
from service.season.calendar import get_day
from service.season.seasons import SeasonAccess, get_season


@needs(Right.RESULTS)
def get_round(access: SeasonAccess, date: dt.date, round: int) -> RoundView:
    """Read a round's tables and draw-outs."""
    return round_view(access.state, access.state.round(date, round), access.position, access.localizer)


@needs(Right.SCORE)
def draw_round(access: SeasonAccess, date: dt.date, body: RoundForm) -> RoundView:
    """Draw a round, by lot or by hand.

    An extra round without `players` is drawn from those who asked for one when they signed in.
    """
    done = access.write(
        rests_on(parts.day(date)), lambda season, context: rounds.draw_round(season, context, date, body)
    )
    return get_round(done.after, date, done.event(RoundDrawn).round)


@needs(Right.BOARD)
def redraw_round(access: SeasonAccess, date: dt.date, round: int, body: DrawForm) -> RoundView:
    """Draw a round again, as long as none of its tables has a line.

    The new boompjes get new numbers, and the old ones are void.
    """
    done = access.write(
        rests_on(parts.day(date)), lambda season, context: rounds.redraw_round(season, context, date, round, body)
    )
    return get_round(done.after, date, round)


@needs(Right.BOARD)
def withdraw_round(access: SeasonAccess, date: dt.date, round: int) -> DayView:
    """Take back the day's last round, as long as none of its tables has a line. Its draw-outs cost no turn."""
    done = access.write(rests_on(parts.day(date)), lambda season, _: rounds.withdraw_round(season, date, round))
    return get_day(done.after, date)


@needs(Right.BOARD)
def swap_players(access: SeasonAccess, date: dt.date, round: int, body: SwapForm) -> RoundView:
    """Let two players change places, as long as their tables have no line.

    A place is a seat, a draw-out, or none: so this also puts a late arrival in for someone.
    """
    done = access.write(
        rests_on(parts.day(date)), lambda season, context: rounds.swap_players(season, context, date, round, body)
    )
    return get_round(done.after, date, round)


@needs(Right.SCORE)
def add_table(access: SeasonAccess, date: dt.date, round: int, body: TableForm) -> RoundView:
    """Seat late arrivals and those drawn out at a new table. Their draw-outs no longer count."""
    done = access.write(
        rests_on(parts.day(date)), lambda season, context: rounds.add_table(season, context, date, round, body)
    )
    return get_round(done.after, date, round)


@needs(Right.BOARD)
def fix_table(access: SeasonAccess, member: int, body: FixedTableForm) -> SeasonView:
    """Tie a member to a table, for someone who walks badly. The rest of that table is drawn as usual."""
    done = access.write(
        rests_on(parts.fixed_table(member)), lambda season, context: tables.fix_table(season, context, member, body)
    )
    return get_season(done.after)


@needs(Right.BOARD)
def free_table(access: SeasonAccess, member: int) -> SeasonView:
    """Let a member be drawn to any table again."""
    done = access.write(
        rests_on(parts.fixed_table(member)), lambda season, context: tables.free_table(season, context, member)
    )
    return get_season(done.after)


Step = Literal["draw", "print", "totals", "close"]


class DayPlan(NamedTuple):
    """Where the caller is not `arranging` the day, nobody is in the draw."""

    day: DayView
    season: SeasonView
    phase: Phase
    arranging: bool
    step: Step | None  # what the scorer does next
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


@needs(Right.RESULTS)
def get_day_plan(access: SeasonAccess, date: dt.date) -> DayPlan:
    day, season, state = get_day(access, date), get_season(access), access.state
    arranging = Right.SCORE.allows(access.caller) and day.status != "closed" and season.status == "running"
    following = state.next_round(date)
    players = get_roster(access).active.intersection(in_the_draw(state, date, following)) if arranging else set()
    round_to_come = following <= state.last_round and len(players) >= 4 and date >= access.today()
    return DayPlan(
        day=day,
        season=season,
        phase=phase(day, access.today()),
        arranging=arranging,
        step=_step(day, round_to_come) if arranging else None,
        next_round=following if following <= state.last_round else None,
        optional_round=state.is_extra(following),
        in_the_draw=players,
        leftover=leftover(state.rules, len(players)),
    )


def _step(day: DayView, round_to_come: bool) -> Step:
    if day.missing_sheets:
        tables = [table for table in day.rounds[-1].boompjes if table.status != "void"]
        return "print" if tables and not any(table.started for table in tables) else "totals"
    return "close" if day.played and not round_to_come else "draw"


@needs(Right.SCORE)
def get_round_options(access: SeasonAccess, date: dt.date, round: int) -> RoundOptions:
    view, state, active = get_round(access, date, round), access.state, get_roster(access).active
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
