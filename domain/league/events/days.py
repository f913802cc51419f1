import datetime as dt
from typing import Literal

from msgspec import Struct

from domain.facts import Event, TextRef
from domain.league.rules import Rules

DrawOutCause = Literal[
    "by_hand", "volunteer", "fewest_today", "longest_ago", "fewest_this_season", "most_boompjes", "lot"
]


class DayEvent(Event, frozen=True): ...


class SeasonOpened(Event, frozen=True):
    season: str
    start_year: int
    rules: Rules
    days: tuple[dt.date, ...]


class DayAdded(DayEvent, frozen=True):
    date: dt.date


class DayMoved(DayEvent, frozen=True):
    date: dt.date
    to: dt.date


class DayCancelled(DayEvent, frozen=True):
    date: dt.date


class DayClosed(DayEvent, frozen=True):
    date: dt.date


class DayReopened(DayEvent, frozen=True):
    date: dt.date
    reason: TextRef


class PlayerSignedIn(DayEvent, frozen=True):
    date: dt.date
    member: int
    late: bool
    fourth_round: bool


class PlayerSignedOut(DayEvent, frozen=True):
    date: dt.date
    member: int


class GuestAdmitted(DayEvent, frozen=True):
    """They play this season as a guest, whatever they become later."""

    member: int


class DrawnTable(Struct, frozen=True):
    boompje: int
    players: tuple[int, ...]


class RoundDrawn(DayEvent, frozen=True):
    date: dt.date
    round: int
    tables: tuple[DrawnTable, ...]
    seed: int | None  # none when drawn by hand


class PlayerDrawnOut(DayEvent, frozen=True):
    date: dt.date
    round: int
    member: int
    cause: DrawOutCause


class RoundWithdrawn(DayEvent, frozen=True):
    date: dt.date
    round: int
    boompjes: tuple[int, ...]


class TableAdded(DayEvent, frozen=True):
    """Whoever of them was drawn out no longer is."""

    date: dt.date
    round: int
    boompje: int
    players: tuple[int, ...]


class PlayersSwapped(DayEvent, frozen=True):
    """Each takes the other's place in the round: a seat, a draw-out, or none."""

    date: dt.date
    round: int
    players: tuple[int, int]
    boompjes: tuple[int, ...]


class BulletinRow(Struct, frozen=True):
    rank: int
    member: int
    twelfths: int
    played: int
    counted: int
    dames: int


class BulletinPublished(DayEvent, frozen=True):
    bulletin: int
    through: dt.date
    rows: tuple[BulletinRow, ...]
    missing_sheets: tuple[int, ...]
    open_disputes: tuple[int, ...]
