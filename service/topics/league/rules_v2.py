"""A season's rules as the `.v2` topics store them: any contracts, table size and counting. These types never change."""

from datetime import time
from typing import Literal

import msgspec

from domain.facts import EventPart
from domain.league.rules import Rulebook


class PriceV2(EventPart, frozen=True):
    bid: int | None
    made: int
    lost: int
    all: int | None


class ContractV2(EventPart, frozen=True, tag_field="kind"):
    id: str
    name: str
    enabled: bool
    revoke: int | None


class TricksV2(ContractV2, frozen=True, tag="tricks"):
    side: int
    prices: tuple[PriceV2, ...]
    over: int
    under: int
    loser: Literal["side", "bidder"]
    slam_factor: int


class FlatV2(ContractV2, frozen=True, tag="flat"):
    prices: tuple[PriceV2, ...]
    most: int
    losses: int | None


class CatchesV2(ContractV2, frozen=True, tag="catches"):
    count: int
    price: int
    paid_to: Literal["others", "clean"]


class PassV2(ContractV2, frozen=True, tag="pass"):
    doubles: bool


class FreeV2(ContractV2, frozen=True, tag="free"):
    pass


class FinesV2(EventPart, frozen=True):
    fault: int
    missing_card: int
    miscount: int
    troel_unannounced: int
    trump_announced_early: int


class TariffV2(EventPart, frozen=True):
    contracts: tuple[TricksV2 | FlatV2 | CatchesV2 | PassV2 | FreeV2, ...]
    fines: FinesV2


class RulesV2(EventPart, frozen=True):
    deals_per_boompje: int
    place_points: tuple[int, ...]
    ties: Literal["share", "higher"]
    cap: int
    dame_cents: int
    tiebreak_deals: int
    seating: Literal["spread", "lot", "standings"]
    starts_at: time
    sign_in_by: time
    tariff: TariffV2
    leftover: Literal["draw_out", "five"]
    deals_five: int
    place_points_five: tuple[int, ...]
    counting: Literal["first", "best", "all"]
    count_by: Literal["boompje", "day"]
    rank_by: Literal["points", "score", "average"]
    minimum: int
    title: Literal["tiebreak", "score", "shared"]
    rounds: int
    extra_rounds: int
    zero_sum: bool


def upcast(stored: RulesV2) -> Rulebook:
    return msgspec.convert(msgspec.to_builtins(stored), Rulebook)


def downcast(rules: Rulebook) -> RulesV2:
    return msgspec.convert(msgspec.to_builtins(rules), RulesV2)
