from typing import Literal

from msgspec import Struct

from domain.facts import Event, EventPart, MemberNumber
from domain.games.events import DealRecorded, GameEvent, LineInserted, LineReplaced

AnteWhen = Literal["every_deal", "empty_pot"]


class KratzenRules(Struct, frozen=True, gc=False):
    """Amounts are Rappen."""

    ante: int
    pfloisch_limit: int
    rounding: int
    ante_when: AnteWhen


class Play(EventPart, frozen=True):
    """`won` and `lost` hold the Kratzer and all who came along."""

    kratzer: MemberNumber
    won: tuple[MemberNumber, ...]
    lost: tuple[MemberNumber, ...]
    pfloisch: bool
    blind: bool


class Deal(EventPart, frozen=True):
    """Carries its own table and stakes, so that it keeps them whatever is announced or corrected later."""

    players: tuple[MemberNumber, ...]
    ante: int
    pfloisch_limit: int
    dealer: MemberNumber | None  # None: whoever's turn it was
    play: Play | None  # None: all passed


class KratzenStarted(Event, frozen=True):
    game: str
    players: tuple[MemberNumber, ...]
    rules: KratzenRules


class StakesAnnounced(Event, frozen=True):
    ante: int
    pfloisch_limit: int


class PlayerJoined(Event, frozen=True):
    member: MemberNumber
    seat: int


class PlayerLeft(Event, frozen=True):
    member: MemberNumber


class KratzenDealRecorded(DealRecorded[Deal], frozen=True):
    pass


class KratzenLineReplaced(LineReplaced[Deal], frozen=True):
    pass


class KratzenLineInserted(LineInserted[Deal], frozen=True):
    pass


KratzenEvent = KratzenStarted | StakesAnnounced | PlayerJoined | PlayerLeft | GameEvent[Deal]
