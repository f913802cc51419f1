import datetime as dt
from collections.abc import Mapping

from domain.bases import Basis, events_of
from domain.league.events import corrections as c
from domain.league.events import days as d
from domain.league.events.play import ResultImported
from domain.league.season import Season

calendar = events_of(d.DayAdded, d.DayMoved, d.DayCancelled)
bulletins = events_of(d.BulletinPublished)


def fixed_table(member: int) -> Basis[Season]:
    return lambda _, event: isinstance(event, d.TableFixed) and event.member == member


def day(date: dt.date) -> Basis[Season]:
    """Its place on the calendar, its attendance and its rounds."""

    def changed(season: Season, event: object) -> bool:
        match event:
            case d.DayMoved():
                return date in (event.date, event.to)
            case c.SeatCorrected() | c.BoompjeVoided() | c.BoompjeRestored():
                return season.boompjes[event.boompje].date == date
            case d.DayEvent() | c.DrawOutsCorrected() | ResultImported():
                return getattr(event, "date", None) == date
        return False

    return changed


def attendance(date: dt.date, member: int) -> Basis[Season]:
    """Of one member only, so that two people at the door do not hold each other up."""

    def changed(_: Season, event: object) -> bool:
        match event:
            case d.PlayerSignedIn() | d.PlayerSignedOut():
                return (event.date, event.member) == (date, member)
        return _ends_day(event, date)

    return changed


def ticks(date: dt.date, here: Mapping[int, bool]) -> Basis[Season]:
    """A tick that someone else has set in the same way is no reason to lose the whole list."""

    def changed(season: Season, event: object) -> bool:
        if isinstance(event, d.PlayerSignedIn | d.PlayerSignedOut) and event.date == date and date in season.days:
            is_here = event.member in season.days[date].present
            return here.get(event.member, is_here) != is_here
        return _ends_day(event, date)

    return changed


def _ends_day(event: object, date: dt.date) -> bool:
    return isinstance(event, d.DayMoved | d.DayCancelled | d.DayClosed) and event.date == date
