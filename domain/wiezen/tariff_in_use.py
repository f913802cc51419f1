"""A tariff may change under lines that are written, as long as each of them can still be scored."""

from collections.abc import Iterable

from domain.core.refusals import Conflict
from domain.wiezen.entries import Entry, FixedDeal, Penalty, TrickDeal
from domain.wiezen.presets import name_of
from domain.wiezen.tariff import DAMES_ID, CatchesContract, Contract, PricedContract, Tariff, TricksContract


def check_still_scored(entries: Iterable[Entry], old: Tariff, new: Tariff) -> None:
    for id, bid in sorted({use for entry in entries for use in _uses(entry)}, key=lambda use: (use[0], use[1] or 0)):
        before, after = old.by_id[id], new.by_id.get(id)
        if after is None or _shape(before) != _shape(after):
            raise Conflict(
                "contract_in_use",
                "{contract} is on a sheet already. It can get other prices or be switched off, "
                "but not be removed or become another kind of contract.",
                field="contracts",
                contract=name_of(before),
            )
        if isinstance(before, PricedContract) and isinstance(after, PricedContract):
            _check_bid(before, after, bid)


def _check_bid(before: PricedContract, after: PricedContract, bid: int | None) -> None:
    bids = [price.bid for price in after.prices]
    # A line without a bid is scored by the lowest, so no bid may be added below the one that it was played at.
    still_there = bid in bids if bid is not None else len(bids) == 1 or before.prices[0].bid in (None, bids[0])
    if not still_there:
        raise Conflict(
            "contract_in_use",
            "{contract} is on a sheet already with a bid of {bid}, so that bid must stay as it is listed.",
            field="contracts",
            contract=name_of(before),
            bid=before.prices[0].bid if bid is None else bid,
        )


def _uses(entry: Entry) -> list[tuple[str, int | None]]:
    if not isinstance(entry, Penalty):
        return [(entry.contract, entry.bid if isinstance(entry, TrickDeal | FixedDeal) else None)]
    ids = [entry.during, DAMES_ID if entry.kind == "dame_withheld" else None]
    return [(id, None) for id in ids if id]


def _shape(contract: Contract) -> tuple[object, ...]:
    side = contract.side if isinstance(contract, TricksContract) else None
    return type(contract), side, contract.count if isinstance(contract, CatchesContract) else None
