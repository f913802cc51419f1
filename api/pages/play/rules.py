"""The form for a season's rules: when it starts, and when the board amends them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from api.pages.fields import Fields
from domain.league.rules import RulesForm, Seating, TariffForm, Ties
from domain.messages import Message, say
from domain.wiezen.entries import CONTRACT_NAMES, PENALTY_NAMES
from domain.wiezen.tariff import ABONDANCE_BIDS, Preset, Tariff

TIES: dict[Ties, Message] = {"share": say("Share the points"), "higher": say("Each gets the higher points")}
SEATING: dict[Seating, Message] = {"spread": say("So that everyone meets everyone"), "lot": say("By plain lot")}
COUNTS = {
    "deals_per_boompje": say("Deals in a boompje"),
    "cap": say("Boompjes that count"),
    "pico_losses": say("Lost picos allowed"),
    "tiebreak_deals": say("Deals in a tiebreak"),
}

_PARTS = {name: label for name, label in CONTRACT_NAMES.items() if name != "dames"} | {
    "penalties": say("Penalties, paid to each player")
}
_PRICES: dict[str, Message] = {
    "target": say("Tricks needed"),
    "made": say("Won"),
    "made_base": say("Won"),
    "made_step": say("Each trick over"),
    "lost": say("Lost"),
    "lost_base": say("Lost"),
    "lost_step": say("Each trick short"),
    "slam_factor": say("Factor for all tricks"),
    "fault": say("Revoke or other fault"),
    "fault_high_contract": say("Fault in a higher contract"),
    "fault_solo_slim": say("Fault in solo-slim"),
} | {str(kind): name for kind, name in PENALTY_NAMES.items()}


class Price(NamedTuple):
    field: str
    label: Message
    value: int


def price_list(tariff: Tariff) -> list[tuple[Message, list[Price]]]:
    """Every number of the tariff, under its heading."""
    dames = CONTRACT_NAMES["dames"], [Price("dame_points", say("Points for a dame"), tariff.dame_points)]
    *contracts, penalties = ((heading, list(_prices(tariff, part))) for part, heading in _PARTS.items())
    return [*contracts, dames, penalties]


def read_rules(form: Fields, shown: Tariff | None = None) -> RulesForm:
    """`shown` is the tariff that the form listed, if it listed one."""
    counts: dict[str, Any] = {name: form.integer(name) for name in COUNTS}
    return RulesForm(
        preset=form.choice("preset", Preset | None),
        place_points=tuple(form.integers("place_points")),
        ties=form.choice("ties", Ties),
        dame_cents=form.money("dame_cents"),
        seating=form.choice("seating", Seating),
        starts_at=form.time("starts_at"),
        sign_in_by=form.time("sign_in_by"),
        tariff=_changes_to(shown, form) if shown else None,
        **counts,
    )


def _prices(tariff: Tariff, part: str) -> Iterator[Price]:
    for name, value in _numbers(tariff, part).items():
        if isinstance(value, int):
            yield Price(f"{part}.{name}", _PRICES[name], value)
        else:
            for bid, price in zip(ABONDANCE_BIDS, value, strict=True):
                yield Price(f"{part}.{name}", say("{outcome}, bid {bid}", outcome=_PRICES[name], bid=bid), price)


def _numbers(tariff: Tariff, part: str) -> dict[str, int | tuple[int, ...]]:
    return {name: value for name, value in msgspec.structs.asdict(getattr(tariff, part)).items() if name != "enabled"}


def _changes_to(tariff: Tariff, form: Fields) -> TariffForm:
    """Only what was changed, so that the rest follows a newly chosen preset."""
    changes: dict[str, Any] = {part: {} for part in _PARTS}
    for part in _PARTS:
        for name, old in _numbers(tariff, part).items():
            field = f"{part}.{name}"
            if (new := form.integer(field) if isinstance(old, int) else tuple(form.integers(field))) != old:
                changes[part][name] = new
    for contract in CONTRACT_NAMES:
        if contract != "dames" and (played := contract in form.texts("contracts")) != tariff.allows(contract):
            changes[contract]["enabled"] = played
    if (dame_points := form.integer("dame_points")) != tariff.dame_points:
        changes["dame_points"] = dame_points
    return msgspec.convert(changes, TariffForm)
