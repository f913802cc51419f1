"""The `tariff` of the API: the ten built-in contracts by name, as a second way to read and change the list."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.facts import Form
from domain.refusals import Impossible, check_length, check_range
from domain.wiezen.presets import CLUB, name_of
from domain.wiezen.tariff import (
    DAMES_ID,
    TRICKS,
    CatchesContract,
    Contract,
    Fines,
    FlatContract,
    Price,
    Tariff,
    TricksContract,
)
from domain.wiezen.tariff_checks import MAX_FACTOR, MAX_PRICE

PICO = "pico"
_ABONDANCE_BIDS = (9, 10, 11, 12)
_FAULT_PRICES = {
    "fault_high_contract": ("troel", "pico", "abondance", "miserie", "miserie_op_tafel"),
    "fault_solo_slim": ("solo_slim",),
}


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


class BuiltInTariff(Struct, frozen=True):
    """The built-in contracts. One that the season does not have is shown as switched off."""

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


PartPrice = TrickPrice | FixedPrice | AbondancePrice


def built_in_view(tariff: Tariff) -> BuiltInTariff:
    parts: dict[str, Any] = {one.id: _price(_own_or_off(tariff, one)) for one in CLUB.contracts if one.id != DAMES_ID}
    faults = {
        name: tariff.revoke_during(_own_or_off(tariff, CLUB.by_id[ids[0]])) for name, ids in _FAULT_PRICES.items()
    }
    dames = tariff.by_id.get(DAMES_ID)
    dame_points = dames.price if isinstance(dames, CatchesContract) else 0
    return BuiltInTariff(**parts, dame_points=dame_points, penalties=PenaltyPrices(**asdict(tariff.fines), **faults))


def with_form(tariff: Tariff, form: TariffForm) -> Tariff:
    changed = _merged(msgspec.to_builtins(built_in_view(tariff)), msgspec.to_builtins(form))
    wanted = msgspec.convert(changed, BuiltInTariff)
    _check(wanted, [name for name, part in asdict(form).items() if part is not None])
    return with_built_in(tariff, wanted)


def with_built_in(tariff: Tariff, wanted: BuiltInTariff) -> Tariff:
    """Changes only the contracts whose part differs, and adds those that the list lacks."""
    shown, contracts = built_in_view(tariff), dict(tariff.by_id)
    for built_in in CLUB.contracts:
        contract = contracts.get(built_in.id, built_in)
        if isinstance(built_in, CatchesContract):
            if wanted.dame_points != shown.dame_points:
                contracts[built_in.id] = replace(contract, price=wanted.dame_points)
        elif (price := getattr(wanted, built_in.id)) != getattr(shown, built_in.id):
            contracts[built_in.id] = _repriced(contract, price)
    fines = asdict(wanted.penalties)
    for name, ids in _FAULT_PRICES.items():
        revoke = fines.pop(name)
        if revoke != getattr(shown.penalties, name):
            contracts |= {id: replace(contracts[id], revoke=revoke) for id in ids if id in contracts}
    return Tariff(tuple(contracts.values()), Fines(**fines))


def pico_losses(tariff: Tariff) -> int:
    pico = tariff.by_id.get(PICO)
    return pico.losses or 0 if isinstance(pico, FlatContract) else 0


def with_pico_losses(tariff: Tariff, losses: int) -> Tariff:
    contracts = (
        replace(one, losses=losses) if one.id == PICO and isinstance(one, FlatContract) else one
        for one in tariff.contracts
    )
    return Tariff(tuple(contracts), tariff.fines)


def _own_or_off(tariff: Tariff, built_in: Contract) -> Contract:
    own = tariff.by_id.get(built_in.id)
    return own if own and type(own) is type(built_in) else replace(built_in, enabled=False)


def _price(contract: Contract) -> PartPrice:
    assert isinstance(contract, TricksContract | FlatContract)
    lowest = contract.prices[0]
    if isinstance(contract, TricksContract):
        steps = (lowest.made, contract.over, lowest.when_lost, contract.under)
        return TrickPrice(lowest.bid or 0, *steps, slam_factor=contract.slam_factor, enabled=contract.enabled)
    if contract.id == "abondance":
        made, lost = zip(*((one.made, one.when_lost) for one in contract.prices), strict=True)
        return AbondancePrice(made, lost, contract.enabled)
    return FixedPrice(lowest.made, lowest.when_lost, contract.enabled)


def _repriced(contract: Contract, part: PartPrice) -> Contract:
    match contract, part:
        case TricksContract(prices=(old,)), TrickPrice():
            prices = (replace(old, bid=part.target, made=part.made_base, lost=part.lost_base),)
            steps = {"over": part.made_step, "under": part.lost_step, "slam_factor": part.slam_factor}
            return replace(contract, prices=prices, enabled=part.enabled, **steps)
        case FlatContract(prices=(old,)), FixedPrice():
            return replace(contract, prices=(replace(old, made=part.made, lost=part.lost),), enabled=part.enabled)
        case FlatContract(), AbondancePrice():
            by_bid = zip(_ABONDANCE_BIDS, part.made, part.lost, strict=True)
            own = tuple(Price(bid=bid, made=made, lost=lost) for bid, made, lost in by_bid)
            return replace(contract, prices=own, enabled=part.enabled)
    raise Impossible(
        "invalid_rules",
        "This season's {contract} is not the built-in one. Change it in the list of contracts.",
        field=f"tariff.{contract.id}",
        contract=name_of(contract),
    )


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _merged(value, changes.get(name, {})) if isinstance(value, dict) else changes.get(name, value)
        for name, value in base.items()
    }


def _check(tariff: BuiltInTariff, parts: list[str]) -> None:
    """Before it becomes a list, so that a refusal names the field that was sent."""
    check_range("tariff.dame_points", tariff.dame_points, 0, MAX_PRICE)
    if tariff.dame_points % 3:
        raise Impossible(
            "invalid_rules",
            "The points for a dame must be a multiple of 3, so that shares stay whole.",
            field="tariff.dame_points",
        )
    for part in parts:
        price = getattr(tariff, part)
        for name, value in asdict(price).items() if isinstance(price, Struct) else ():
            if isinstance(value, tuple):
                check_length(f"tariff.{part}.{name}", value, len(_ABONDANCE_BIDS))
            for number in value if isinstance(value, tuple) else [value]:
                check_range(f"tariff.{part}.{name}", number, 0, MAX_PRICE)
        if isinstance(price, TrickPrice):
            check_range(f"tariff.{part}.target", price.target, 1, TRICKS)
            check_range(f"tariff.{part}.slam_factor", price.slam_factor, 1, MAX_FACTOR)
