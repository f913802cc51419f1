import datetime as dt

from domain.bases import Basis, events_of
from domain.league.events import corrections as c
from domain.league.events import days as d
from domain.league.events.play import ResultImported
from domain.league.season import Season

calendar = events_of(d.DayAdded, d.DayMoved, d.DayCancelled)
bulletins = events_of(d.BulletinPublished)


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
            case d.DayMoved() | d.DayCancelled() | d.DayClosed():
                return event.date == date
        return False

    return changed
