"""The play days, also as an iCalendar feed."""

import datetime as dt
from typing import NamedTuple
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event, vText

from domain.club.seasons import SeasonNamed
from domain.club.settings import ClubChanged
from domain.core.glossary import ReasonForm
from domain.core.messages import say
from domain.core.staleness import rests_on
from domain.season import calendar, parts
from domain.season.calendar import CancelDayForm, DateForm, MoveDayForm
from domain.season.rules import Rulebook
from domain.season.state import Day, Season
from projections.season.bulletins import BulletinView
from projections.season.calendar import DaySummary, DayView, Link, Phase, SeasonView, day_view, next_day, phase
from service.core.credentials import new_pass
from service.core.downloads import Download
from service.core.rights import Right, needs
from service.season.bulletins import just_published
from service.season.seasons import SeasonAccess, get_season
from service.season.side_events import events_beside

MEDIA_TYPE = "text/calendar"
AFTERNOON = dt.timedelta(hours=4)


@needs(Right.RESULTS)
def get_day(access: SeasonAccess, date: dt.date) -> DayView:
    """Read who is here, and the day's rounds."""
    return day_view(access.state, access.state.day(date), access.position, access.localizer)


@needs(Right.BOARD)
def add_day(access: SeasonAccess, body: DateForm) -> SeasonView:
    """Add a play day."""
    done = access.write(rests_on(parts.CALENDAR), lambda season, _: calendar.add_day(season, body.date))
    return get_season(done.after)


@needs(Right.BOARD)
def move_day(access: SeasonAccess, date: dt.date, body: MoveDayForm) -> SeasonView:
    """Move a play day to another date. Payments and bulletins keep their own dates."""
    done = access.write(
        rests_on(parts.day(date)), lambda season, _: calendar.move_day(season, date, body.date, body.with_sheets)
    )
    return get_season(done.after)


@needs(Right.BOARD)
def cancel_day(access: SeasonAccess, date: dt.date) -> SeasonView:
    """Cancel a play day."""
    return call_off_day(access, date, CancelDayForm())


@needs(Right.BOARD)
def call_off_day(access: SeasonAccess, date: dt.date, body: CancelDayForm) -> SeasonView:
    """Cancel a play day, and say why."""
    done = access.write(
        rests_on(parts.day(date)), lambda season, context: calendar.cancel_day(season, context, date, body)
    )
    return get_season(done.after)


@needs(Right.SCORE)
def close_day(access: SeasonAccess, date: dt.date) -> BulletinView:
    """Close the day and publish the provisional standings.

    Missing sheets can still be entered afterwards. The tables' codes stop working.
    """
    done = access.write(rests_on(parts.day(date)), lambda season, context: calendar.close_day(season, context, date))
    return just_published(done)


@needs(Right.BOARD)
def reopen_day(access: SeasonAccess, date: dt.date, body: ReasonForm) -> DayView:
    """Reopen a closed day. Its bulletin stays as it was published."""
    done = access.write(
        rests_on(parts.day(date)), lambda season, context: calendar.reopen_day(season, context, date, body)
    )
    return get_day(done.after, date)


@needs(Right.CALENDAR)
def get_calendar(access: SeasonAccess) -> Download:
    """Download the play days as iCalendar, with the side events that go with them."""
    season, club = access.state, access.localizer.club_text(access.club.state.name)
    calendar = Calendar()
    calendar.add("prodid", "-//Boompje//Play days//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", vText(f"{club} {access.localizer.season_title(season.id)}"))
    changes = [one for one in access.club.records(0) if isinstance(one.data, ClubChanged | SeasonNamed)]
    for part in (access, *events_beside(access)):
        own = [one.recorded_at for one in changes if getattr(one.data, "season", None) in (None, part.state.id)]
        for day in sorted([*part.state.days.values(), *part.state.cancelled], key=lambda day: day.date):
            calendar.add_component(_event(part, day, club, own))
    return Download(calendar.to_ical(), MEDIA_TYPE, f"{access.club.state.id}-{season.id}.ics")


@needs(Right.READ)
def get_calendar_link(access: SeasonAccess) -> Link:
    """Get an address that a calendar app can subscribe to. It opens the play days and nothing else."""
    token = new_pass(access.club, "calendar", access.state.id)
    return Link(token, f"/v1/{access.stream.address.name}/calendar.ics?pass={token}", access.position)


class Schedule(NamedTuple):
    season: SeasonView
    phases: dict[dt.date, Phase]
    next: DaySummary | None


@needs(Right.RESULTS)
def get_schedule(access: SeasonAccess) -> Schedule:
    season, today = get_season(access), access.today()
    return Schedule(season, {day.date: phase(day, today) for day in season.days}, next_day(season, today))


@needs(Right.RESULTS)
def days_played(access: SeasonAccess) -> list[dt.date]:
    return sorted(access.state.days_played())


@needs(Right.RESULTS)
def days_with_sheets(access: SeasonAccess) -> list[dt.date]:
    """Void sheets and those of a tiebreak count too."""
    return sorted({one.date for one in access.state.boompjes.values() if not one.withdrawn})


def _event(access: SeasonAccess, day: Day, club: str | None, club_changes: list[dt.datetime]) -> Event:
    rules = access.state.rules
    starts = dt.datetime.combine(day.date, rules.starts_at, ZoneInfo(access.club.state.time_zone)).astimezone(dt.UTC)
    event = Event()
    event.add("uid", f"{access.stream.address.id}-{day.number}")
    # A calendar app takes over a change only if the sequence went up. The club's zone, name and language show too.
    changed_at = max(day.changed_at, _times_changed_at(access.state))
    event.add("sequence", changed_at - 1 + len(club_changes))
    event.add("dtstamp", max([access.stream.record(changed_at).recorded_at, *club_changes]))
    event.add("dtstart", starts)
    event.add("dtend", starts + AFTERNOON)
    name = access.localizer.season_name(access.state.id)
    event.add("summary", name or access.localizer.say(say("Wiezen at {club}", club=club)))
    if venue := access.localizer.venue(access.state.id):
        event.add("location", venue)
    if rules.has_deadline:
        deadline = say("Sign in by {time}.", time=rules.sign_in_by.strftime("%H:%M"))
        event.add("description", access.localizer.say(deadline))
    event.add("status", "CANCELLED" if day in access.state.cancelled else "CONFIRMED")
    return event


def _times_changed_at(season: Season) -> int:
    def times(rules: object) -> tuple[dt.time, dt.time] | None:
        return (rules.starts_at, rules.sign_in_by) if isinstance(rules, Rulebook) else None

    return max(
        (one.position for one in season.corrections.values() if times(one.before) != times(one.after)), default=1
    )
