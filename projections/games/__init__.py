"""What people read of a game."""

from typing import Any

from domain.games.boston.game import Boston
from domain.games.kratzen.game import Kratzen
from domain.games.state import Game
from projections.games import boston, kratzen
from projections.games.ledgers import Projection

_PROJECTIONS: dict[type, Projection] = {
    Kratzen: Projection(kratzen.ledger, kratzen.line),
    Boston: Projection(boston.ledger, boston.line),
}


def projection_of(game: Game[Any]) -> Projection:
    return _PROJECTIONS[type(game)]
