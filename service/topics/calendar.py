"""The topics of play days and attendance."""

import datetime as dt

from domain.core.facts import EventPart
from domain.league.events import days as e
from journal.mapper import Topics, Version


class DayMovedV1(EventPart, frozen=True):
    date: dt.date
    to: dt.date


class DayCancelledV1(EventPart, frozen=True):
    date: dt.date


TOPICS: Topics = {
    "day.added.v1": e.DayAdded,
    "day.moved.v1": Version(DayMovedV1, e.DayMoved),
    "day.moved.v2": e.DayMoved,
    "day.cancelled.v1": Version(DayCancelledV1, e.DayCancelled),
    "day.cancelled.v2": e.DayCancelled,
    "day.closed.v1": e.DayClosed,
    "day.reopened.v1": e.DayReopened,
    "player.signed_in.v1": e.PlayerSignedIn,
    "player.signed_out.v1": e.PlayerSignedOut,
    "guest.admitted.v1": e.GuestAdmitted,
}
