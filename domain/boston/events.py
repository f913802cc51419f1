from msgspec import Struct

from domain.boston.tariff import BostonTariff, Contract, Couleur, Tour
from domain.facts import Event
from domain.games.events import DealRecorded, LineInserted, LineReplaced


class Deal(Struct, frozen=True, gc=False):
    contract: Contract
    players: tuple[int, ...]  # the declarers
    tricks: int
    couleur: Couleur
    tour: Tour
    dealer: int | None  # None: whoever's turn it was


class BostonStarted(Event, frozen=True):
    game: str
    players: tuple[int, ...]
    rules: BostonTariff


class BostonDealRecorded(DealRecorded[Deal], frozen=True):
    pass


class BostonLineReplaced(LineReplaced[Deal], frozen=True):
    pass


class BostonLineInserted(LineInserted[Deal], frozen=True):
    pass
