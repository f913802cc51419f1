"""What each contract and penalty is worth. Nearly every club has its own table, so it is data."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

TrickContract = Literal["vragen", "sol6", "sol5", "troel"]
FixedContract = Literal["pico", "abondance", "miserie", "miserie_op_tafel", "solo_slim"]
Contract = Literal[TrickContract, FixedContract, "dames"]
Preset = Literal["club", "iwwa"]

TRICKS = 13
ABONDANCE_BIDS = range(9, 13)


class TrickPrice(Struct, frozen=True):
    """A base, plus a step for each trick over or short of the target."""

    target: int
    made_base: int
    made_step: int
    lost_base: int
    lost_step: int
    slam_factor: int = 2  # multiplies the value when all 13 tricks are taken
    enabled: bool = True


class FixedPrice(Struct, frozen=True):
    made: int
    lost: int
    enabled: bool = True


class AbondancePrice(Struct, frozen=True):
    """For a bid of 9, 10, 11 and 12."""

    made: tuple[int, ...]
    lost: tuple[int, ...]
    enabled: bool = True


class PenaltyPrices(Struct, frozen=True):
    """What an offender pays each player who is paid. A fault is a revoke or another fault."""

    fault: int
    fault_high_contract: int
    fault_solo_slim: int
    missing_card: int
    miscount: int
    troel_unannounced: int
    trump_announced_early: int


class Tariff(Struct, frozen=True, cache_hash=True):
    vragen: TrickPrice
    sol6: TrickPrice
    sol5: TrickPrice
    pico: FixedPrice
    abondance: AbondancePrice
    miserie: FixedPrice
    troel: TrickPrice
    miserie_op_tafel: FixedPrice
    solo_slim: FixedPrice
    dame_points: int
    penalties: PenaltyPrices

    def allows(self, contract: Contract) -> bool:
        return contract == "dames" or bool(getattr(self, contract).enabled)


CLUB = Tariff(
    vragen=TrickPrice(target=8, made_base=2, made_step=1, lost_base=2, lost_step=1),
    sol6=TrickPrice(target=6, made_base=2, made_step=1, lost_base=2, lost_step=1),
    sol5=TrickPrice(target=5, made_base=2, made_step=1, lost_base=2, lost_step=1),
    pico=FixedPrice(made=5, lost=5),
    abondance=AbondancePrice(made=(5, 5, 5, 5), lost=(5, 5, 5, 5)),
    miserie=FixedPrice(made=5, lost=5),
    troel=TrickPrice(target=8, made_base=4, made_step=2, lost_base=4, lost_step=2),
    miserie_op_tafel=FixedPrice(made=10, lost=10),
    solo_slim=FixedPrice(made=20, lost=20),
    dame_points=3,
    penalties=PenaltyPrices(
        fault=5,
        fault_high_contract=10,
        fault_solo_slim=20,
        missing_card=5,
        miscount=5,
        troel_unannounced=5,
        trump_announced_early=5,
    ),
)

IWWA = replace(
    CLUB,
    vragen=replace(CLUB.vragen, lost_base=4, lost_step=2),
    sol6=replace(CLUB.sol6, enabled=False),
    sol5=replace(CLUB.sol5, lost_step=2),
    pico=replace(CLUB.pico, enabled=False),
    abondance=AbondancePrice(made=(5, 6, 8, 9), lost=(5, 6, 8, 9)),
    miserie=FixedPrice(made=7, lost=7),
    miserie_op_tafel=FixedPrice(made=14, lost=14),
    solo_slim=FixedPrice(made=30, lost=30),
)

PRESETS: dict[Preset, Tariff] = {"club": CLUB, "iwwa": IWWA}
