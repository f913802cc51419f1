"""Worked examples of one contract, scored by the same code as a real deal."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.core.messages import Message
from domain.wiezen.entries import CatchDeal, Caught, Deal, FixedDeal, PassedDeal, TrickDeal
from domain.wiezen.scoring import PerSeat, score
from domain.wiezen.tariff import TRICKS, CatchesContract, Contract, FlatContract, PassContract, Tariff, TricksContract
from projections.season.entries import headline, written_entry

PLAYERS = {1: "A", 2: "B", 3: "C", 4: "D"}


class Example(NamedTuple):
    headline: Message
    explanation: Message
    scores: PerSeat


def examples(contract: Contract) -> list[Example]:
    scored = ((deal, score(Tariff((contract,)), tuple(PLAYERS), deal)) for deal in dict.fromkeys(_deals(contract)))
    return [
        Example(headline(contract.name, written_entry(deal), PLAYERS), one.explanation, one.scores)
        for deal, one in scored
    ]


def _deals(contract: Contract) -> Iterator[Deal]:
    match contract:
        case TricksContract(prices=(lowest, *_)):
            side, needed, highest = (1, 2)[: contract.side], lowest.bid or 0, contract.prices[-1].bid
            for tricks in (needed, min(needed + 2, TRICKS), max(needed - 2, 0), TRICKS):
                yield TrickDeal(contract.id, side, tricks, lowest.bid)
            yield TrickDeal(contract.id, side, highest or 0, highest)
        case FlatContract():
            yield FixedDeal(contract.id, (1,), (), contract.prices[0].bid)
            yield FixedDeal(contract.id, (), (1,), contract.prices[-1].bid)
            if contract.most > 1:
                yield FixedDeal(contract.id, (1,), (2,), contract.prices[0].bid)
        case CatchesContract():
            yield CatchDeal(contract.id, (Caught(1, contract.count),))
            if contract.count > 1:
                yield CatchDeal(contract.id, (Caught(1, contract.count - 1), Caught(2, 1)))
        case PassContract():
            yield PassedDeal(contract.id)
