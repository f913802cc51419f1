"""What happens in any game. Events that hold a deal get a subclass in each game, which says what a deal is."""

from abc import abstractmethod
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from domain.core.corrections import AppliedCorrection, Corrected
from domain.core.facts import MemberNumber, TextRef
from domain.core.lines import Line, with_corrected_line, with_line
from domain.core.merges import merged, unmerged
from domain.core.messages import Message, Who, say
from domain.games.state import Game, GameEvent, Payment, Version

E = TypeVar("E")


class GameNamed(GameEvent, frozen=True):
    """A game without this goes by its id."""

    name: TextRef

    def apply(self, game: Game[Any], position: int) -> None:
        game.name = self.name

    def in_words(self) -> Message:
        return say("The game is called “{name}”.", name=self.name)


class DealRecorded(GameEvent, Generic[E], frozen=True):
    line: int
    entry: E

    def apply(self, game: Game[Any], position: int) -> None:
        game.lines = with_line(game.lines, Line(self.line, self.entry, position))

    def in_words(self) -> Message:
        return say("A deal is written on line {line}.", line=self.line)


class LineCorrected(Corrected, GameEvent, frozen=True):
    line: int

    def apply(self, game: Game[Any], position: int) -> None:
        before = self.rewrite(game, position)
        game.corrections[self.correction.number] = AppliedCorrection(self, position, before, game.version(self.line))
        game.rows = game.rows_before(self.line)
        game.balanced_at = position

    def in_words(self) -> Message:
        return say("Line {line} is corrected.", line=self.line)

    @abstractmethod
    def rewrite(self, game: Game[Any], position: int) -> Version[Any]:
        """Changes the line, and gives what it said before."""

    def put(self, game: Game[Any], entry: object, position: int) -> Version[Any]:
        before = game.version(self.line)
        game.lines = with_corrected_line(game.lines, self.line, entry, position)
        return before


class LineReplaced(LineCorrected, Generic[E], frozen=True):
    entry: E

    def rewrite(self, game: Game[Any], position: int) -> Version[Any]:
        return self.put(game, self.entry, position)


class LineInserted(LineCorrected, Generic[E], frozen=True):
    before: int | None
    entry: E

    def rewrite(self, game: Game[Any], position: int) -> Version[Any]:
        game.lines = with_line(game.lines, Line(self.line, self.entry, position), self.before)
        return Version(self.line, None)


class LineVoided(LineCorrected, frozen=True):
    def rewrite(self, game: Game[Any], position: int) -> Version[Any]:
        return self.put(game, None, position)


class CorrectionUndone(LineCorrected, frozen=True):
    def rewrite(self, game: Game[Any], position: int) -> Version[Any]:
        undoes = self.correction.undoes
        return self.put(game, None if undoes is None else game.corrections[undoes].before.entry, position)


class GameFinished(GameEvent, frozen=True):
    def apply(self, game: Game[Any], position: int) -> None:
        game.finished, game.balanced_at = True, position

    def in_words(self) -> Message:
        return say("The game is finished.")


class GameReopened(GameEvent, frozen=True):
    reason: TextRef

    def apply(self, game: Game[Any], position: int) -> None:
        game.finished = False

    def in_words(self) -> Message:
        return say("The game is open again.")


class TransferPaid(GameEvent, frozen=True):
    payment: int
    payer: MemberNumber
    payee: MemberNumber
    amount: int

    def apply(self, game: Game[Any], position: int) -> None:
        game.payments[self.payment] = Payment(self.payment, self.payer, self.payee, self.amount, position)

    def in_words(self) -> Message:
        return say("{payer} has paid {payee}.", payer=Who(self.payer), payee=Who(self.payee))


class PaymentWithdrawn(GameEvent, frozen=True):
    """A transfer was marked paid by mistake."""

    payment: int
    payer: MemberNumber
    payee: MemberNumber

    def apply(self, game: Game[Any], position: int) -> None:
        game.payments[self.payment] = replace(game.payments[self.payment], withdrawn=True)

    def in_words(self) -> Message:
        return say("The payment of {payer} to {payee} is taken back.", payer=Who(self.payer), payee=Who(self.payee))


class SeatMerged(GameEvent, frozen=True):
    """The club merged two members. From here on, all that the game has of `member` is of `into`."""

    merge: int
    member: MemberNumber
    into: MemberNumber

    def apply(self, game: Game[Any], position: int) -> None:
        game.merges.add(self.merge)
        game.renumber(self.member, self.into)

    def in_words(self) -> Message:
        return merged(self.member, self.into)


class SeatUnmerged(GameEvent, frozen=True):
    merge: int
    member: MemberNumber
    into: MemberNumber

    def apply(self, game: Game[Any], position: int) -> None:
        game.merges.remove(self.merge)
        game.renumber(self.into, self.member)

    def in_words(self) -> Message:
        return unmerged(self.member, self.into)
