from typing import Literal

from msgspec import Struct

from domain.facts import Event
from domain.games.events import DealRecorded, LineInserted, LineReplaced

AnteWhen = Literal["every_deal", "empty_pot"]


class KratzenRules(Struct, frozen=True, gc=False):
    """Amounts are Rappen."""

    ante: int
    pfloisch_limit: int
    rounding: int
    ante_when: AnteWhen


class Play(Struct, frozen=True, gc=False):
    """`won` and `lost` hold the Kratzer and all who came along."""

    kratzer: int
    won: tuple[int, ...]
    lost: tuple[int, ...]
    pfloisch: bool
    blind: bool


class Deal(Struct, frozen=True, gc=False):
    """Carries its own table and stakes, so that it keeps them whatever is announced or corrected later."""

    players: tuple[int, ...]
    ante: int
    pfloisch_limit: int
    dealer: int | None  # None: whoever's turn it was
    play: Play | None  # None: all passed


class KratzenStarted(Event, frozen=True):
    game: str
    players: tuple[int, ...]
    rules: KratzenRules


class StakesAnnounced(Event, frozen=True):
    ante: int
    pfloisch_limit: int


class PlayerJoined(Event, frozen=True):
    member: int
    seat: int


class PlayerLeft(Event, frozen=True):
    member: int


class KratzenDealRecorded(DealRecorded[Deal], frozen=True):
    pass


class KratzenLineReplaced(LineReplaced[Deal], frozen=True):
    pass


class KratzenLineInserted(LineInserted[Deal], frozen=True):
    pass
