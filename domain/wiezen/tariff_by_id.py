"""The `tariff` of the API: any list of contracts by id, to read or change a part of it. Fields go by kind."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from domain.core.refusals import Impossible, Refusal, check_length, check_range
from domain.wiezen.presets import CLUB, DEARER_FAULTS, PICO
from domain.wiezen.tariff import (
    DAMES_ID,
    MAX_FACTOR,
    MAX_PRICE,
    TRICKS,
    CatchesContract,
    Contract,
    FlatContract,
    Price,
    Tariff,
    TricksContract,
)
from domain.wiezen.tariff_checks import checked_contract, checked_contracts

PENALTIES = "penalties"
DAME_POINTS = "dame_points"

# For each kind, a field's name in `tariff` and its name in the contract, or in each of the contract's prices.
_OF_CONTRACT: dict[type, dict[str, str]] = {
    TricksContract: {"made_step": "over", "lost_step": "under", "slam_factor": "slam_factor"},
    CatchesContract: {"price": "price"},
}
_OF_PRICE: dict[type, dict[str, str]] = {
    TricksContract: {"target": "bid", "made_base": "made", "lost_base": "lost"},
    FlatContract: {"made": "made", "lost": "lost"},
}
_RANGES = {"target": (1, TRICKS), "slam_factor": (1, MAX_FACTOR)}

_DESCRIBED = Meta(
    description="By a contract's id: `enabled`, and for the kind `tricks` `target`, `made_base`, `made_step`, "
    "`lost_base`, `lost_step` and `slam_factor`; for `flat` `made` and `lost`; for `catches` `price`. "
    "A target or a price is a list where there are several bids. `dame_points` is the price of a dame, "
    "and `penalties` has what an offender pays each player who is paid."
)
Value = bool | int | tuple[int, ...]
TariffView = Annotated[dict[str, dict[str, Value] | int], _DESCRIBED]
TariffForm = Annotated[dict[str, dict[str, Value | None] | int | None], _DESCRIBED]


def tariff_view(tariff: Tariff) -> dict[str, Any]:
    contracts, dames = _on_offer(tariff), tariff.by_id.get(DAMES_ID)
    dearer = {name: tariff.revoke_during(contracts[ids[0]]) for name, ids in DEARER_FAULTS.items()}
    return {id: _part(contract) for id, contract in contracts.items()} | {
        DAME_POINTS: dames.price if isinstance(dames, CatchesContract) else 0,
        PENALTIES: asdict(tariff.fines) | dearer,
    }


def with_form(tariff: Tariff, form: TariffForm) -> Tariff:
    """Only what differs from the view counts, so a view that is sent back changes nothing."""
    shown, offered, contracts = tariff_view(tariff), _on_offer(tariff), dict(tariff.by_id)
    changes = _changes("tariff", shown, form)
    penalties = changes.pop(PENALTIES, {})
    for id, change in changes.items():
        if id == DAME_POINTS:
            contract = repriced(contracts.get(DAMES_ID, CLUB.by_id[DAMES_ID]), {"price": change})
        else:
            contract = repriced(offered[id], change)
        try:
            contracts[contract.id] = checked_contract(contract)
        except Refusal as refusal:
            refusal.field = f"tariff.{id}"
            raise
    return with_penalties(Tariff(checked_contracts(list(contracts.values())), tariff.fines), penalties)


def repriced(contract: Contract, part: Mapping[str, Any]) -> Contract:
    names = _OF_CONTRACT.get(type(contract), {}) | {"enabled": "enabled"}
    contract = replace(contract, **{own: part[name] for name, own in names.items() if name in part})
    for name, own in _OF_PRICE.get(type(contract), {}).items():
        if name in part and isinstance(contract, TricksContract | FlatContract):
            by_bid = zip(contract.prices, _listed(part[name]), strict=True)
            contract = replace(contract, prices=tuple(_with_value(price, own, value) for price, value in by_bid))
    return contract


def _with_value(price: Price, field: str, value: int) -> Price:
    """`tariff` cannot reach `all`, which for a bid of 13 is the same price."""
    if field == "made" and price.bid == TRICKS and price.all is not None and value != price.made:
        price = replace(price, all=value)
    return replace(price, **{field: value})


def with_penalties(tariff: Tariff, prices: Mapping[str, int]) -> Tariff:
    revokes = {id: prices[name] for name, ids in DEARER_FAULTS.items() if name in prices for id in ids}
    contracts = (replace(one, revoke=revokes.get(one.id, one.revoke)) for one in tariff.contracts)
    fines = {name: price for name, price in prices.items() if name not in DEARER_FAULTS}
    return Tariff(tuple(contracts), replace(tariff.fines, **fines))


def pico_losses(tariff: Tariff) -> int:
    pico = tariff.by_id.get(PICO)
    return pico.losses or 0 if isinstance(pico, FlatContract) else 0


def with_pico_losses(tariff: Tariff, losses: int) -> Tariff:
    contracts = (
        replace(one, losses=losses) if one.id == PICO and isinstance(one, FlatContract) else one
        for one in tariff.contracts
    )
    return Tariff(tuple(contracts), tariff.fines)


def _on_offer(tariff: Tariff) -> dict[str, Contract]:
    """A contract of the preset `club` that the list lacks is there to be switched on."""
    lacking = (one for one in CLUB.contracts if one.id not in tariff.by_id and one.id != DAMES_ID)
    return tariff.by_id | {one.id: replace(one, enabled=False) for one in lacking}


def _part(contract: Contract) -> dict[str, Value]:
    part: dict[str, Value] = {}
    if isinstance(contract, TricksContract | FlatContract):
        prices = [replace(price, lost=price.when_lost) for price in contract.prices]
        for name, own in _OF_PRICE[type(contract)].items():
            by_bid = tuple(getattr(price, own) for price in prices)
            part[name] = by_bid if len(by_bid) > 1 else by_bid[0]
    part |= {name: getattr(contract, own) for name, own in _OF_CONTRACT.get(type(contract), {}).items()}
    return part | {"enabled": contract.enabled}


def _changes(where: str, shown: Mapping[str, Any], sent: Mapping[str, Any]) -> dict[str, Any]:
    """What was sent and differs. It must have the name and the type of something that is shown."""
    changes = {}
    for name, value in sent.items():
        field = f"{where}.{name[:40]}"
        if value is None:
            continue
        if name not in shown:
            raise Impossible("invalid_rules", "Choose one of these: {names}.", field=field, names=", ".join(shown))
        if type(value) is not type(shown[name]):
            example = msgspec.json.encode(shown[name]).decode()
            raise Impossible("invalid_rules", "Write this like {example}.", field=field, example=example)
        if isinstance(value, dict):
            if part := _changes(field, shown[name], value):
                changes[name] = part
        elif value != shown[name]:
            check_length(field, _listed(value), len(_listed(shown[name])))
            for number in _listed(value):
                check_range(field, number, *_RANGES.get(name, (0, MAX_PRICE)))
            changes[name] = value
    return changes


def _listed(value: int | tuple[int, ...]) -> tuple[int, ...]:
    return value if isinstance(value, tuple) else (value,)
