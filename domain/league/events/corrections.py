import datetime as dt
from fractions import Fraction
from typing import Literal

from domain.corrections import Corrected
from domain.facts import BoompjeNumber, Event, MemberNumber, TextRef
from domain.league.events.play import Totals
from domain.league.rules import Rulebook
from domain.wiezen.entries import Entry


class SheetCorrected(Corrected, frozen=True):
    boompje: BoompjeNumber


class LineCorrected(SheetCorrected, frozen=True):
    line: int


class LineReplaced(LineCorrected, frozen=True):
    """Also brings a void line back."""

    entry: Entry


class LineVoided(LineCorrected, frozen=True): ...


class LineInserted(LineCorrected, frozen=True):
    entry: Entry
    before: int | None


class TotalsReplaced(SheetCorrected, frozen=True):
    totals: Totals


class BoompjeVoided(SheetCorrected, frozen=True): ...


class BoompjeRestored(SheetCorrected, frozen=True): ...


class BoompjeReopened(SheetCorrected, frozen=True):
    """Paper totals go, and the lines that they superseded count again."""


class BoompjeRefinished(SheetCorrected, frozen=True):
    """Undoes a reopening."""

    totals: Totals | None
    finish_reason: TextRef | None
    deals: int


class SeatCorrected(SheetCorrected, frozen=True):
    """The two players change places in the round. What the sheets say stays with the seat."""

    players: tuple[MemberNumber, MemberNumber]
    boompjes: tuple[BoompjeNumber, ...]


class SeatHandedOver(SeatCorrected, frozen=True):
    """In a merge, or in undoing one: the second player takes the seat of the first. The rest of the round stays."""


class DrawOutsCorrected(Corrected, frozen=True):
    date: dt.date
    round: int
    drawn_out: tuple[MemberNumber, ...]


class RulesAmended(Corrected, frozen=True):
    rules: Rulebook


class GuestCorrected(Corrected, frozen=True):
    member: MemberNumber
    guest: bool


class ResultCorrected(Corrected, frozen=True):
    result: int
    member: MemberNumber
    points: Fraction
    dames: int
    void: bool


class MergeFollowed(Corrected, frozen=True):
    """The first event of its correction. Those that follow it move the seats and the imported results."""

    merge: int
    member: MemberNumber
    into: MemberNumber


class PlayerMerged(MergeFollowed, frozen=True):
    """The club merged two members. `into` takes over attendance, draw-outs, entries, disputes and the tiebreak."""


class PlayerUnmerged(MergeFollowed, frozen=True): ...


class ImportUndone(Corrected, frozen=True):
    """The first event of its correction. Those that follow it take back each thing that the import made."""

    position: int  # of the import's last event


class DisputeRaised(Event, frozen=True):
    dispute: int
    boompje: BoompjeNumber
    line: int | None
    member: MemberNumber | None
    claim: TextRef


class DisputeSettled(Event, frozen=True):
    dispute: int
    boompje: BoompjeNumber
    verdict: Literal["upheld", "rejected"]
    reason: TextRef


AnyCorrection = (
    LineReplaced
    | LineVoided
    | LineInserted
    | TotalsReplaced
    | BoompjeVoided
    | BoompjeRestored
    | BoompjeReopened
    | BoompjeRefinished
    | SeatCorrected
    | DrawOutsCorrected
    | RulesAmended
    | GuestCorrected
    | ResultCorrected
    | PlayerMerged
    | PlayerUnmerged
    | ImportUndone
)
