"""Every line that a tariff allows, scored in advance, so that a phone without a connection needs no rules of its own.

A seat's part in a line is one word: "bidder" or "player", "won" or "lost", how many it caught, or nothing.
An outcome's key is what was played and the four parts in sorted order, and its scores are in that order too.
Where the scores are typed in, the outcome is what one point counts.
"""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

from domain.core.messages import say
from domain.season.boompje import Boompje
from domain.season.tiebreak_table import behind
from domain.wiezen.entries import (
    PENALTY_NAMES,
    CatchDeal,
    Caught,
    Entry,
    FixedDeal,
    PassedDeal,
    Penalty,
    TrickDeal,
    ends_deal,
)
from domain.wiezen.forms import ends_deal_by_rule
from domain.wiezen.scoring import PerSeat, Score, doubled, score
from domain.wiezen.sheet import dealer_after, doubles_after, losses_left, next_dealer
from domain.wiezen.tariff import (
    PLAYERS,
    TRICKS,
    CatchesContract,
    Contract,
    FlatContract,
    FreeContract,
    PassContract,
    Tariff,
    TricksContract,
)
from projections.core.views import View

_TABLE = tuple(range(1, PLAYERS + 1))

Parts = tuple[str, ...]


class Outcome(View, frozen=True, array_like=True):
    scores: PerSeat
    when_doubled: PerSeat
    dames: PerSeat
    ends_deal: bool
    doubles_next: bool


class Step(View, frozen=True):
    """What follows on a line: by who dealt it, and by whether it was due to count double."""

    deals: int
    dealer: dict[int, int]
    double: tuple[bool, bool]


class Limit(View, frozen=True):
    """Where each member stands with a contract, and where a part in it leads. Who stands off the `path` is barred."""

    at: dict[int, int]
    path: dict[int, dict[str, int]]


class Prospect(View, frozen=True):
    """The table as it stands, and where each kind of line leads. static/forecast.js follows it."""

    seats: tuple[int, ...]
    scores: PerSeat
    deal: int
    dealer: int
    double: bool
    last_deal: int  # of a tiebreak: the first that can decide it
    contenders: tuple[int, ...] | None
    going_out: dict[str, list[int]]  # by each contender's number and how many of them have more, as "7:0|9:1"
    limits: dict[str, Limit]  # by contract
    steps: dict[str, Step]  # by an outcome's `ends_deal` and `doubles_next`, as "10"


def prospect(boompje: Boompje) -> Prospect:
    table, rows, either = boompje.players, boompje.rows, (False, True)
    steps = {
        f"{ends:d}{doubles:d}": Step(
            int(ends),
            {member: next_dealer(table, member, ends) for member in table},
            (doubles_after(False, doubles, ends), doubles_after(True, doubles, ends)),
        )
        for ends, doubles in product(either, either)
    }
    contenders = boompje.outcome.still_in if boompje.outcome else None
    limits = {
        contract: Limit(left, {times: {"lost": times - 1} for times in range(1, max(left.values()) + 1)})
        for contract, left in losses_left(boompje.rules.tariff, table, rows).items()
    }
    return Prospect(
        seats=table,
        scores=boompje.scores,
        deal=boompje.deals + 1,
        dealer=dealer_after(table, rows),
        double=bool(rows) and rows[-1].doubles_next,
        last_deal=boompje.length,
        contenders=contenders,
        going_out=dict(_comparisons(contenders or ())),
        limits=limits,
        steps=steps,
    )


def _comparisons(contenders: tuple[int, ...]) -> Iterator[tuple[str, list[int]]]:
    for size in range(2, len(contenders) + 1):
        for members, values in product(combinations(contenders, size), product(range(size), repeat=size)):
            scores = dict(zip(members, values, strict=True))
            yield "|".join(f"{one}:{sum(other > scores[one] for other in values)}" for one in members), behind(scores)


def outcomes(tariff: Tariff) -> dict[str, Outcome]:
    found = {}
    for contract in tariff.played:
        if isinstance(contract, FreeContract):
            point = Score((1,) * PLAYERS, (0,) * PLAYERS, say("{value}", value=1))
            found[_key(contract.id, (), _sorted())] = Outcome(
                point.scores, doubled(point).scores, point.dames, True, False
            )
        for answers, parts, deal in _deals(contract):
            single = score(tariff, _TABLE, deal)
            doubles = isinstance(contract, PassContract) and contract.doubles
            found[_key(contract.id, answers, parts)] = Outcome(
                single.scores, doubled(single).scores, single.dames, ends_deal(deal), doubles
            )
    for parts, penalty in _penalties(tariff):
        single = score(tariff, _TABLE, penalty)
        found[_key(penalty.kind, (penalty.during,), parts)] = Outcome(
            single.scores, single.scores, single.dames, penalty.ends_deal, False
        )
    return found


def _key(what: str, answers: tuple[object, ...], parts: Parts) -> str:
    return "|".join([what, *(str(one) for one in answers if one is not None), *parts])


def _sorted(*parts: str) -> Parts:
    return tuple(sorted([*parts, *[""] * (PLAYERS - len(parts))]))


def _having(parts: Parts, *words: str) -> tuple[int, ...]:
    return tuple(seat for word in words for seat, part in zip(_TABLE, parts, strict=True) if part == word)


def _deals(contract: Contract) -> Iterator[tuple[tuple[object, ...], Parts, Entry]]:
    """The form asks for a bid only where there is a choice, and so does the key."""
    match contract:
        case TricksContract():
            bids = [price.bid for price in contract.prices] if contract.prices[1:] else [None]
            first = "bidder" if contract.needs_bidder else "player"
            parts = _sorted(*(first, "player")[: contract.side])
            for bid, tricks in product(bids, range(TRICKS + 1)):
                yield (bid, tricks), parts, TrickDeal(contract.id, _having(parts, "bidder", "player"), tricks, bid)
        case FlatContract():
            bids = [price.bid for price in contract.prices] if contract.prices[1:] else [None]
            for bid, declarers in product(bids, range(1, contract.most + 1)):
                for ends in combinations_with_replacement(("won", "lost"), declarers):
                    parts = _sorted(*ends)
                    yield (bid,), parts, FixedDeal(contract.id, _having(parts, "won"), _having(parts, "lost"), bid)
        case CatchesContract():
            for counts in combinations_with_replacement(range(contract.count + 1), PLAYERS):
                if sum(counts) == contract.count:
                    parts = _sorted(*(str(count) for count in counts if count))
                    caught = (Caught(seat, int(part)) for seat, part in zip(_TABLE, parts, strict=True) if part)
                    yield (), parts, CatchDeal(contract.id, tuple(caught))
        case PassContract():
            yield (), _sorted(), PassedDeal(contract.id)


def _penalties(tariff: Tariff) -> Iterator[tuple[Parts, Penalty]]:
    for kind in PENALTY_NAMES:
        if kind != "dame_withheld" or tariff.has_dames:
            parts = _sorted(*["player"] * (2 if kind == "miscount" else 1))
            for during in [one.id for one in tariff.played] if kind in ("revoke", "other_fault") else [None]:
                yield parts, Penalty(kind, _having(parts, "player"), during, ends_deal_by_rule(kind), None)
