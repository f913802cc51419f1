import datetime as dt
from fractions import Fraction

from domain.facts import BoompjeNumber, Event, EventPart, MemberNumber, TextRef
from domain.wiezen.entries import Deal, Penalty


class SheetEvent(Event, frozen=True):
    boompje: BoompjeNumber


class DealRecorded(SheetEvent, frozen=True):
    line: int
    entry: Deal


class TiebreakDealRecorded(DealRecorded, frozen=True): ...


class PenaltyRecorded(SheetEvent, frozen=True):
    line: int
    entry: Penalty
    before: int | None  # the line that it goes in front of, if not at the end


class Totals(EventPart, frozen=True):
    """The last line of a paper sheet, in seat order."""

    scores: tuple[int, ...]
    dames: tuple[int, ...]
    lines_superseded: int  # lines up to this number no longer count
    accepted: TextRef | None  # why the board took it although it does not add up


class TotalsRecorded(SheetEvent, frozen=True):
    totals: Totals


class BoompjeFinished(SheetEvent, frozen=True):
    reason: TextRef | None  # none when its last deal or its totals finished it


class ScorekeeperChanged(SheetEvent, frozen=True):
    seat: int


class DamesNoted(SheetEvent, frozen=True):
    dames: tuple[int, ...]


class PassRenewed(SheetEvent, frozen=True):
    """The sheet gets a new QR code, and the earlier ones stop working."""


class KeyedLine(EventPart, frozen=True):
    key: str
    line: int
    digest: str  # of the entry as it was sent, without its note


class LinesHandedIn(SheetEvent, frozen=True):
    """The keys by which a phone knows these lines, so that sending them again stores nothing."""

    lines: tuple[KeyedLine, ...]


class ResultImported(Event, frozen=True):
    """One player's boompje, of which only the league points were kept."""

    result: int
    date: dt.date
    round: int
    member: MemberNumber
    points: Fraction
    dames: int


AnySheetEvent = (
    DealRecorded
    | TiebreakDealRecorded
    | PenaltyRecorded
    | TotalsRecorded
    | BoompjeFinished
    | ScorekeeperChanged
    | DamesNoted
    | PassRenewed
    | LinesHandedIn
)
