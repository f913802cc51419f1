"""The topics of play days and attendance."""

import datetime as dt

from domain.core.facts import EventPart
from domain.season.attendance import GuestAdmitted, PlayerSignedIn, PlayerSignedOut
from domain.season.calendar import DayAdded, DayCancelled, DayClosed, DayMoved, DayRemoved, DayReopened
from domain.season.side import SideDeclared
from journal.mapper import Topics, Version


class DayMovedV1(EventPart, frozen=True):
    date: dt.date
    to: dt.date


class DayCancelledV1(EventPart, frozen=True):
    date: dt.date


TOPICS: Topics = {
    "side.declared.v1": SideDeclared,
    "day.added.v1": DayAdded,
    "day.moved.v1": Version(DayMovedV1, DayMoved),
    "day.moved.v2": DayMoved,
    "day.cancelled.v1": Version(DayCancelledV1, DayCancelled),
    "day.cancelled.v2": DayCancelled,
    "day.removed.v1": DayRemoved,
    "day.closed.v1": DayClosed,
    "day.reopened.v1": DayReopened,
    "player.signed_in.v1": PlayerSignedIn,
    "player.signed_out.v1": PlayerSignedOut,
    "guest.admitted.v1": GuestAdmitted,
}
