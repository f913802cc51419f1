"""What happens in any game. Events that hold a deal get a subclass in each game, which says what a deal is."""

from typing import Generic, TypeVar

from domain.corrections import Corrected
from domain.facts import Event, MemberNumber, TextRef

E = TypeVar("E")


class GameNamed(Event, frozen=True):
    """A game without this goes by its id."""

    name: TextRef


class DealRecorded(Event, Generic[E], frozen=True):
    line: int
    entry: E


class LineCorrected(Corrected, frozen=True):
    line: int


class LineReplaced(LineCorrected, Generic[E], frozen=True):
    entry: E


class LineInserted(LineCorrected, Generic[E], frozen=True):
    before: int | None
    entry: E


class LineVoided(LineCorrected, frozen=True):
    pass


class CorrectionUndone(LineCorrected, frozen=True):
    pass


class GameFinished(Event, frozen=True):
    pass


class GameReopened(Event, frozen=True):
    reason: TextRef


class TransferPaid(Event, frozen=True):
    payment: int
    payer: MemberNumber
    payee: MemberNumber
    amount: int


class PaymentWithdrawn(Event, frozen=True):
    """A transfer was marked paid by mistake."""

    payment: int
    payer: MemberNumber
    payee: MemberNumber


class SeatMerged(Event, frozen=True):
    """The club merged two members. From here on, all that the game has of `member` is of `into`."""

    merge: int
    member: MemberNumber
    into: MemberNumber


class SeatUnmerged(Event, frozen=True):
    merge: int
    member: MemberNumber
    into: MemberNumber


AnyLineCorrection = LineReplaced[E] | LineInserted[E] | LineVoided | CorrectionUndone
GameEvent = (
    GameNamed
    | DealRecorded[E]
    | AnyLineCorrection[E]
    | GameFinished
    | GameReopened
    | TransferPaid
    | PaymentWithdrawn
    | SeatMerged
    | SeatUnmerged
)
