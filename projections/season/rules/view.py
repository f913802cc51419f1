"""A season's rules as clients read them."""

from datetime import time
from typing import Any

from msgspec.structs import asdict, replace

from domain.season.rules import CountBy, Counting, Leftover, RankBy, Rulebook, Seating, Ties, Title
from domain.wiezen.tariff import Contract, TricksContract
from domain.wiezen.tariff_by_id import TariffView, pico_losses, tariff_view
from domain.wiezen.tariff_checks import slam_value
from projections.core.views import View


class Rules(View, frozen=True):
    deals_per_boompje: int
    place_points: tuple[int, ...]
    ties: Ties
    cap: int
    pico_losses: int
    dame_cents: int
    tiebreak_deals: int
    seating: Seating
    starts_at: time
    sign_in_by: time
    tariff: TariffView
    contracts: tuple[Contract, ...]
    leftover: Leftover
    deals_five: int
    place_points_five: tuple[int, ...]
    counting: Counting
    count_by: CountBy
    rank_by: RankBy
    minimum: int
    title: Title
    rounds: int
    extra_rounds: int
    zero_sum: bool


def rules_view(rules: Rulebook) -> Rules:
    tariff = rules.tariff
    settings: dict[str, Any] = asdict(rules) | {"tariff": tariff_view(tariff)}
    return Rules(**settings, pico_losses=pico_losses(tariff), contracts=tuple(map(_spelt_out, tariff.contracts)))


def _spelt_out(contract: Contract) -> Contract:
    """So that a client finds the value of all 13 tricks in one place."""
    if not isinstance(contract, TricksContract) or contract.slam_factor == 1:
        return contract
    prices = (replace(one, all=slam_value(contract, one)) if one.all is None else one for one in contract.prices)
    return replace(contract, prices=tuple(prices))
