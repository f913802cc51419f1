"""A season's rules as the `.v1` topics store them. These types never change."""

from datetime import time
from types import SimpleNamespace
from typing import Literal

import msgspec
from msgspec.structs import asdict

from domain.facts import EventPart
from domain.league.rules import Rulebook
from domain.wiezen.built_in import BuiltInTariff, built_in_view, pico_losses, with_built_in, with_pico_losses
from domain.wiezen.presets import CLUB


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


def upcast(stored: RulesV1) -> Rulebook:
    settings = asdict(stored)
    tariff = with_built_in(CLUB, msgspec.convert(settings.pop("tariff"), BuiltInTariff, from_attributes=True))
    return Rulebook(tariff=with_pico_losses(tariff, settings.pop("pico_losses")), **settings)


def downcast(rules: Rulebook) -> RulesV1 | None:
    if rules.seating == "standings":
        return None
    settings = asdict(rules) | {"tariff": built_in_view(rules.tariff), "pico_losses": pico_losses(rules.tariff)}
    stored = msgspec.convert(SimpleNamespace(**settings), RulesV1, from_attributes=True)
    return stored if len(stored.tariff.abondance.made) == len(built_in_view(CLUB).abondance.made) else None
