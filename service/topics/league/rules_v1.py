"""A season's rules as the `.v1` topics store them. These types never change."""

from datetime import time
from typing import Literal

from domain.facts import EventPart


class TrickPriceV1(EventPart, frozen=True):
    target: int
    made_base: int
    made_step: int
    lost_base: int
    lost_step: int
    slam_factor: int
    enabled: bool


class FixedPriceV1(EventPart, frozen=True):
    made: int
    lost: int
    enabled: bool


class AbondancePriceV1(EventPart, frozen=True):
    made: tuple[int, ...]
    lost: tuple[int, ...]
    enabled: bool


class PenaltyPricesV1(EventPart, frozen=True):
    fault: int
    fault_high_contract: int
    fault_solo_slim: int
    missing_card: int
    miscount: int
    troel_unannounced: int
    trump_announced_early: int


class TariffV1(EventPart, frozen=True):
    vragen: TrickPriceV1
    sol6: TrickPriceV1
    sol5: TrickPriceV1
    pico: FixedPriceV1
    abondance: AbondancePriceV1
    miserie: FixedPriceV1
    troel: TrickPriceV1
    miserie_op_tafel: FixedPriceV1
    solo_slim: FixedPriceV1
    dame_points: int
    penalties: PenaltyPricesV1


class RulesV1(EventPart, frozen=True):
    deals_per_boompje: int
    place_points: tuple[int, ...]
    ties: Literal["share", "higher"]
    cap: int
    pico_losses: int
    dame_cents: int
    tiebreak_deals: int
    seating: Literal["spread", "lot"]
    starts_at: time
    sign_in_by: time
    tariff: TariffV1
