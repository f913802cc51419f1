"""Signing players in and out."""

import datetime as dt

from domain.core.staleness import rests_on
from domain.season import attendance, parts
from domain.season.attendance import SignInForm, TicksForm
from projections.season.calendar import DayView
from service.core.rights import Right, needs
from service.season.calendar import get_day
from service.season.seasons import SeasonAccess


@needs(Right.SCORE)
def save_ticks(access: SeasonAccess, date: dt.date, ticks: TicksForm) -> None:
    access.write(
        attendance.on_ticks(date, ticks.here),
        lambda season, context: attendance.save_ticks(season, context, date, ticks),
    )


@needs(Right.SCORE)
def sign_in(access: SeasonAccess, date: dt.date, member: int, body: SignInForm) -> DayView:
    """Sign a player in.

    They are marked late after the sign-in time on the day itself, or once a round has been drawn.
    """
    return get_day(
        access.write(
            rests_on(parts.attendance(date, member), parts.end_of_day(date)),
            lambda season, context: attendance.sign_in(season, context, date, member, body),
        ).after,
        date,
    )


@needs(Right.SCORE)
def sign_out(access: SeasonAccess, date: dt.date, member: int) -> DayView:
    """Sign a player out, so that later rounds are drawn without them."""
    return get_day(
        access.write(
            rests_on(parts.attendance(date, member), parts.end_of_day(date)),
            lambda season, context: attendance.sign_out(season, context, date, member),
        ).after,
        date,
    )
