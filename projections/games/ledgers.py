"""What the ledger of any game shows."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from msgspec import field

from domain.core.fields import about
from domain.core.glossary import (
    Amount,
    Deal,
    Dealer,
    Explanation,
    GameDate,
    GameName,
    Line,
    Member,
    Name,
    Payee,
    Payer,
    Position,
)
from domain.games.settling import carried, open_transfers, outstanding, payments
from domain.games.state import Amounts, Game, Row, dealer_in_turn
from projections.core.localizer import Localizer
from projections.core.views import View, Warnings, WarningView

GameStatus = Literal["open", "finished"]


class GameAmount(View, frozen=True):
    member: Member
    name: Name | None
    amount: Amount


class GameBalance(View, frozen=True):
    """`outstanding` is the balance less what has been settled. `seat` is null for someone who has left."""

    member: Member
    name: Name | None
    balance: Annotated[int, about("Won or lost so far.")]
    outstanding: Annotated[int, about("The balance less what has been paid, or `carried`.")]
    seat: Annotated[int | None, about("Null for someone who has left.")]


class GameTransfer(View, frozen=True):
    payer: Payer = field(name="from")
    payee: Payee = field(name="to")
    amount: Amount


class GamePayment(GameTransfer, frozen=True):
    payment: int


class GameLedger(View, frozen=True):
    """`dealer` deals next. `transfers` are those still to make once the game is finished, and `paid` those made."""

    id: str
    status: GameStatus
    players: tuple[int, ...]
    deals: int
    dealer: Dealer | None
    balances: list[GameBalance]
    transfers: list[GameTransfer]
    paid: list[GamePayment]
    warnings: Warnings
    position: Position
    name: GameName
    date: GameDate
    carried: Annotated[list[GameAmount], about("What went to the running balance, and is not asked for here.")]


class GameLine(View, frozen=True):
    """`scores` is what the deal did for each of `players`, and `balances` where all stood after it."""

    line: Line
    deal: Deal
    dealer: Dealer
    players: tuple[int, ...]
    scores: Annotated[list[int], about("In seat order.", [3, -3, 3, -3])]
    balances: list[GameAmount]
    explanation: Explanation


@dataclass(frozen=True)
class Projection:
    """How one game is shown: its own `GameLedger` and `GameLine`."""

    ledger: Callable[[Any, int, Localizer], GameLedger]
    line: Callable[[Any, Row[Any], Localizer], GameLine]


def ledger_fields(game: Game[Any], position: int, localizer: Localizer) -> dict[str, Any]:
    balances = game.balances()
    seats = {member: seat for seat, member in enumerate(game.seats, 1)}
    return {
        "id": game.id,
        "name": game_name(game, localizer),
        "date": game_date(game.date, game.started_at, localizer),
        "carried": amount_views(carried(game), localizer),
        "status": status(game),
        "players": game.seats,
        "deals": len(game.rows),
        "dealer": None if game.finished else dealer_in_turn(game.seats, game.last_row),
        "balances": [
            GameBalance(member, localizer.name(member), balances.get(member, 0), left, seats.get(member))
            for member, left in outstanding(game).items()
        ],
        "transfers": transfer_views(game),
        "paid": [GamePayment(paid.payer, paid.payee, paid.amount, paid.number) for paid in payments(game)],
        "warnings": warnings(game, localizer),
        "position": position,
    }


def line_fields(row: Row[Any], localizer: Localizer) -> dict[str, Any]:
    return {
        "line": row.line,
        "deal": row.deal,
        "dealer": row.dealer,
        "players": row.seats,
        "scores": [row.scores[member] for member in row.seats],
        "balances": amount_views(row.balances, localizer),
    }


def game_name(game: Game[Any], localizer: Localizer) -> str:
    return localizer.text(game.name) or game.id


def game_date(given: dt.date | None, started_at: dt.datetime, localizer: Localizer) -> dt.date:
    return given or started_at.astimezone(ZoneInfo(localizer.club.time_zone) if localizer.club else dt.UTC).date()


def status(game: Game[Any]) -> GameStatus:
    return "finished" if game.finished else "open"


def amount_views(amounts: Amounts, localizer: Localizer) -> list[GameAmount]:
    return [GameAmount(member, localizer.name(member), amount) for member, amount in amounts.items()]


def transfer_views(game: Game[Any]) -> list[GameTransfer]:
    return [GameTransfer(*transfer) for transfer in open_transfers(game)]


def warnings(game: Game[Any], localizer: Localizer) -> list[WarningView]:
    return [localizer.warning(caution) for row in game.rows for caution in game.cautions(row)]
