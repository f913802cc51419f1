"""The topics of the calendar, attendance and draws."""

import datetime as dt

from domain.facts import EventPart
from domain.league.events import days as e
from journal.mapper import Topics, Version
from service.topics.league import bulletins, opening


class DayMovedV1(EventPart, frozen=True):
    date: dt.date
    to: dt.date


class DayCancelledV1(EventPart, frozen=True):
    date: dt.date


TOPICS: Topics = {
    **opening.TOPICS,
    "day.added.v1": e.DayAdded,
    "day.moved.v1": Version.by_field_names(DayMovedV1, e.DayMoved),
    "day.moved.v2": e.DayMoved,
    "day.cancelled.v1": Version.by_field_names(DayCancelledV1, e.DayCancelled),
    "day.cancelled.v2": e.DayCancelled,
    "day.closed.v1": e.DayClosed,
    "day.reopened.v1": e.DayReopened,
    "player.signed_in.v1": e.PlayerSignedIn,
    "player.signed_out.v1": e.PlayerSignedOut,
    "guest.admitted.v1": e.GuestAdmitted,
    "table.fixed.v1": e.TableFixed,
    "round.drawn.v1": e.RoundDrawn,
    "player.drawn_out.v1": e.PlayerDrawnOut,
    "round.withdrawn.v1": e.RoundWithdrawn,
    "table.added.v1": e.TableAdded,
    "players.swapped.v1": e.PlayersSwapped,
    **bulletins.TOPICS,
}
