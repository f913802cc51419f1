from domain.boston.tariff import BostonTariff, Contract, Couleur, Tour
from domain.core.facts import EventPart, MemberNumber
from domain.core.messages import Message, say
from domain.games.events import DealRecorded, LineInserted, LineReplaced
from domain.games.state import Game, GameEvent


class Deal(EventPart, frozen=True):
    contract: Contract
    players: tuple[MemberNumber, ...]  # the declarers
    tricks: int
    couleur: Couleur
    tour: Tour
    dealer: MemberNumber | None  # None: whoever's turn it was


class BostonStarted(GameEvent, frozen=True):
    game: str
    players: tuple[MemberNumber, ...]
    rules: BostonTariff

    def apply(self, game: Game[Deal], position: int) -> None:
        """The game was made of it."""

    def in_words(self) -> Message:
        return say("“{name}” is started.", name=self.game)


class BostonDealRecorded(DealRecorded[Deal], frozen=True):
    pass


class BostonLineReplaced(LineReplaced[Deal], frozen=True):
    pass


class BostonLineInserted(LineInserted[Deal], frozen=True):
    pass
