"""From the contracts that a club sends to a list that every deal can be scored by."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import get_args

from msgspec.structs import replace

from domain.core.facts import clean_text
from domain.core.fields import check_bounds, check_within
from domain.core.messages import say
from domain.core.refusals import Impossible, Refusal, check_range
from domain.wiezen.entries import PenaltyKind
from domain.wiezen.tariff import (
    DAMES,
    DAMES_ID,
    PLAYERS,
    PRICE,
    TRICKS,
    CatchesContract,
    Contract,
    FlatContract,
    Price,
    TricksContract,
)

MAX_CONTRACTS = 40
MAX_CONTRACT_NAME = 40
CONTRACT_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


def checked_contracts(contracts: Sequence[Contract]) -> tuple[Contract, ...]:
    """With every default filled in and the bids in order, so that equal rules compare as equal."""
    if not 1 <= len(contracts) <= MAX_CONTRACTS:
        raise Impossible(
            "invalid_rules",
            "A season has 1 to {most} contracts, not {given}.",
            field="contracts",
            most=MAX_CONTRACTS,
            given=len(contracts),
        )
    (id, count), *_ = Counter(contract.id for contract in contracts).most_common()
    if count > 1:
        raise Impossible("invalid_rules", "Two contracts have the id “{id}”.", field="contracts", id=id[:40])
    checked = []
    for index, contract in enumerate(contracts):
        try:
            checked.append(checked_contract(contract))
        except Refusal as refusal:
            refusal.field = f"contracts[{index}].{refusal.field}"
            by_name = say("{what}: {who}", what=contract.name[:MAX_CONTRACT_NAME], who=refusal.message)
            refusal.message = say("{what}: {who}", what=contract.id[:40], who=refusal.message).plainly(by_name)
            raise
    return tuple(checked)


def checked_contract(contract: Contract) -> Contract:
    if not CONTRACT_ID.fullmatch(contract.id) or contract.id in get_args(PenaltyKind):
        raise Impossible(
            "invalid_rules",
            "An id is 1 to 40 small letters, digits, dashes or underscores, and is not the name of a penalty.",
            field="id",
        )
    contract = replace(contract, name=clean_text("name", contract.name, MAX_CONTRACT_NAME))
    if contract.id == DAMES_ID and not (isinstance(contract, CatchesContract) and contract.count == DAMES):
        raise Impossible(
            "invalid_rules", "This id is kept for catching the four dames, which cost cash.", field="id"
        ).plainly(say("There are four dames to catch. For other cards, add a contract."))
    check_bounds(contract)
    match contract:
        case TricksContract():
            return _checked_tricks(contract)
        case FlatContract():
            if any(price.all is not None for price in contract.prices):
                raise Impossible("invalid_rules", "A fixed price has no value for all 13 tricks.", field="prices")
            return replace(contract, prices=_checked_prices(contract.prices, needs_bid=len(contract.prices) > 1))
        case CatchesContract():
            _check_catches(contract)
    return contract


def check_not_misleading(contracts: Sequence[Contract], *stored: Sequence[Contract]) -> None:
    """What a `stored` list had already is let through, so that it stands in the way of no other change."""
    if unpaid := _never_paid(contracts) - {one for earlier in stored for one in _never_paid(earlier)}:
        id, made, all = min(unpaid)
        raise Impossible(
            "invalid_rules",
            "{contract}: a bid of 13 takes all 13 tricks, so it would pay {all} and never {made}. Make them equal.",
            field="contracts",
            contract=next(one.name for one in contracts if one.id == id),
            made=made,
            all=all,
        )
    if twins := _namesakes(contracts) - {one for earlier in stored for one in _namesakes(earlier)}:
        raise Impossible(
            "invalid_rules",
            "Two contracts are called “{name}”. Give one another name, or switch it off.",
            field="contracts",
            name=next(one.name for one in contracts if one.id == min(twins)[0]),
        )


def _never_paid(contracts: Sequence[Contract]) -> set[tuple[str, int, int]]:
    return {
        (one.id, price.made, price.all)
        for one in contracts
        if isinstance(one, TricksContract)
        for price in one.prices
        if price.bid == TRICKS and price.all is not None and price.all != price.made
    }


def _namesakes(contracts: Sequence[Contract]) -> set[tuple[str, str]]:
    names = sorted((one.id, one.name.casefold()) for one in contracts if one.enabled)
    return {(one, other) for (one, name), (other, its_name) in combinations(names, 2) if name == its_name}


def slam_value(contract: TricksContract, price: Price) -> int:
    """The value for all 13 tricks, if the price names none."""
    return (price.made + contract.over * (TRICKS - (price.bid or 0))) * contract.slam_factor


def _checked_tricks(contract: TricksContract) -> TricksContract:
    # Answers spell out what a factor makes of all 13 tricks. Sent back unchanged, that must change nothing.
    prices = [
        replace(one, all=None) if contract.slam_factor > 1 and one.all == slam_value(contract, one) else one
        for one in contract.prices
    ]
    return replace(contract, prices=_checked_prices(prices, needs_bid=True))


def _checked_prices(prices: Sequence[Price], needs_bid: bool) -> tuple[Price, ...]:
    if not prices:
        raise Impossible("invalid_rules", "Give at least one price.", field="prices")
    seen = set()
    for price in prices:
        if price.bid is not None:
            check_range("bid", price.bid, 1 if needs_bid else 0, TRICKS)
        elif needs_bid:
            raise Impossible("invalid_rules", "Say for each price how many tricks are bid.", field="prices")
        if price.bid in seen:
            raise Impossible("invalid_rules", "The bid {bid} is listed twice.", field="prices", bid=price.bid)
        seen.add(price.bid)
        check_bounds(price)
        check_within("all", price.all or 0, PRICE)  # not on the field: what a `slam_factor` makes of it may be more
    return tuple(replace(one, lost=one.when_lost) for one in sorted(prices, key=lambda one: one.bid or 0))


def _check_catches(contract: CatchesContract) -> None:
    if contract.paid_to == "others":
        shared, sharers = contract.price, [PLAYERS - 1]
    else:
        shared, sharers = contract.count * contract.price, [3, 2] if contract.count > 1 else [3]
    for players in sharers:
        if shared % players:
            raise Impossible(
                "invalid_rules",
                "{points} points cannot be shared by {players} players in whole points. Choose another price.",
                field="price",
                points=shared,
                players=players,
            )
