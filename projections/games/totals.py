"""A club's games of one kind, taken together."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from domain.core.glossary import GameName, Member, Name, Position, Pot
from domain.games.settling import outstanding
from domain.games.state import Game, added
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.games.ledgers import GameStatus


class GameSummary(View, frozen=True):
    """`settled` is true once the game is finished and nothing is left to pay."""

    id: str
    status: GameStatus
    settled: bool
    players: tuple[int, ...]
    deals: int
    started_at: datetime
    name: GameName


class GameTotal(View, frozen=True):
    """`outstanding` is what finished games leave the player still to get, or below zero to pay."""

    member: Member
    name: Name | None
    games: int
    deals: int
    balance: int
    outstanding: int


class GameTotals(View, frozen=True):
    """Best first. `pot` is what lies on the tables of open games: with the balances it sums to zero."""

    totals: list[GameTotal]
    games: int
    pot: Pot
    position: Position


def totals(games: Sequence[Game[Any]], position: int, localizer: Localizer) -> GameTotals:
    balances = added(*(game.balances() for game in games))
    left = added(*(outstanding(game) for game in games if game.finished))
    played = Counter(member for game in games for member in game.balances())
    deals = Counter(member for game in games for row in game.rows for member in row.seats)
    rows = [
        GameTotal(member, localizer.name(member), played[member], deals[member], balance, left.get(member, 0))
        for member, balance in added(dict.fromkeys(left, 0), balances).items()
    ]
    rows.sort(key=lambda row: (-row.balance, row.member))
    return GameTotals(rows, len(games), sum(game.pot for game in games), position)
