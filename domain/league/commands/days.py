"""The calendar, signing in, and closing a day."""

import datetime as dt
from calendar import MONDAY

from domain.context import Context
from domain.facts import Event, Form
from domain.league.events import days as e
from domain.league.events.corrections import GuestCorrected
from domain.league.ranking import standings
from domain.league.rules import DEFAULT_RULES, RulesForm, amended
from domain.league.season import Day, Round, Season, in_play
from domain.messages import Who, say
from domain.refusals import Conflict, Impossible, check_range

FIRST_YEAR, LAST_YEAR = 1900, 2200


class SeasonForm(Form, frozen=True):
    id: str
    start_year: int
    rules: RulesForm = RulesForm()


class DateForm(Form, frozen=True):
    date: dt.date


class MoveDayForm(DateForm, frozen=True):
    """A day that has been played only moves `with_sheets`."""

    with_sheets: bool = False


class CancelDayForm(Form, frozen=True):
    reason: str | None = None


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
    _check_free(season, to)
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


def close_day(season: Season, date: dt.date) -> list[Event]:
    """Open boompjes do not hold this up, since paper sheets arrive late. The bulletin names them."""
    if season.day(date).closed_at:
        raise Conflict("day_closed", "{date} is closed already.", date=date)
    if date not in season.days_played():
        raise Conflict("nothing_played", "Nothing was played on {date}. Cancel the day instead.", date=date)
    return [e.DayClosed(date), next_bulletin(season, date)]


def reopen_day(season: Season, context: Context, date: dt.date, form: ReasonForm) -> list[Event]:
    if not season.day(date).closed_at:
        raise Conflict("day_open", "{date} is not closed.", date=date)
    return [e.DayReopened(date, context.remark(form.reason))]


def publish_bulletin(season: Season, context: Context, form: BulletinForm) -> list[Event]:
    played = [day for day in season.days_played() if day <= (form.through or dt.date.max)]
    if not played:
        raise Conflict("nothing_played", "Nothing has been played yet.")
    day = season.day(max(played))
    if day.bulletin and not bulletin_outdated(season, day):
        context.warn("bulletin_unchanged", say("Nothing has changed since bulletin {number}.", number=day.bulletin))
    return [next_bulletin(season, day.date)]


def bulletin_outdated(season: Season, day: Day) -> bool:
    """Whether a late sheet, a correction or a move has overtaken the day's latest bulletin."""
    if day.bulletin is None or day.date not in season.days_played():
        return False
    then, now = season.bulletins[day.bulletin - 1].data, next_bulletin(season, day.date)
    return (then.through, then.rows, then.missing_sheets) != (now.through, now.rows, now.missing_sheets)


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
    """Whether someone is a guest is settled for the season when they first play in it, or by a correction."""
    guests = [member for member in members if context.member(member).guest and member not in season.guests]
    if not guests:
        return []
    known = {member for boompje in season.boompjes.values() for member in boompje.players}
    known |= {result.member for result in season.results.values()}
    known |= {one.event.member for one in season.corrections.values() if isinstance(one.event, GuestCorrected)}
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


def next_bulletin(season: Season, through: dt.date) -> e.BulletinPublished:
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
