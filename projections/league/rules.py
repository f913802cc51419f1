"""A season's rules as clients read them."""

from datetime import time

import msgspec

from domain.league.rules import Rulebook, Seating, Ties
from domain.wiezen.tariff import Tariff
from projections.views import View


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
    tariff: Tariff


def rules_view(rules: Rulebook) -> Rules:
    return msgspec.convert(rules, Rules, from_attributes=True)
