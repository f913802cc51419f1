"""What pages ask about a game, beyond the views that REST has."""

from typing import NamedTuple

from domain.boston.game import Boston
from domain.boston.tariff import BostonTariff
from service.core.access import Access
from service.core.rights import Right, needs
from service.games.play import GameAccess


class DealNumber(NamedTuple):
    line: int
    deal: int


class GameFacts(NamedTuple):
    finished: bool
    seated: tuple[int, ...]
    dealt_in: set[int]  # in any deal in force
    deals: list[DealNumber]  # in force
    lines: set[int]  # those struck out too


@needs(Right.READ)
def get_game_facts(access: GameAccess) -> GameFacts:
    game = access.state
    return GameFacts(
        finished=bool(game.finished),
        seated=game.seats,
        dealt_in={member for row in game.rows for member in row.seats},
        deals=[DealNumber(row.line, row.deal) for row in game.rows],
        lines={line.number for line in game.lines},
    )


@needs(Right.READ)
def get_boston_rules(access: Access[Boston]) -> BostonTariff:
    return access.state.rules
