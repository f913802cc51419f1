"""Recording, correcting and finishing, for any game."""

from typing import Any

from domain.club.context import Context
from domain.core.corrections import CorrectionInfo, Undo, check_untouched, correction_to_undo, nothing_to_change
from domain.core.facts import Event
from domain.core.lines import check_deal_number, check_deal_of_line, find_line, line_to_correct, next_line
from domain.core.refusals import Conflict, Forbidden
from domain.games import events as e
from domain.games.forms import GameDealForm, InsertGameLine, ReopenGameForm, ReplaceGameLine, VoidGameLine
from domain.games.state import Game, GameEvent, Row

MAX_LINES = 2000
# A Kratzen pot can grow eightfold in a deal. JSON clients read integers exactly up to 9,000 times this.
CEILING = 10**12

GameCorrection = ReplaceGameLine[Any] | InsertGameLine[Any] | VoidGameLine | Undo


def record_deal(game: Game[Any], form: GameDealForm) -> list[Event]:
    check_open(game)
    check_deal_number(form.deal, len(game.rows) + 1)
    return within_ceiling(game, [game.recorded(_new_line(game), game.entry(form, game.last_row))])


def correct(game: Game[Any], context: Context, form: GameCorrection) -> list[Event]:
    check_may_correct(game, context)
    undoes = form.correction if isinstance(form, Undo) else None
    info = CorrectionInfo(len(game.corrections) + 1, context.remark(form.reason), undoes)
    return within_ceiling(game, [_correction(game, context, form, info)])


def finish(game: Game[Any]) -> list[Event]:
    check_open(game)
    return [e.GameFinished()]


def reopen(game: Game[Any], context: Context, form: ReopenGameForm) -> list[Event]:
    check_finished(game)
    return [e.GameReopened(context.remark(form.reason))]


def check_may_correct(game: Game[Any], context: Context) -> None:
    if game.finished and not context.by_board:
        raise Forbidden("wrong_role", "This game is finished. Only the board can correct it now.")


def check_open(game: Game[Any]) -> None:
    if game.finished:
        raise Conflict("game_finished", "This game is finished. The board can correct it or reopen it.")


def check_finished(game: Game[Any]) -> None:
    if not game.finished:
        raise Conflict("game_not_finished", "This game is not finished yet.")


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
            return e.LineVoided(info, line_to_correct(game.lines, form.line).number)
        case Undo():
            corrected = correction_to_undo(game.corrections, form.correction).after
            check_untouched(form.correction, corrected, game.version(corrected.line))
            return e.CorrectionUndone(info, corrected.line)


def _row_before(game: Game[Any], line: int | None, form: GameDealForm) -> Row[Any] | None:
    rows = game.rows_before(line)
    check_deal_of_line(form.deal, len(rows) + 1)
    return rows[-1] if rows else None


def _new_line(game: Game[Any]) -> int:
    if len(game.lines) >= MAX_LINES:
        raise Conflict("game_full", "A game can have {most} lines. Finish it and start another.", most=MAX_LINES)
    return next_line(game.lines)


def within_ceiling(game: Game[Any], events: list[GameEvent]) -> list[Event]:
    rows = game.evolved((0, event) for event in events).rows
    for row in rows[-1:] if isinstance(events[0], e.DealRecorded) else rows:
        if max(row.pot, *map(abs, row.balances.values())) > CEILING:
            raise Conflict(
                "past_ceiling",
                "At deal {deal} the pot or a balance would pass {most}, the most that a game can hold.",
                deal=row.deal,
                most=CEILING,
            )
    return [*events]
