"""Signing players in and out."""

import datetime as dt

from msgspec.structs import replace

from domain.club.members import GuestForm, MemberForm, add_member
from domain.core.staleness import rests_on
from domain.season import attendance, parts
from domain.season.attendance import SignInForm
from projections.season.calendar import DayView
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.season.calendar import get_day
from service.season.seasons import SeasonAccess


@needs(Right.SCORE)
def set_present(access: SeasonAccess, date: dt.date, member: int, here: bool) -> None:
    """A tap at the door says where the member is now, so it holds whatever other devices said before."""
    access.write(
        rests_on(parts.end_of_day(date)),
        lambda season, context: (
            attendance.sign_in(season, context, date, member, SignInForm())
            if here
            else attendance.sign_out(season, context, date, member)
        ),
    )


@needs(Right.SCORE)
def sign_in_guest(access: SeasonAccess, date: dt.date, guest: GuestForm) -> None:
    """Add someone who walks in to the club's guests and sign them in: both, or neither."""

    def plan(tx: Transaction) -> None:
        club, context = access.at(tx.latest(access.club)), access.context(tx)
        form = MemberForm(guest.name, guest=True, namesake=guest.namesake)
        members = tx.add(access.club, add_member(club.state, context, club.localizer.names(), form)).state.members
        (number,) = members.keys() - club.state.members.keys()
        season, with_guest = tx.latest(access.stream).state, replace(context, members=members)
        tx.add(access.stream, attendance.sign_in(season, with_guest, date, number, SignInForm()))

    access.transact(rests_on(parts.end_of_day(date)), plan)


@needs(Right.SCORE)
def sign_in(access: SeasonAccess, date: dt.date, member: int, body: SignInForm) -> DayView:
    """Sign a player in.

    They are marked late after the sign-in time on the day itself, or once a round has been drawn.
    """
    done = access.write(
        rests_on(parts.attendance(date, member), parts.end_of_day(date)),
        lambda season, context: attendance.sign_in(season, context, date, member, body),
    )
    return get_day(done.after, date)


@needs(Right.SCORE)
def sign_out(access: SeasonAccess, date: dt.date, member: int) -> DayView:
    """Sign a player out, so that later rounds are drawn without them."""
    done = access.write(
        rests_on(parts.attendance(date, member), parts.end_of_day(date)),
        lambda season, context: attendance.sign_out(season, context, date, member),
    )
    return get_day(done.after, date)
