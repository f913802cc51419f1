"""The play days: adding, moving, cancelling and closing them."""

import datetime as dt
from calendar import MONDAY
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.facts import BoompjeNumber, Event, Form, Part, Recorded, TextRef
from domain.core.fields import about
from domain.core.glossary import Date, Reason, ReasonForm
from domain.core.messages import Message, say
from domain.core.refusals import Conflict, Impossible
from domain.season import parts
from domain.season.bulletins import next_bulletin
from domain.season.draw.rounds import withdrawal
from domain.season.seats import change_boompje
from domain.season.state import LONGEST_SEASON, CorrectedPart, Day, Result, Round, Season, SeasonEvent

FIRST_YEAR, LAST_YEAR = 1900, 2200

Repeat = Literal["weekly", "fortnightly", "first", "second", "third", "fourth", "last"]

_WEEK = dt.timedelta(weeks=1)
_WEEK_OF_MONTH = {"first": 0, "second": 1, "third": 2, "fourth": 3}


class DateForm(Form, frozen=True):
    date: Date


class MoveDayForm(DateForm, frozen=True):
    """A day that has been played only moves `with_sheets`."""

    with_sheets: Annotated[bool, about("Needed to move a day that has been played.")] = False


def check_year(date: dt.date) -> dt.date:
    if not FIRST_YEAR <= date.year <= LAST_YEAR + 1:
        raise Impossible("out_of_range", "{date} cannot be right. Check the year.", field="date", date=date)
    return date


def check_span(first: dt.date, last: dt.date, first_field: str, last_field: str) -> None:
    for field, date in ((first_field, first), (last_field, last)):
        _check_within(date, dt.date(FIRST_YEAR, 1, 1), dt.date(LAST_YEAR, 12, 31), field)
    _check_within(last, first, first + LONGEST_SEASON, last_field)


class DayAdded(SeasonEvent, frozen=True):
    date: dt.date

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        number = len(season.days) + len(season.cancelled) + season.days_removed + 1
        season.days[self.date] = Day(number, self.date, record.position)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.CALENDAR, parts.day(self.date))

    def in_words(self) -> Message:
        return say("{date} is now a play day.", date=self.date)


def add_day(season: Season, date: dt.date) -> list[Event]:
    season.check_running()
    _check_free(season, date)
    return [DayAdded(date)]


class DayMoved(SeasonEvent, frozen=True):
    """A day that was played takes its rounds along, with these boompjes and imported results."""

    date: dt.date
    to: dt.date
    boompjes: tuple[BoompjeNumber, ...] = ()
    results: tuple[int, ...] = ()

    label: ClassVar[Message] = say("The day is moved")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.days[self.to] = replace(season.days.pop(self.date), date=self.to, changed_at=record.position)
        if self.boompjes or self.results:
            _move_play(season, self)
        _lapse_rounds(season, self.date)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.CALENDAR, parts.day(self.date), parts.end_of_day(self.date), parts.day(self.to))
        yield from map(parts.sheet, self.boompjes)

    def in_words(self) -> Message:
        return say("The play day of {date} is moved to {to}.", date=self.date, to=self.to)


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
        return [DayMoved(date, to)]
    boompjes = tuple(one.number for one in season.boompjes.values() if one.date == date)
    results = tuple(one.number for one in season.results.values() if one.date == date)
    lapsed = [round for round in season.rounds.values() if round.date == to]
    return [*map(withdrawal, lapsed), DayMoved(date, to, boompjes, results)]


class CancelDayForm(Form, frozen=True):
    reason: Reason | None = None


class DayCancelled(SeasonEvent, frozen=True):
    date: dt.date
    reason: TextRef | None = None

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.cancelled += (replace(season.days.pop(self.date), changed_at=record.position, reason=self.reason),)
        _lapse_rounds(season, self.date)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.CALENDAR, parts.day(self.date), parts.end_of_day(self.date))

    def in_words(self) -> Message:
        return say("The play day of {date} is cancelled.", date=self.date)


def cancel_day(season: Season, context: Context, date: dt.date, form: CancelDayForm) -> list[Event]:
    season.day(date)
    season.check_running()
    if date in season.days_played():
        raise Conflict("day_played", "There are boompjes on {date}. Withdraw its rounds or void them first.", date=date)
    return [DayCancelled(date, context.optional_remark(form.reason, "reason"))]


class DayRemoved(SeasonEvent, frozen=True):
    """It was never a play day, so it is not shown as cancelled."""

    date: dt.date

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        del season.days[self.date]
        season.days_removed += 1
        _lapse_rounds(season, self.date)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.CALENDAR, parts.day(self.date), parts.end_of_day(self.date))

    def in_words(self) -> Message:
        return say("{date} is no longer a play day.", date=self.date)


class DayClosed(SeasonEvent, frozen=True):
    date: dt.date

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.days[self.date] = replace(season.days[self.date], closed_at=record.position)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.end_of_day(self.date))

    def in_words(self) -> Message:
        return say("The play day of {date} is closed.", date=self.date)


def close_day(season: Season, context: Context, date: dt.date) -> list[Event]:
    """Open boompjes do not hold this up, since paper sheets arrive late. The bulletin names them."""
    if season.day(date).closed_at:
        raise Conflict("day_closed", "{date} is closed already.", date=date)
    if date not in season.days_played():
        raise Conflict("nothing_played", "Nothing was played on {date}. Cancel the day instead.", date=date)
    return [DayClosed(date), next_bulletin(season, date, context)]


class DayReopened(SeasonEvent, frozen=True):
    date: dt.date
    reason: TextRef

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.days[self.date] = replace(season.days[self.date], closed_at=None)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.day(self.date)

    def in_words(self) -> Message:
        return say("The play day of {date} is open again.", date=self.date)


def reopen_day(season: Season, context: Context, date: dt.date, form: ReasonForm) -> list[Event]:
    if not season.day(date).closed_at:
        raise Conflict("day_open", "{date} is not closed.", date=date)
    return [DayReopened(date, context.remark(form.reason))]


def days_by_pattern(first: dt.date, last: dt.date, weekday: int, repeat: Repeat) -> tuple[dt.date, ...]:
    """Monday is weekday 0."""
    start = first + dt.timedelta((weekday - first.weekday()) % 7)
    weekly = tuple(start + week * _WEEK for week in range((last - start) // _WEEK + 1))
    match repeat:
        case "weekly":
            return weekly
        case "fortnightly":
            return weekly[::2]
        case "last":
            return tuple(day for day in weekly if (day + _WEEK).month != day.month)
        case _:
            return tuple(day for day in weekly if (day.day - 1) // 7 == _WEEK_OF_MONTH[repeat])


def fourth_mondays(start_year: int) -> tuple[dt.date, ...]:
    return days_by_pattern(dt.date(start_year, 9, 1), dt.date(start_year + 1, 6, 30), MONDAY, "fourth")


def _lapse_rounds(season: Season, day: dt.date) -> None:
    """Rounds stay behind only when all their boompjes are void, so nobody has had a turn in them."""
    for round in season.rounds_of(day):
        season.rounds[day, round.number] = replace(round, drawn_out={}, lapsed=True)


def _move_play(season: Season, moved: DayMoved) -> None:
    def redated(part: CorrectedPart) -> CorrectedPart:
        return replace(part, date=moved.to) if isinstance(part, Round | Result) and part.date == moved.date else part

    for when, number in [key for key in season.rounds if key[0] == moved.date]:
        season.rounds[moved.to, number] = replace(season.rounds.pop((when, number)), date=moved.to)
    for number in moved.boompjes:
        change_boompje(season, number, date=moved.to)
    for number in moved.results:
        season.results[number] = replace(season.results[number], date=moved.to)
    # An undo must still find the round or the result that its correction changed.
    for number, applied in season.corrections.items():
        season.corrections[number] = replace(applied, before=redated(applied.before), after=redated(applied.after))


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
