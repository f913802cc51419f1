"""Recording, correcting and finishing, for any game. Events that hold a deal get a subclass in each game."""

import datetime as dt
from abc import abstractmethod
from typing import Annotated, Any, Generic, TypeVar

from domain.club.context import Context, warn_if_ahead
from domain.core import lines
from domain.core.corrections import (
    AppliedCorrection,
    Corrected,
    CorrectionForm,
    CorrectionInfo,
    Undo,
    check_untouched,
    correction_to_undo,
    nothing_to_change,
)
from domain.core.facts import Event, Form, TextRef
from domain.core.fields import about
from domain.core.glossary import NEW_ENTRY, Date, Dealer, ExpectedDeal, Line, Reason
from domain.core.lines import (
    check_deal_number,
    check_deal_of_line,
    find_line,
    line_to_correct,
    next_line,
    with_corrected_line,
    with_line,
)
from domain.core.messages import Message, say
from domain.core.refusals import Conflict, Forbidden
from domain.games.state import Game, GameEvent, Row, Version
from domain.season.calendar import check_year

F = TypeVar("F")

E = TypeVar("E")

MAX_LINES = 2000
# A Kratzen pot can grow eightfold in a deal. JSON clients read integers exactly up to 9,000 times this.
CEILING = 10**12


class ReplaceGameLine(CorrectionForm, Generic[F], frozen=True, kw_only=True, tag="replace_line"):
    """Put another deal on a line."""

    line: Line
    entry: Annotated[F, NEW_ENTRY]


class InsertGameLine(CorrectionForm, Generic[F], frozen=True, kw_only=True, tag="insert_line"):
    """Add a forgotten deal before a line, or else at the end."""

    entry: Annotated[F, NEW_ENTRY]
    before: Annotated[int | None, about("The line that it precedes. Left out: it is last.")] = None


class VoidGameLine(CorrectionForm, frozen=True, kw_only=True, tag="void_line"):
    """Strike a line out."""

    line: Line


class FinishGameForm(Form, frozen=True):
    pass


class GameNamed(GameEvent, frozen=True):
    """A game without this goes by its id."""

    name: TextRef

    def apply(self, game: Game[Any], position: int) -> None:
        game.name = self.name

    def in_words(self) -> Message:
        return say("The game is called “{name}”.", name=self.name)


class GameDateForm(Form, frozen=True):
    date: Date


class GameDated(GameEvent, frozen=True):
    """A game without this is of the day on which it was started."""

    date: dt.date

    def apply(self, game: Game[Any], position: int) -> None:
        game.date = self.date

    def in_words(self) -> Message:
        return say("The date of the game is {date}.", date=self.date)


def give_date(context: Context, date: dt.date) -> list[Event]:
    warn_if_ahead(context, check_year(date))
    return [GameDated(date)]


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
        game.lines = with_line(game.lines, lines.Line(self.line, self.entry, position), self.before)
        return Version(self.line, None)


class LineVoided(LineCorrected, frozen=True):
    def rewrite(self, game: Game[Any], position: int) -> Version[Any]:
        return self.put(game, None, position)


class CorrectionUndone(LineCorrected, frozen=True):
    def rewrite(self, game: Game[Any], position: int) -> Version[Any]:
        undoes = self.correction.undoes
        return self.put(game, None if undoes is None else game.corrections[undoes].before.entry, position)


GameCorrection = ReplaceGameLine[Any] | InsertGameLine[Any] | VoidGameLine | Undo


class GameDealForm(Form, frozen=True, kw_only=True):
    """`dealer` is needed only out of turn. `deal` is the number that the client believes this deal has."""

    dealer: Dealer | None = None
    deal: ExpectedDeal | None = None


def record_deal(game: Game[Any], form: GameDealForm) -> list[Event]:
    check_open(game)
    check_deal_number(form.deal, len(game.rows) + 1)
    return within_ceiling(game, [game.recorded(_new_line(game), game.entry(form, game.last_row))])


def correct(game: Game[Any], context: Context, form: GameCorrection) -> list[Event]:
    check_may_correct(game, context)
    undoes = form.correction if isinstance(form, Undo) else None
    info = CorrectionInfo(len(game.corrections) + 1, context.remark(form.reason), undoes)
    return within_ceiling(game, [_correction(game, context, form, info)])


class GameFinished(GameEvent, frozen=True):
    def apply(self, game: Game[Any], position: int) -> None:
        game.finished, game.balanced_at = True, position

    def in_words(self) -> Message:
        return say("The game is finished.")


def finish(game: Game[Any]) -> list[Event]:
    check_open(game)
    return [GameFinished()]


class ReopenGameForm(Form, frozen=True):
    reason: Reason


class GameReopened(GameEvent, frozen=True):
    reason: TextRef

    def apply(self, game: Game[Any], position: int) -> None:
        game.finished = False

    def in_words(self) -> Message:
        return say("The game is open again.")


def reopen(game: Game[Any], context: Context, form: ReopenGameForm) -> list[Event]:
    check_finished(game)
    return [GameReopened(context.remark(form.reason))]


def check_may_correct(game: Game[Any], context: Context) -> None:
    if game.finished and not context.by_board:
        raise Forbidden("wrong_role", "This game is finished. Only the board can correct it now.")


def check_open(game: Game[Any]) -> None:
    if game.finished:
        raise Conflict("game_finished", "This game is finished. The board can correct it or reopen it.")


def check_finished(game: Game[Any]) -> None:
    if not game.finished:
        raise Conflict("game_not_finished", "This game is not finished yet.")


class DealRecorded(GameEvent, Generic[E], frozen=True):
    line: int
    entry: E

    def apply(self, game: Game[Any], position: int) -> None:
        game.lines = with_line(game.lines, lines.Line(self.line, self.entry, position))

    def in_words(self) -> Message:
        return say("A deal is written on line {line}.", line=self.line)


def within_ceiling(game: Game[Any], events: list[GameEvent]) -> list[Event]:
    rows = game.evolved((0, event) for event in events).rows
    for row in rows[-1:] if isinstance(events[0], DealRecorded) else rows:
        if max(row.pot, *map(abs, row.balances.values())) > CEILING:
            raise Conflict(
                "past_ceiling",
                "At deal {deal} the pot or a balance would pass {most}, the most that a game can hold.",
                deal=row.deal,
                most=CEILING,
            )
    return [*events]


def _correction(game: Game[Any], context: Context, form: GameCorrection, info: CorrectionInfo) -> GameEvent:
    match form:
        case ReplaceGameLine():
            old = line_to_correct(game.lines, form.line).entry
            entry = game.corrected_entry(context, form, _row_before(game, form.line, form.entry), old)
            if entry == old:
                raise nothing_to_change()
            return game.replaced(info, form.line, entry)
        case InsertGameLine():
            at = None if form.before is None else find_line(game.lines, form.before, "before").entry
            entry = game.corrected_entry(context, form, _row_before(game, form.before, form.entry), at)
            return game.inserted(info, _new_line(game), form.before, entry)
        case VoidGameLine():
            return LineVoided(info, line_to_correct(game.lines, form.line).number)
        case Undo():
            corrected = correction_to_undo(game.corrections, form.correction).after
            check_untouched(form.correction, corrected, game.version(corrected.line))
            return CorrectionUndone(info, corrected.line)


def _row_before(game: Game[Any], line: int | None, form: GameDealForm) -> Row[Any] | None:
    rows = game.rows_before(line)
    check_deal_of_line(form.deal, len(rows) + 1)
    return rows[-1] if rows else None


def _new_line(game: Game[Any]) -> int:
    if len(game.lines) >= MAX_LINES:
        raise Conflict("game_full", "A game can have {most} lines. Finish it and start another.", most=MAX_LINES)
    return next_line(game.lines)
