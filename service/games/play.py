"""What can be done in any game. Each answers with that game's own ledger and lines."""

from datetime import datetime
from typing import Any, NamedTuple

from msgspec.structs import replace

from domain.core.mentions import members_named
from domain.core.refusals import Forbidden
from domain.core.staleness import everything
from domain.games import play, settling
from domain.games.boston.game import Boston
from domain.games.kratzen.game import Kratzen
from domain.games.play import FinishGameForm, GameCorrection, GameDateForm, GameDealForm, LineCorrected, ReopenGameForm
from domain.games.settling import PaidTransferForm
from domain.games.state import Game, facts
from projections.core.feed import EventList, event_view
from projections.core.views import ActorView
from projections.games import projection_of
from projections.games.ledgers import GameLedger, GameLine, warnings
from projections.games.lines import (
    GameCorrectionList,
    GameDifference,
    GameHistory,
    GameLines,
    changes,
    correction_view,
    line_view,
    line_written,
    step,
)
from projections.games.notes import notes
from service.core import feed
from service.core.access import Access, CommandResult
from service.core.paging import PAGE, page
from service.core.rights import Right, needs

GameAccess = Access[Kratzen | Boston]


def check_card(access: GameAccess) -> None:
    """A game is played for money, so a member's card opens only those that its holder plays in."""
    if access.caller.member is not None and access.caller.member not in settling.outstanding(access.state):
        raise Forbidden("wrong_role", "A member's card opens only the games that they play in.")


@needs(Right.OWN)
def get_ledger(access: GameAccess) -> GameLedger:
    """Read the ledger."""
    # The game's name is the only text in it.
    return projection_of(access.state).ledger(access.state, access.position, access.localizer_with_remarks)


@needs(Right.OWN)
def list_lines(access: GameAccess) -> GameLines[GameLine]:
    """Read every deal in force, each with its reckoning."""
    lines = [line_view(access.state, row, access.localizer) for row in access.state.rows]
    return GameLines(lines, access.position, notes(access.state, access.localizer))


@needs(Right.OWN)
def list_events(
    access: GameAccess, *, after: int = 0, limit: int = PAGE, type: str | None = None, member: int | None = None
) -> EventList:
    """Read the events, oldest first. A player's card gets them without remarks, and without whose token wrote them.

    `type` takes one type, or several with commas between them.
    """
    listed = feed.feed(access, after, limit, type, lambda event: member is None or member in members_named(event))
    if access.caller.member is None:
        return listed
    return replace(listed, events=[replace(one, actor=ActorView(one.actor.role, None, None)) for one in listed.events])


@needs(Right.READ)
def list_corrections(access: GameAccess, *, after: int = 0, limit: int = PAGE) -> GameCorrectionList[GameLine]:
    """List the corrections: who made each and why, and the deal before and after."""
    listed = feed.list_corrections(access, after=after, limit=limit)
    records, views, folded = access.stream.records(), [], 1
    game: Game[Any] = access.as_of(1).state
    for one in listed.corrections:
        before = game.evolved(facts(records[folded : one.position - 1]))
        game, folded = before.evolved(facts([records[one.position - 1]])), one.position
        views.append(correction_view(one, before, game, access.localizer))
    return GameCorrectionList(views, listed.next, listed.position)


@needs(Right.SCORE)
def record_deal(access: GameAccess, body: GameDealForm) -> GameLedger:
    """Record the next deal."""
    return get_ledger(access.write(everything, lambda game, _: play.record_deal(game, body)).after)


@needs(Right.SCORE)
def change_date(access: GameAccess, body: GameDateForm) -> GameLedger:
    """Give the game another date."""
    return get_ledger(access.write(everything, lambda _, context: play.give_date(context, body.date)).after)


@needs(Right.SCORE)
def correct(access: GameAccess, body: GameCorrection) -> GameDifference[GameLine]:
    """Replace, void or insert a line, or undo a correction.

    All later lines are reckoned again. Once the game is finished, only the board may.
    """
    return corrected(access.write(everything, lambda game, context: play.correct(game, context, body)))


@needs(Right.SCORE)
def finish(access: GameAccess, body: FinishGameForm) -> GameLedger:
    """Finish the game, and settle up with the fewest transfers."""
    return get_ledger(access.write(everything, lambda game, _: play.finish(game)).after)


@needs(Right.BOARD)
def reopen(access: GameAccess, body: ReopenGameForm) -> GameLedger:
    """Reopen a game that was finished too soon.

    What was paid already counts when it is finished again.
    """
    return get_ledger(access.write(everything, lambda game, context: play.reopen(game, context, body)).after)


@needs(Right.SETTLE)
def mark_paid(access: GameAccess, body: PaidTransferForm) -> GameLedger:
    """Mark one of the ledger's transfers as paid."""
    return get_ledger(access.write(everything, lambda game, _: settling.mark_paid(game, body)).after)


@needs(Right.SETTLE)
def withdraw_payment(access: GameAccess, payment: int) -> GameLedger:
    """Take back a transfer that was marked paid by mistake."""
    return get_ledger(access.write(everything, lambda game, _: settling.withdraw_payment(game, payment)).after)


@needs(Right.READ)
def get_changes(
    access: GameAccess, *, since: int | datetime, until: int | datetime | None = None
) -> GameDifference[GameLine]:
    """Compare the game at two positions or timestamps."""
    return _difference(*feed.two_moments(access, since, until))


@needs(Right.READ)
def get_history(
    access: GameAccess, *, after: int = 0, limit: int = PAGE, line: int | None = None
) -> GameHistory[GameLine]:
    """Read every version of every line: who wrote it, when and why, and the balances after each event.

    `line` keeps to the versions of one line.
    """
    records = access.stream.records()
    wanted = (record for record in records[max(after, 0) :] if line is None or line_written(record) == line)
    shown, following = page(wanted, limit, lambda record: record.position)
    game: Game[Any] = access.as_of(1).state
    steps, folded = [], 1
    for record in shown:
        game, folded = game.evolved(facts(records[folded : record.position])), record.position
        steps.append(step(game, record, event_view(record, access.localizer), access.localizer))
    return GameHistory(steps, following, access.position)


def corrected(done: CommandResult[Kratzen | Boston]) -> GameDifference[GameLine]:
    return _difference(done.before, done.after, done.event(LineCorrected).correction.number)


class DealNumber(NamedTuple):
    line: int
    deal: int


class GameFacts(NamedTuple):
    finished: bool
    seated: tuple[int, ...]
    dealt_in: set[int]  # in any deal in force
    deals: list[DealNumber]  # in force
    lines: set[int]  # those struck out too


@needs(Right.OWN)
def get_game_facts(access: GameAccess) -> GameFacts:
    game = access.state
    return GameFacts(
        finished=bool(game.finished),
        seated=game.seats,
        dealt_in={member for row in game.rows for member in row.seats},
        deals=[DealNumber(row.line, row.deal) for row in game.rows],
        lines={line.number for line in game.lines},
    )


def _difference(before: GameAccess, after: GameAccess, correction: int | None = None) -> GameDifference[GameLine]:
    differing = changes(before.state, after.state, after.localizer)
    return GameDifference(correction, differing, warnings(after.state, after.localizer), after.position)
