"""A play day, from sign-in to its bulletin."""

import datetime as dt

from domain.league.commands import days, rounds
from domain.league.events.days import BulletinPublished, RoundDrawn
from projections.league.days import DayView, RoundView, SeasonView, day_view, round_view
from projections.league.standings import BulletinView
from service.league.seasons import SeasonVisit, get_season
from service.league.standings import get_bulletin
from service.rights import Right, needs


@needs(Right.RESULTS)
def get_day(visit: SeasonVisit, date: dt.date) -> DayView:
    """Read who is here, and the day's rounds."""
    return day_view(visit.state, visit.state.day(date), visit.position, visit.voice)


@needs(Right.BOARD)
def add_day(visit: SeasonVisit, body: days.DateForm) -> SeasonView:
    """Add a play day."""
    return get_season(visit.write(lambda season, _: days.add_day(season, body.date)).after)


@needs(Right.BOARD)
def move_day(visit: SeasonVisit, date: dt.date, body: days.DateForm) -> SeasonView:
    """Move a play day to another date."""
    return get_season(visit.write(lambda season, _: days.move_day(season, date, body.date)).after)


@needs(Right.BOARD)
def cancel_day(visit: SeasonVisit, date: dt.date) -> SeasonView:
    """Cancel a play day."""
    return get_season(visit.write(lambda season, _: days.cancel_day(season, date)).after)


@needs(Right.SCORE)
def sign_in(visit: SeasonVisit, date: dt.date, member: int, body: days.SignInForm) -> DayView:
    """Sign a player in.

    They are marked late after the sign-in time on the day itself, or once a round has been drawn.
    """
    return get_day(visit.write(lambda season, context: days.sign_in(season, context, date, member, body)).after, date)


@needs(Right.SCORE)
def sign_out(visit: SeasonVisit, date: dt.date, member: int) -> DayView:
    """Sign a player out, so that later rounds are drawn without them."""
    return get_day(visit.write(lambda season, context: days.sign_out(season, context, date, member)).after, date)


@needs(Right.SCORE)
def close_day(visit: SeasonVisit, date: dt.date) -> BulletinView:
    """Close the day and publish the provisional standings.

    Missing sheets can still be entered afterwards. The tables' codes stop working.
    """
    done = visit.write(lambda season, _: days.close_day(season, date))
    return get_bulletin(done.after, done.event(BulletinPublished).bulletin)


@needs(Right.BOARD)
def reopen_day(visit: SeasonVisit, date: dt.date, body: days.ReasonForm) -> DayView:
    """Reopen a closed day. Its bulletin stays as it was published."""
    return get_day(visit.write(lambda season, context: days.reopen_day(season, context, date, body)).after, date)


@needs(Right.RESULTS)
def get_round(visit: SeasonVisit, date: dt.date, round: int) -> RoundView:
    """Read a round's tables and draw-outs."""
    return round_view(visit.state, visit.state.round(date, round), visit.position, visit.voice)


@needs(Right.SCORE)
def draw_round(visit: SeasonVisit, date: dt.date, body: rounds.RoundForm) -> RoundView:
    """Draw a round, by lot or by hand.

    A fourth round without `players` is drawn from those who asked for one when they signed in.
    """
    done = visit.write(lambda season, context: rounds.draw_round(season, context, date, body))
    return get_round(done.after, date, done.event(RoundDrawn).round)


@needs(Right.BOARD)
def redraw_round(visit: SeasonVisit, date: dt.date, round: int, body: rounds.DrawForm) -> RoundView:
    """Draw a round again, as long as none of its tables has a line.

    The new boompjes get new numbers, and the old ones are void.
    """
    done = visit.write(lambda season, context: rounds.redraw_round(season, context, date, round, body))
    return get_round(done.after, date, round)


@needs(Right.BOARD)
def swap_players(visit: SeasonVisit, date: dt.date, round: int, body: rounds.SwapForm) -> RoundView:
    """Let two players change places, as long as their tables have no line.

    A place is a seat, a draw-out, or none: so this also puts a late arrival in for someone.
    """
    done = visit.write(lambda season, context: rounds.swap_players(season, context, date, round, body))
    return get_round(done.after, date, round)


@needs(Right.SCORE)
def add_table(visit: SeasonVisit, date: dt.date, round: int, body: rounds.TableForm) -> RoundView:
    """Seat late arrivals and those drawn out at a new table. Their draw-outs no longer count."""
    done = visit.write(lambda season, context: rounds.add_table(season, context, date, round, body))
    return get_round(done.after, date, round)
