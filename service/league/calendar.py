"""The play days as an iCalendar feed."""

import datetime as dt
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event, vText

from domain.club.settings import ClubChanged
from domain.core.messages import say
from domain.season.rules import Rulebook
from domain.season.state import Day, Season
from projections.league.days import Link
from service.core.credentials import new_pass
from service.core.downloads import Download
from service.core.rights import Right, needs
from service.season.seasons import SeasonAccess

MEDIA_TYPE = "text/calendar"
AFTERNOON = dt.timedelta(hours=4)


@needs(Right.CALENDAR)
def get_calendar(access: SeasonAccess) -> Download:
    """Download the play days as iCalendar."""
    season, club = access.state, access.localizer.club_text(access.club.state.name)
    calendar = Calendar()
    calendar.add("prodid", "-//Boompje//Play days//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", vText(f"{club} {season.id}"))
    club_changes = [one.recorded_at for one in access.club.records(0) if isinstance(one.data, ClubChanged)]
    for day in sorted([*season.days.values(), *season.cancelled], key=lambda day: day.date):
        calendar.add_component(_event(access, day, club, club_changes))
    return Download(calendar.to_ical(), MEDIA_TYPE, f"{access.club.state.id}-{season.id}.ics")


@needs(Right.READ)
def get_calendar_link(access: SeasonAccess) -> Link:
    """Get an address that a calendar app can subscribe to. It opens the play days and nothing else."""
    token = new_pass(access.club, "calendar", access.state.id)
    return Link(token, f"/v1/{access.stream.address.name}/calendar.ics?pass={token}", access.position)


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
    event.add("summary", access.localizer.say(say("Wiezen at {club}", club=club)))
    event.add("description", access.localizer.say(say("Sign in by {time}.", time=rules.sign_in_by.strftime("%H:%M"))))
    event.add("status", "CANCELLED" if day in access.state.cancelled else "CONFIRMED")
    return event


def _times_changed_at(season: Season) -> int:
    def times(rules: object) -> tuple[dt.time, dt.time] | None:
        return (rules.starts_at, rules.sign_in_by) if isinstance(rules, Rulebook) else None

    return max(
        (one.position for one in season.corrections.values() if times(one.before) != times(one.after)), default=1
    )
