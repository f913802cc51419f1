"""A game's lines: as they stand, as they differ between two moments, and as they have been."""

from typing import Annotated, Any, Generic, TypeVar

from msgspec.structs import asdict, replace

from domain.core.facts import Recorded
from domain.core.fields import about
from domain.core.glossary import ACTOR, Correction, Line, Next, Position, Pot, Reason, RecordedAt
from domain.games.play import DealRecorded, LineCorrected
from domain.games.state import Game, Row
from projections.core.changes import Change, CorrectionView, MemberChange, change, member_changes
from projections.core.feed import EventView
from projections.core.localizer import Localizer
from projections.core.views import ActorView, View, Warnings
from projections.games import projection_of
from projections.games.ledgers import GameAmount, GameLine, GameTransfer, amount_views, status, transfer_views
from projections.games.notes import GameNote, correction_in_words

L = TypeVar("L")


class GameLines(View, Generic[L], frozen=True):
    """The lines in force, in order of play. `notes` has the stakes, joins, leaves, voids and the last pot."""

    lines: list[L]
    position: Position
    notes: list[GameNote]


class GameCorrectionView(CorrectionView, Generic[L], frozen=True, kw_only=True):
    """`before` and `after` are the line at that moment: null where it was void or not there yet."""

    summary: str
    before: L | None
    after: L | None


class GameCorrectionList(View, Generic[L], frozen=True):
    corrections: list[GameCorrectionView[L]]
    next: Next | None
    position: Position


class GameLineChange(View, Generic[L], frozen=True):
    """One side is null where the line is void or not there yet."""

    line: Line
    before: L | None
    after: L | None


class TransfersChange(View, frozen=True):
    before: list[GameTransfer]
    after: list[GameTransfer]


class GameChanges(View, Generic[L], frozen=True):
    """Only what differs. A line is not listed for its running balances alone."""

    lines: list[GameLineChange[L]]
    balances: list[MemberChange[int]]
    pot: Annotated[Change[int] | None, about("In Rappen.")]
    transfers: TransfersChange | None
    status: Change[str] | None


class GameDifference(View, Generic[L], frozen=True):
    """`correction` is null when two moments are compared. `warnings` are those that stand afterwards."""

    correction: Correction | None
    changes: GameChanges[L]
    warnings: Warnings
    position: Position


class GameStep(View, Generic[L], frozen=True):
    """One event, and the game after it. `version` is the line as the event left it: null if void."""

    position: Position
    type: str
    recorded_at: RecordedAt
    actor: Annotated[ActorView, ACTOR]
    correction: Correction | None
    reason: Reason | None
    line: Line | None
    version: L | None
    pot: Pot
    balances: list[GameAmount]


class GameHistory(View, Generic[L], frozen=True):
    history: list[GameStep[L]]
    next: Next | None
    position: Position


def line_view(game: Game[Any], row: Row[Any], localizer: Localizer) -> GameLine:
    return projection_of(game).line(game, row, localizer)


def changes(before: Game[Any], after: Game[Any], localizer: Localizer) -> GameChanges[GameLine]:
    old, new = ({row.line: row for row in game.rows} for game in (before, after))
    lines = [
        GameLineChange(
            number,
            line_view(before, old[number], localizer) if number in old else None,
            line_view(after, new[number], localizer) if number in new else None,
        )
        for number in (line.number for line in max(before.lines, after.lines, key=len))
        if _on_its_own(old.get(number)) != _on_its_own(new.get(number))
    ]
    to_pay = transfer_views(before), transfer_views(after)
    return GameChanges(
        lines,
        member_changes(before.balances(), after.balances(), localizer),
        change(before.pot, after.pot),
        TransfersChange(*to_pay) if change(*to_pay) else None,
        change(status(before), status(after)),
    )


def correction_view(
    plain: CorrectionView, before: Game[Any], after: Game[Any], localizer: Localizer
) -> GameCorrectionView[GameLine]:
    line = after.corrections[plain.correction].after.line
    old, new = (
        next((line_view(game, row, localizer) for row in game.rows if row.line == line), None)
        for game in (before, after)
    )
    summary = localizer.say_all(correction_in_words(before, after, line))
    return GameCorrectionView(**asdict(plain), summary=summary, before=old, after=new)


def line_written(record: Recorded[object]) -> int | None:
    return record.data.line if isinstance(record.data, DealRecorded | LineCorrected) else None


def step(game: Game[Any], record: Recorded[object], event: EventView, localizer: Localizer) -> GameStep[GameLine]:
    """`game` is as the event left it."""
    line, info = line_written(record), event.data.get("correction", event.data)
    row = next((row for row in reversed(game.rows) if row.line == line), None)
    return GameStep(
        position=event.position,
        type=event.type,
        recorded_at=event.recorded_at,
        actor=event.actor,
        correction=info.get("number"),
        reason=info.get("reason"),
        line=line,
        version=line_view(game, row, localizer) if row else None,
        pot=game.pot,
        balances=amount_views(game.balances(), localizer),
    )


def _on_its_own(row: Row[Any] | None) -> Row[Any] | None:
    return replace(row, balances={}) if row else None
