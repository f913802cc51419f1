from domain.boston.tariff import BostonTariff, Contract, Couleur, Tour
from domain.facts import Event, EventPart, MemberNumber
from domain.games.events import DealRecorded, GameEvent, LineInserted, LineReplaced


class Deal(EventPart, frozen=True):
    contract: Contract
    players: tuple[MemberNumber, ...]  # the declarers
    tricks: int
    couleur: Couleur
    tour: Tour
    dealer: MemberNumber | None  # None: whoever's turn it was


class BostonStarted(Event, frozen=True):
    game: str
    players: tuple[MemberNumber, ...]
    rules: BostonTariff


class BostonDealRecorded(DealRecorded[Deal], frozen=True):
    pass


class BostonLineReplaced(LineReplaced[Deal], frozen=True):
    pass


class BostonLineInserted(LineInserted[Deal], frozen=True):
    pass


BostonEvent = BostonStarted | GameEvent[Deal]
