import datetime as dt
from fractions import Fraction
from typing import Literal

from domain.facts import BoompjeNumber, Event, EventPart, MemberNumber, TextRef
from domain.league.rules import Rulebook

DrawOutCause = Literal[
    "by_hand", "volunteer", "fewest_today", "longest_ago", "fewest_this_season", "most_boompjes", "lot"
]


class DayEvent(Event, frozen=True): ...


class SeasonOpened(Event, frozen=True):
    season: str
    start_year: int | None  # none if it has a calendar of its own, and does not run from September to August
    rules: Rulebook
    days: tuple[dt.date, ...]


class DayAdded(DayEvent, frozen=True):
    date: dt.date


class DayMoved(DayEvent, frozen=True):
    """A day that was played takes its rounds along, with these boompjes and imported results."""

    date: dt.date
    to: dt.date
    boompjes: tuple[BoompjeNumber, ...] = ()
    results: tuple[int, ...] = ()


class DayCancelled(DayEvent, frozen=True):
    date: dt.date
    reason: TextRef | None = None


class DayClosed(DayEvent, frozen=True):
    date: dt.date


class DayReopened(DayEvent, frozen=True):
    date: dt.date
    reason: TextRef


class PlayerSignedIn(DayEvent, frozen=True):
    date: dt.date
    member: MemberNumber
    late: bool
    fourth_round: bool


class PlayerSignedOut(DayEvent, frozen=True):
    date: dt.date
    member: MemberNumber


class GuestAdmitted(DayEvent, frozen=True):
    """They play this season as a guest, whatever they become later."""

    member: MemberNumber


class TableFixed(DayEvent, frozen=True):
    """Every draw by lot puts this member at this table. None lets them go again."""

    member: MemberNumber
    table: int | None


class DrawnTable(EventPart, frozen=True):
    boompje: BoompjeNumber
    players: tuple[MemberNumber, ...]


class RoundDrawn(DayEvent, frozen=True):
    date: dt.date
    round: int
    tables: tuple[DrawnTable, ...]
    seed: int | None  # none when drawn by hand


class PlayerDrawnOut(DayEvent, frozen=True):
    date: dt.date
    round: int
    member: MemberNumber
    cause: DrawOutCause


class RoundWithdrawn(DayEvent, frozen=True):
    date: dt.date
    round: int
    boompjes: tuple[BoompjeNumber, ...]


class TableAdded(DayEvent, frozen=True):
    """Whoever of them was drawn out no longer is."""

    date: dt.date
    round: int
    boompje: BoompjeNumber
    players: tuple[MemberNumber, ...]


class PlayersSwapped(DayEvent, frozen=True):
    """Each takes the other's place in the round: a seat, a draw-out, or none."""

    date: dt.date
    round: int
    players: tuple[MemberNumber, MemberNumber]
    boompjes: tuple[BoompjeNumber, ...]


class BulletinRow(EventPart, frozen=True):
    rank: int | None  # none for a player who has not played the minimum
    member: MemberNumber
    points: Fraction
    played: int
    counted: int
    dames: int
    value: Fraction  # what the rows are ranked by


class SealedName(EventPart, frozen=True):
    """The digest of the name that a member had. It is no TextRef: the text is the club's, and is erased there."""

    member: MemberNumber
    digest: str


class FinalPlace(EventPart, frozen=True):
    member: MemberNumber
    place: int


class BulletinPublished(DayEvent, frozen=True):
    bulletin: int
    through: dt.date
    rows: tuple[BulletinRow, ...]
    missing_sheets: tuple[int, ...]
    open_disputes: tuple[int, ...]
    names: tuple[SealedName, ...] = ()  # the first release kept none
    # The first two releases kept neither of these.
    final_places: tuple[FinalPlace, ...] | None = None  # empty until the title is decided
    club_position: int | None = None  # how far the club's log had come


AnyDayEvent = (
    DayAdded
    | DayMoved
    | DayCancelled
    | DayClosed
    | DayReopened
    | PlayerSignedIn
    | PlayerSignedOut
    | GuestAdmitted
    | TableFixed
    | RoundDrawn
    | PlayerDrawnOut
    | RoundWithdrawn
    | TableAdded
    | PlayersSwapped
    | BulletinPublished
)
