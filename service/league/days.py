"""A play day, from sign-in to its bulletin."""

import datetime as dt

from domain.core.staleness import rests_on
from domain.league.commands import attendance, days, rounds, tables
from domain.league.events.days import RoundDrawn
from domain.season import parts
from projections.league.days import DayView, RoundView, SeasonView, day_view, round_view
from projections.season.bulletins import BulletinView
from service.core.rights import Right, needs
from service.season.bulletins import just_published
from service.season.seasons import SeasonAccess, get_season


@needs(Right.RESULTS)
def get_day(access: SeasonAccess, date: dt.date) -> DayView:
    """Read who is here, and the day's rounds."""
    return day_view(access.state, access.state.day(date), access.position, access.localizer)


@needs(Right.BOARD)
def add_day(access: SeasonAccess, body: days.DateForm) -> SeasonView:
    """Add a play day."""
    return get_season(access.write(rests_on(parts.CALENDAR), lambda season, _: days.add_day(season, body.date)).after)


@needs(Right.BOARD)
def move_day(access: SeasonAccess, date: dt.date, body: days.MoveDayForm) -> SeasonView:
    """Move a play day to another date. Payments and bulletins keep their own dates."""
    return get_season(
        access.write(
            rests_on(parts.day(date)), lambda season, _: days.move_day(season, date, body.date, body.with_sheets)
        ).after
    )


@needs(Right.BOARD)
def cancel_day(access: SeasonAccess, date: dt.date) -> SeasonView:
    """Cancel a play day."""
    return call_off_day(access, date, days.CancelDayForm())


@needs(Right.BOARD)
def call_off_day(access: SeasonAccess, date: dt.date, body: days.CancelDayForm) -> SeasonView:
    """Cancel a play day, and say why."""
    return get_season(
        access.write(
            rests_on(parts.day(date)), lambda season, context: days.cancel_day(season, context, date, body)
        ).after
    )


@needs(Right.SCORE)
def save_ticks(access: SeasonAccess, date: dt.date, ticks: attendance.TicksForm) -> None:
    access.write(
        attendance.on_ticks(date, ticks.here),
        lambda season, context: attendance.save_ticks(season, context, date, ticks),
    )


@needs(Right.SCORE)
def save_ticks_and_draw(
    access: SeasonAccess, date: dt.date, ticks: attendance.TicksForm, draw: rounds.RoundForm
) -> None:
    access.write(
        rests_on(parts.day(date)),
        lambda season, context: attendance.save_ticks_and_draw(season, context, date, ticks, draw),
    )


@needs(Right.SCORE)
def sign_in(access: SeasonAccess, date: dt.date, member: int, body: days.SignInForm) -> DayView:
    """Sign a player in.

    They are marked late after the sign-in time on the day itself, or once a round has been drawn.
    """
    return get_day(
        access.write(
            rests_on(parts.attendance(date, member), parts.end_of_day(date)),
            lambda season, context: days.sign_in(season, context, date, member, body),
        ).after,
        date,
    )


@needs(Right.SCORE)
def sign_out(access: SeasonAccess, date: dt.date, member: int) -> DayView:
    """Sign a player out, so that later rounds are drawn without them."""
    return get_day(
        access.write(
            rests_on(parts.attendance(date, member), parts.end_of_day(date)),
            lambda season, context: days.sign_out(season, context, date, member),
        ).after,
        date,
    )


@needs(Right.SCORE)
def close_day(access: SeasonAccess, date: dt.date) -> BulletinView:
    """Close the day and publish the provisional standings.

    Missing sheets can still be entered afterwards. The tables' codes stop working.
    """
    done = access.write(rests_on(parts.day(date)), lambda season, context: days.close_day(season, context, date))
    return just_published(done)


@needs(Right.BOARD)
def reopen_day(access: SeasonAccess, date: dt.date, body: days.ReasonForm) -> DayView:
    """Reopen a closed day. Its bulletin stays as it was published."""
    return get_day(
        access.write(
            rests_on(parts.day(date)), lambda season, context: days.reopen_day(season, context, date, body)
        ).after,
        date,
    )


@needs(Right.RESULTS)
def get_round(access: SeasonAccess, date: dt.date, round: int) -> RoundView:
    """Read a round's tables and draw-outs."""
    return round_view(access.state, access.state.round(date, round), access.position, access.localizer)


@needs(Right.SCORE)
def draw_round(access: SeasonAccess, date: dt.date, body: rounds.RoundForm) -> RoundView:
    """Draw a round, by lot or by hand.

    An extra round without `players` is drawn from those who asked for one when they signed in.
    """
    done = access.write(
        rests_on(parts.day(date)), lambda season, context: rounds.draw_round(season, context, date, body)
    )
    return get_round(done.after, date, done.event(RoundDrawn).round)


@needs(Right.BOARD)
def redraw_round(access: SeasonAccess, date: dt.date, round: int, body: rounds.DrawForm) -> RoundView:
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
    return get_day(
        access.write(rests_on(parts.day(date)), lambda season, _: rounds.withdraw_round(season, date, round)).after,
        date,
    )


@needs(Right.BOARD)
def swap_players(access: SeasonAccess, date: dt.date, round: int, body: rounds.SwapForm) -> RoundView:
    """Let two players change places, as long as their tables have no line.

    A place is a seat, a draw-out, or none: so this also puts a late arrival in for someone.
    """
    done = access.write(
        rests_on(parts.day(date)), lambda season, context: rounds.swap_players(season, context, date, round, body)
    )
    return get_round(done.after, date, round)


@needs(Right.SCORE)
def add_table(access: SeasonAccess, date: dt.date, round: int, body: rounds.TableForm) -> RoundView:
    """Seat late arrivals and those drawn out at a new table. Their draw-outs no longer count."""
    done = access.write(
        rests_on(parts.day(date)), lambda season, context: rounds.add_table(season, context, date, round, body)
    )
    return get_round(done.after, date, round)


@needs(Right.BOARD)
def fix_table(access: SeasonAccess, member: int, body: tables.FixedTableForm) -> SeasonView:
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
