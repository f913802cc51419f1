"""The score of one line. Read it beside the rulebook."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.core.messages import Message, say, say_count
from domain.wiezen.entries import PENALTY_NAMES, CatchDeal, Entry, FixedDeal, FreeDeal, PassedDeal, Penalty, TrickDeal
from domain.wiezen.tariff import (
    DAMES,
    DAMES_ID,
    PLAYERS,
    TRICKS,
    CatchesContract,
    FlatContract,
    PassContract,
    Tariff,
    TricksContract,
    price_of,
)

Players = tuple[int, ...]
"""The members at a table, in seat order."""

PerSeat = tuple[int, ...]
"""One number for each seat, in seat order."""

NOTHING: PerSeat = (0,) * PLAYERS


class Score(NamedTuple):
    scores: PerSeat
    dames: PerSeat
    explanation: Message


@lru_cache(maxsize=8192)
def score(tariff: Tariff, table: Players, entry: Entry, bidder_known: bool = True) -> Score:
    """At a table of five, four play and the one who sat out scores nothing."""
    if isinstance(entry, FreeDeal):
        return Score(entry.scores, (0,) * len(table), say("scores as agreed at the table"))
    if entry.sat_out is None:
        return _among_four(tariff, table, entry, bidder_known)
    seat = table.index(entry.sat_out)
    scores, dames, explanation = _among_four(tariff, table[:seat] + table[seat + 1 :], entry, bidder_known)
    return Score((*scores[:seat], 0, *scores[seat:]), (*dames[:seat], 0, *dames[seat:]), explanation)


def doubled(single: Score) -> Score:
    """The points only: a dame still costs its cash once."""
    explanation = say("{sum}; doubled after the pass", sum=single.explanation)
    return Score(tuple(2 * points for points in single.scores), single.dames, explanation)


def declarers(tariff: Tariff, deal: TrickDeal | FixedDeal) -> list[tuple[int, bool]]:
    """Each with whether they made the contract."""
    if isinstance(deal, FixedDeal):
        return [(member, member in deal.won) for member in deal.won + deal.lost]
    contract = tariff.by_id[deal.contract]
    assert isinstance(contract, TricksContract)
    made = deal.tricks >= (price_of(contract, deal.bid).bid or 0)
    return [(member, made) for member in deal.players]


def total(rows: Sequence[PerSeat], seats: int = PLAYERS) -> PerSeat:
    return tuple(map(sum, zip(*rows, strict=True))) if rows else (0,) * seats


def _among_four(tariff: Tariff, table: Players, entry: Entry, bidder_known: bool) -> Score:
    if isinstance(entry, Penalty):
        return _penalty(tariff, table, entry)
    match tariff.by_id[entry.contract], entry:
        case TricksContract() as contract, TrickDeal() as deal:
            return _tricks(contract, table, deal, bidder_known)
        case FlatContract() as contract, FixedDeal() as fixed:
            return _flat(contract, table, fixed)
        case CatchesContract() as contract, CatchDeal(caught=caught):
            counts = {one.member: one.count for one in caught}
            return _catches(contract, tuple(counts.get(member, 0) for member in table))
        case PassContract(doubles=True), PassedDeal():
            return Score(NOTHING, NOTHING, say("dealt again, and the next deal counts double"))
        case PassContract(), PassedDeal():
            return Score(NOTHING, NOTHING, say("dealt again: no points"))
    raise TypeError(f"{entry} does not fit its contract")


def _settle(table: Players, side: Collection[int], value: int) -> PerSeat:
    """Each opponent pays the value. A pair takes it once each; a lone player takes it from all three."""
    gain = value if len(side) == 2 else 3 * value
    return tuple(gain if member in side else -value for member in table)


def _tricks(contract: TricksContract, table: Players, deal: TrickDeal, bidder_known: bool) -> Score:
    value, explanation = _trick_value(contract, deal.bid, deal.tricks)
    if value < 0 and contract.needs_bidder and bidder_known:
        shares = {deal.players[0]: 2 * value, deal.players[1]: 0}
        scores = tuple(shares.get(member, -value) for member in table)
        return Score(scores, NOTHING, say("{sum}; the bidder pays for both", sum=explanation))
    return Score(_settle(table, deal.players, value), NOTHING, explanation)


@lru_cache(maxsize=1024)
def _trick_value(contract: TricksContract, bid: int | None, tricks: int) -> tuple[int, Message]:
    price = price_of(contract, bid)
    over = tricks - (price.bid or 0)
    if over < 0:
        value = -(price.when_lost + contract.under * -over)
        short = say_count("{count} trick short", "{count} tricks short", -over)
        sum_in_words = say("lost, {sum}", sum=_sum_in_words(price.when_lost, contract.under, short))
    elif over == 0:
        value, sum_in_words = price.made, say("just made, {base}", base=price.made)
    else:
        value = price.made + contract.over * over
        extra = say_count("{count} overtrick", "{count} overtricks", over)
        sum_in_words = _sum_in_words(price.made, contract.over, extra)
    if tricks == TRICKS and price.all is not None:
        value, sum_in_words = price.all, say("{value} for all 13", value=price.all)
    elif tricks == TRICKS and contract.slam_factor != 1:
        value *= contract.slam_factor
        sum_in_words = say("{sum}, × {factor} for all 13", sum=sum_in_words, factor=contract.slam_factor)
    return value, say(
        "{target} tricks needed, {tricks} taken: {sum}", target=price.bid, tricks=tricks, sum=sum_in_words
    )


def _sum_in_words(base: int, step: int, tricks: Message) -> Message:
    if step == 0:
        return say("{value}", value=base)
    if step == 1:
        return say("{base} + {tricks}", base=base, tricks=tricks)
    return say("{base} + {step} × {tricks}", base=base, step=step, tricks=tricks)


def _flat(contract: FlatContract, table: Players, deal: FixedDeal) -> Score:
    """Simultaneous declarers are each settled against all three others."""
    price = price_of(contract, deal.bid)
    settled = [_settle(table, [member], price.made) for member in deal.won]
    settled += [_settle(table, [member], -price.when_lost) for member in deal.lost]
    if len(settled) > 1:
        explanation = say(
            "{won} made it and {lost} lost; each settles with all three others: {made} when made, {price} when lost",
            won=len(deal.won),
            lost=len(deal.lost),
            made=price.made,
            price=price.when_lost,
        )
    elif deal.won:
        explanation = say("made: {price} from each of the three others", price=price.made)
    else:
        explanation = say("lost: {price} to each of the three others", price=price.when_lost)
    if deal.bid is not None:
        explanation = say("{bid} tricks bid, {result}", bid=deal.bid, result=explanation)
    return Score(total(settled), NOTHING, explanation)


def _catches(contract: CatchesContract, caught: PerSeat) -> Score:
    are_dames, price = contract.id == DAMES_ID, contract.price
    dames, clean, pool = caught if are_dames else NOTHING, caught.count(0), contract.count * price
    if contract.paid_to == "others":
        share = price // (PLAYERS - 1)
        scores = tuple((contract.count - count) * share - count * price for count in caught)
        return Score(
            scores,
            dames,
            say("each catch costs {price}: {share} to each of the three others", price=price, share=share),
        )
    if not clean:
        return Score(
            NOTHING, dames, say("one dame each: no points") if are_dames else say("everyone caught some: no points")
        )
    scores = tuple(-count * price if count else pool // clean for count in caught)
    if are_dames:
        return Score(
            scores, dames, say("each dame costs {price}; those who caught none share {pool}", price=price, pool=pool)
        )
    return Score(
        scores, dames, say("each catch costs {price}; those who caught none share {pool}", price=price, pool=pool)
    )


def _penalty(tariff: Tariff, table: Players, penalty: Penalty) -> Score:
    fines, name = tariff.fines, PENALTY_NAMES[penalty.kind]
    match penalty.kind:
        case "dame_withheld":
            dames = tariff.by_id[DAMES_ID]
            assert isinstance(dames, CatchesContract)
            charged = _catches(dames, tuple(DAMES if member in penalty.players else 0 for member in table))
            return charged._replace(explanation=say("{penalty}: charged all four dames", penalty=name))
        case "miscount":
            explanation = say(
                "{penalty}: both pay {price}, and the other two gain it", penalty=name, price=fines.miscount
            )
            return Score(_settle(table, penalty.players, -fines.miscount), NOTHING, explanation)
        case "revoke" | "other_fault":
            price = tariff.revoke_during(tariff.by_id[penalty.during]) if penalty.during else fines.fault
        case kind:
            price = getattr(fines, kind)
    explanation = say("{penalty}: {price} to each of the three others", penalty=name, price=price)
    return Score(_settle(table, penalty.players, -price), NOTHING, explanation)
