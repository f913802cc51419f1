"""A season's settings. Its log holds them in full, so a later change to a preset cannot reach it."""

from datetime import time
from typing import Any, Literal

import msgspec
from msgspec import Struct

from domain.facts import Form
from domain.refusals import Impossible, check_length, check_range
from domain.wiezen.tariff import ABONDANCE_BIDS, PRESETS, TRICKS, AbondancePrice, Preset, Tariff, TrickPrice

Ties = Literal["share", "higher"]
Seating = Literal["spread", "lot"]

MAX_DEALS = 100
MAX_PRICE = 1000


class Rulebook(Struct, frozen=True, kw_only=True):
    deals_per_boompje: int = 16
    place_points: tuple[int, ...] = (10, 6, 3, 1)
    ties: Ties = "share"
    cap: int = 30
    pico_losses: int = 2
    dame_cents: int = 20
    tiebreak_deals: int = 4
    seating: Seating = "spread"
    starts_at: time = time(14)
    sign_in_by: time = time(13, 45)
    tariff: Tariff


class TrickPriceForm(Form, frozen=True):
    target: int | None = None
    made_base: int | None = None
    made_step: int | None = None
    lost_base: int | None = None
    lost_step: int | None = None
    slam_factor: int | None = None
    enabled: bool | None = None


class FixedPriceForm(Form, frozen=True):
    made: int | None = None
    lost: int | None = None
    enabled: bool | None = None


class AbondancePriceForm(Form, frozen=True):
    made: tuple[int, ...] | None = None
    lost: tuple[int, ...] | None = None
    enabled: bool | None = None


class PenaltyPricesForm(Form, frozen=True):
    fault: int | None = None
    fault_high_contract: int | None = None
    fault_solo_slim: int | None = None
    missing_card: int | None = None
    miscount: int | None = None
    troel_unannounced: int | None = None
    trump_announced_early: int | None = None


class TariffForm(Form, frozen=True):
    vragen: TrickPriceForm | None = None
    sol6: TrickPriceForm | None = None
    sol5: TrickPriceForm | None = None
    pico: FixedPriceForm | None = None
    abondance: AbondancePriceForm | None = None
    miserie: FixedPriceForm | None = None
    troel: TrickPriceForm | None = None
    miserie_op_tafel: FixedPriceForm | None = None
    solo_slim: FixedPriceForm | None = None
    dame_points: int | None = None
    penalties: PenaltyPricesForm | None = None


class RulesForm(Form, frozen=True):
    """`preset` picks the tariff to start from. Whatever is left out, at any depth, stays as it is."""

    preset: Preset | None = None
    deals_per_boompje: int | None = None
    place_points: tuple[int, ...] | None = None
    ties: Ties | None = None
    cap: int | None = None
    pico_losses: int | None = None
    dame_cents: int | None = None
    tiebreak_deals: int | None = None
    seating: Seating | None = None
    starts_at: time | None = None
    sign_in_by: time | None = None
    tariff: TariffForm | None = None


DEFAULT_RULES = Rulebook(tariff=PRESETS["club"])


def amended(rules: Rulebook, form: RulesForm) -> Rulebook:
    if form.preset:
        rules = msgspec.structs.replace(rules, tariff=PRESETS[form.preset])
    rules = msgspec.convert(_merged(msgspec.to_builtins(rules), msgspec.to_builtins(form)), Rulebook)
    _check_league(rules)
    _check_tariff(rules.tariff)
    return rules


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _merged(value, changes.get(name, {})) if isinstance(value, dict) else changes.get(name, value)
        for name, value in base.items()
    }


def _check_league(rules: Rulebook) -> None:
    for name in ("deals_per_boompje", "tiebreak_deals", "pico_losses"):
        check_range(name, getattr(rules, name), 1, MAX_DEALS)
    check_range("cap", rules.cap, 1, 5000)
    check_range("dame_cents", rules.dame_cents, 0, MAX_PRICE)
    _check_prices("place_points", rules.place_points, 4)
    if list(rules.place_points) != sorted(rules.place_points, reverse=True):
        raise Impossible("invalid_rules", "A lower place cannot earn more than a higher one.", field="place_points")
    for name in ("starts_at", "sign_in_by"):
        if getattr(rules, name).tzinfo:
            raise Impossible("invalid_rules", "Give the time on the club's clock, without a zone.", field=name)


def _check_tariff(tariff: Tariff) -> None:
    check_range("tariff.dame_points", tariff.dame_points, 0, MAX_PRICE)
    if tariff.dame_points % 3:
        raise Impossible(
            "invalid_rules",
            "The points for a dame must be a multiple of 3, so that shares stay whole.",
            field="tariff.dame_points",
        )
    for part, price in msgspec.structs.asdict(tariff).items():
        if isinstance(price, AbondancePrice):
            _check_prices("tariff.abondance.made", price.made, len(ABONDANCE_BIDS))
            _check_prices("tariff.abondance.lost", price.lost, len(ABONDANCE_BIDS))
        elif isinstance(price, Struct):
            for name, value in msgspec.structs.asdict(price).items():
                check_range(f"tariff.{part}.{name}", value, 0, MAX_PRICE)
        if isinstance(price, TrickPrice):
            check_range(f"tariff.{part}.target", price.target, 1, TRICKS)
            check_range(f"tariff.{part}.slam_factor", price.slam_factor, 1, 10)


def _check_prices(field: str, prices: tuple[int, ...], length: int) -> None:
    check_length(field, prices, length)
    for price in prices:
        check_range(field, price, 0, MAX_PRICE)
