"""The calendar, signing in, and closing a day."""

import datetime as dt
from calendar import MONDAY

from domain.context import Context
from domain.facts import Event, Form
from domain.league.events import days as e
from domain.league.ranking import standings
from domain.league.rules import DEFAULT_RULES, RulesForm, amended
from domain.league.season import Day, Season
from domain.messages import Who
from domain.refusals import Conflict, Impossible, check_range

FIRST_YEAR, LAST_YEAR = 1900, 2200


class SeasonForm(Form, frozen=True):
    id: str
    start_year: int
    rules: RulesForm = RulesForm()


class DateForm(Form, frozen=True):
    date: dt.date


class ReasonForm(Form, frozen=True):
    reason: str


class SignInForm(Form, frozen=True):
    """`late` is worked out when it is left out. `fourth_round` says that the player asks for one."""

    late: bool | None = None
    fourth_round: bool | None = None


class BulletinForm(Form, frozen=True):
    """Without `through`, the bulletin runs to the last day that has been played."""

    through: dt.date | None = None


def fourth_mondays(start_year: int) -> tuple[dt.date, ...]:
    """September to June. The fourth Monday is the first one from the 22nd on."""
    earliest = (dt.date(start_year + (month < 9), month, 22) for month in (9, 10, 11, 12, 1, 2, 3, 4, 5, 6))
    return tuple(day + dt.timedelta((MONDAY - day.weekday()) % 7) for day in earliest)


def open_season(form: SeasonForm) -> list[Event]:
    check_range("start_year", form.start_year, FIRST_YEAR, LAST_YEAR)
    rules = amended(DEFAULT_RULES, form.rules)
    return [e.SeasonOpened(form.id, form.start_year, rules, fourth_mondays(form.start_year))]


def add_day(season: Season, date: dt.date) -> list[Event]:
    season.check_running()
    _check_free(season, date)
    return [e.DayAdded(date)]


def move_day(season: Season, date: dt.date, to: dt.date) -> list[Event]:
    _check_unplayed(season, season.day(date))
    _check_free(season, to)
    return [e.DayMoved(date, to)]


def cancel_day(season: Season, date: dt.date) -> list[Event]:
    _check_unplayed(season, season.day(date))
    return [e.DayCancelled(date)]


def sign_in(season: Season, context: Context, date: dt.date, member: int, form: SignInForm) -> list[Event]:
    earlier = open_day(season, date).present.get(member)
    context.check_players([member], "member")
    if earlier:
        late, fourth_round = earlier.late, earlier.fourth_round
    else:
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
    return [e.PlayerSignedOut(date, member)] if member in open_day(season, date).present else []


def close_day(season: Season, date: dt.date) -> list[Event]:
    """Open boompjes do not hold this up, since paper sheets arrive late. The bulletin names them."""
    if season.day(date).closed_at:
        raise Conflict("day_closed", "{date} is closed already.", date=date)
    if date not in season.days_played():
        raise Conflict("nothing_played", "Nothing was played on {date}. Cancel the day instead.", date=date)
    return [e.DayClosed(date), _bulletin(season, date)]


def reopen_day(season: Season, context: Context, date: dt.date, form: ReasonForm) -> list[Event]:
    if not season.day(date).closed_at:
        raise Conflict("day_open", "{date} is not closed.", date=date)
    return [e.DayReopened(date, context.remark(form.reason))]


def publish_bulletin(season: Season, form: BulletinForm) -> list[Event]:
    played = [day for day in season.days_played() if day <= (form.through or dt.date.max)]
    if not played:
        raise Conflict("nothing_played", "Nothing has been played yet.")
    return [_bulletin(season, max(played))]


def bulletin_rows(season: Season, through: dt.date) -> tuple[e.BulletinRow, ...]:
    return tuple(e.BulletinRow(*row) for row in standings(season, through))


def open_day(season: Season, date: dt.date) -> Day:
    """A day on which play can still be arranged."""
    day = season.day(date)
    season.check_running()
    if day.closed_at:
        raise Conflict("day_closed", "{date} is closed. The board can reopen it.", date=date)
    return day


def admit(season: Season, context: Context, members: list[int]) -> list[Event]:
    """Whether someone is a guest is settled for the season when they first play in it."""
    guests = [member for member in members if context.member(member).guest and member not in season.guests]
    if not guests:
        return []
    known = {member for boompje in season.boompjes.values() for member in boompje.players}
    known |= {result.member for result in season.results.values()}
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


def _bulletin(season: Season, through: dt.date) -> e.BulletinPublished:
    rows = bulletin_rows(season, through)
    return e.BulletinPublished(
        len(season.bulletins) + 1, through, rows, season.missing_sheets(through), season.open_disputes()
    )


def _check_free(season: Season, date: dt.date) -> None:
    if not season.first_date <= date <= season.last_date:
        raise Impossible(
            "outside_season",
            "{date} is outside the season, which runs from {first} to {last}.",
            field="date",
            date=date,
            first=season.first_date,
            last=season.last_date,
        )
    if date in season.days:
        raise Conflict("day_exists", "{date} is a play day already.", field="date", date=date)


def _check_unplayed(season: Season, day: Day) -> None:
    season.check_running()
    if day.date in season.days_played():
        raise Conflict("day_played", "There are boompjes on {date}, so it cannot be moved or cancelled.", date=day.date)
