"""The calendar, signing in, and closing a day."""

import datetime as dt
from itertools import pairwise
from typing import Annotated

from domain.club.context import Context
from domain.core.facts import Event, Form
from domain.core.fields import about, check_bounds, within
from domain.core.glossary import OWN_RULES, Date, Late, NewId, Reason, StartYear
from domain.core.messages import Who, say
from domain.core.refusals import Conflict, Impossible, Malformed
from domain.league.calendar_patterns import fourth_mondays
from domain.league.events import days as e
from domain.season.bulletins import next_bulletin
from domain.season.rules import DEFAULT_RULES, RulesForm, amended
from domain.season.state import LONGEST_SEASON, Day, Round, Season, in_play

FIRST_YEAR, LAST_YEAR = 1900, 2200
START_YEAR = within(FIRST_YEAR, LAST_YEAR)


class SeasonForm(Form, frozen=True):
    """Give either `start_year`, for the ten fourth Mondays, or `days`.

    `like` is a season whose rules and fixed tables it starts from.
    """

    id: NewId
    start_year: Annotated[StartYear | None, START_YEAR] = None
    rules: Annotated[RulesForm, OWN_RULES] = RulesForm()
    days: Annotated[tuple[dt.date, ...] | None, about("The play days, in place of `start_year`.")] = None
    like: Annotated[str | None, about("The id of a season whose rules and fixed tables it starts from.")] = None


class DateForm(Form, frozen=True):
    date: Date


class MoveDayForm(DateForm, frozen=True):
    """A day that has been played only moves `with_sheets`."""

    with_sheets: Annotated[bool, about("Needed to move a day that has been played.")] = False


class CancelDayForm(Form, frozen=True):
    reason: Reason | None = None


class ReasonForm(Form, frozen=True):
    reason: Reason


class SignInForm(Form, frozen=True):
    """`late` is worked out when it is left out. `fourth_round` says that the player asks for extra rounds."""

    late: Late | None = None
    fourth_round: Annotated[bool | None, about("Whether the member asks for an extra round.")] = None


def open_season(form: SeasonForm, like: Season | None = None) -> list[Event]:
    days, rules = _first_calendar(form), amended(like.rules if like else DEFAULT_RULES, form.rules)
    fixed = like.fixed_tables.items() if like else ()
    return [e.SeasonOpened(form.id, form.start_year, rules, days), *(e.TableFixed(*one) for one in fixed)]


def check_span(first: dt.date, last: dt.date, first_field: str, last_field: str) -> None:
    for field, date in ((first_field, first), (last_field, last)):
        _check_within(date, dt.date(FIRST_YEAR, 1, 1), dt.date(LAST_YEAR, 12, 31), field)
    _check_within(last, first, first + LONGEST_SEASON, last_field)


def add_day(season: Season, date: dt.date) -> list[Event]:
    season.check_running()
    _check_free(season, date)
    return [e.DayAdded(date)]


def move_day(season: Season, date: dt.date, to: dt.date, with_sheets: bool = False) -> list[Event]:
    season.day(date)
    season.check_running()
    played = date in season.days_played()
    if played and not with_sheets:
        raise Conflict(
            "day_played",
            "There are boompjes on {date}. Say that its sheets move with it.",
            field="with_sheets",
            date=date,
        )
    _check_free(season, to, leaving=date)
    if not played:
        return [e.DayMoved(date, to)]
    boompjes = tuple(one.number for one in season.boompjes.values() if one.date == date)
    results = tuple(one.number for one in season.results.values() if one.date == date)
    lapsed = [round for round in season.rounds.values() if round.date == to]
    return [*map(withdrawal, lapsed), e.DayMoved(date, to, boompjes, results)]


def cancel_day(season: Season, context: Context, date: dt.date, form: CancelDayForm) -> list[Event]:
    season.day(date)
    season.check_running()
    if date in season.days_played():
        raise Conflict("day_played", "There are boompjes on {date}. Withdraw its rounds or void them first.", date=date)
    return [e.DayCancelled(date, context.optional_remark(form.reason, "reason"))]


def withdrawal(round: Round) -> e.RoundWithdrawn:
    return e.RoundWithdrawn(round.date, round.number, round.boompjes)


def sign_in(season: Season, context: Context, date: dt.date, member: int, form: SignInForm) -> list[Event]:
    earlier = open_day(season, date).present.get(member)
    if earlier:
        late, fourth_round = earlier.late, earlier.fourth_round
    else:
        context.check_players([member], "member")
        if not season.day(date).present:
            warn_of_wrong_day(season, context, date)
        past_the_hour = (
            context.today == date and context.now.time().replace(second=0, microsecond=0) > season.rules.sign_in_by
        )
        late, fourth_round = past_the_hour or bool(season.rounds_of(date)), False
    signed_in = e.PlayerSignedIn(
        date,
        member,
        late if form.late is None else form.late,
        fourth_round if form.fourth_round is None else form.fourth_round,
    )
    return [] if signed_in == earlier else [signed_in]


def sign_out(season: Season, context: Context, date: dt.date, member: int) -> list[Event]:
    context.member(member)
    if member not in open_day(season, date).present:
        return []
    for round in season.rounds_of(date)[-1:]:
        for table in season.tables(round):
            if member in table.players and not in_play(table):
                message = say(
                    "{member} still has a seat at table {table} of round {round}. "
                    "If they do not play it, change the tables.",
                    member=Who(member),
                    table=table.table,
                    round=round.number,
                )
                context.warn("still_seated", message)
    return [e.PlayerSignedOut(date, member)]


def warn_of_wrong_day(season: Season, context: Context, date: dt.date) -> None:
    """For the first tick or draw of a day, while today or an earlier day is still to be played."""
    played = season.days_played()
    to_come = (day.date for day in season.days.values() if day.date >= context.today and not day.closed_at)
    due = min((day for day in to_come if day == context.today or day not in played), default=date)
    if date not in played and (date > due or date < due == context.today):
        context.warn("not_the_next_day", say("This is {date}, but the next play day is {due}.", date=date, due=due))


def close_day(season: Season, context: Context, date: dt.date) -> list[Event]:
    """Open boompjes do not hold this up, since paper sheets arrive late. The bulletin names them."""
    if season.day(date).closed_at:
        raise Conflict("day_closed", "{date} is closed already.", date=date)
    if date not in season.days_played():
        raise Conflict("nothing_played", "Nothing was played on {date}. Cancel the day instead.", date=date)
    return [e.DayClosed(date), next_bulletin(season, date, context)]


def reopen_day(season: Season, context: Context, date: dt.date, form: ReasonForm) -> list[Event]:
    if not season.day(date).closed_at:
        raise Conflict("day_open", "{date} is not closed.", date=date)
    return [e.DayReopened(date, context.remark(form.reason))]


def open_day(season: Season, date: dt.date) -> Day:
    """A day on which play can still be arranged."""
    day = season.day(date)
    season.check_running()
    if day.closed_at:
        raise Conflict("day_closed", "{date} is closed. The board can reopen it.", date=date)
    return day


def admit(season: Season, context: Context, members: list[int]) -> list[Event]:
    """Whether someone is a guest is settled for the season when they first play in it, or by a correction."""
    guests = [member for member in members if context.member(member).guest and member not in season.guests]
    if not guests:
        return []
    known = {member for boompje in season.boompjes.values() for member in boompje.players}
    known |= {result.member for result in season.results.values()}
    known |= season.guests_corrected
    return [e.GuestAdmitted(member) for member in guests if member not in known]


def check_not_playing(season: Season, date: dt.date, round: int, members: list[int], field: str) -> None:
    if twice := season.playing_in(date, round).intersection(members):
        raise Conflict(
            "already_in_round",
            "{member} already plays in round {round}.",
            field=field,
            member=Who(min(twice)),
            round=round,
        )


def _first_calendar(form: SeasonForm) -> tuple[dt.date, ...]:
    if form.days is None:
        if form.start_year is None:
            raise Malformed("invalid_field", "Give either “start_year” or “days”.", field="start_year")
        check_bounds(form)
        return fourth_mondays(form.start_year)
    if form.start_year is not None:
        raise Impossible("mixed_calendar", "Give either “start_year” or “days”.", field="days")
    if not form.days:
        raise Impossible("no_days", "A season needs at least one play day.", field="days")
    days = sorted(form.days)
    check_span(days[0], days[-1], "days", "days")
    for day, following in pairwise(days):
        if day == following:
            raise Impossible("day_twice", "{date} is named twice.", field="days", date=day)
    return tuple(days)


def _check_within(date: dt.date, first: dt.date, last: dt.date, field: str) -> None:
    if not first <= date <= last:
        raise Impossible(
            "outside_season",
            "{date} is outside the season, which runs from {first} to {last}.",
            field=field,
            date=date,
            first=first,
            last=last,
        )


def _check_free(season: Season, date: dt.date, leaving: dt.date | None = None) -> None:
    if not season.own_calendar:
        _check_within(date, season.first_date, season.last_date, "date")
    else:
        check_span(date, date, "date", "date")
        if others := season.days.keys() - {leaving}:
            _check_within(date, max(others) - LONGEST_SEASON, min(others) + LONGEST_SEASON, "date")
    if date in season.days:
        raise Conflict("day_exists", "{date} is a play day already.", field="date", date=date)
