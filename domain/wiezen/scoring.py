"""The score of one line. Read it beside the rulebook."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.messages import Message, say, say_count
from domain.wiezen.entries import DAMES, PENALTY_NAMES, DamesDeal, Entry, FixedDeal, Penalty, TrickDeal
from domain.wiezen.tariff import ABONDANCE_BIDS, TRICKS, FixedPrice, Tariff, TrickPrice

Players = tuple[int, ...]
"""The members at a table, in seat order."""

PerSeat = tuple[int, ...]
"""One number for each seat, in seat order."""

NOTHING: PerSeat = (0, 0, 0, 0)
HIGH_CONTRACTS = ("pico", "abondance", "miserie", "miserie_op_tafel", "troel")


class Score(NamedTuple):
    scores: PerSeat
    dames: PerSeat
    explanation: Message


@lru_cache(maxsize=8192)
def score(tariff: Tariff, table: Players, entry: Entry) -> Score:
    match entry:
        case TrickDeal():
            value, explanation = _trick_value(getattr(tariff, entry.contract), entry.tricks)
            return Score(_settle(table, entry.players, value), NOTHING, explanation)
        case FixedDeal():
            return _fixed_deal(tariff, table, entry)
        case DamesDeal():
            caught = {catch.member: catch.dames for catch in entry.caught}
            return _dames(tariff, tuple(caught.get(member, 0) for member in table))
        case Penalty():
            return _penalty(tariff, table, entry)


def total(rows: Sequence[PerSeat]) -> PerSeat:
    return tuple(map(sum, zip(*rows, strict=True))) if rows else NOTHING


def _settle(table: Players, side: Collection[int], value: int) -> PerSeat:
    """Each opponent pays the value. A pair takes it once each; a lone player takes it from all three."""
    gain = value if len(side) == 2 else 3 * value
    return tuple(gain if member in side else -value for member in table)


@lru_cache(maxsize=1024)
def _trick_value(price: TrickPrice, tricks: int) -> tuple[int, Message]:
    over = tricks - price.target
    if over < 0:
        value = -(price.lost_base + price.lost_step * -over)
        short = say_count("{count} trick short", "{count} tricks short", -over)
        sum_in_words = say("lost, {sum}", sum=_sum_in_words(price.lost_base, price.lost_step, short))
    elif over == 0:
        value, sum_in_words = price.made_base, say("just made, {base}", base=price.made_base)
    else:
        value = price.made_base + price.made_step * over
        extra = say_count("{count} overtrick", "{count} overtricks", over)
        sum_in_words = _sum_in_words(price.made_base, price.made_step, extra)
    if tricks == TRICKS and price.slam_factor != 1:
        value *= price.slam_factor
        sum_in_words = say("{sum}, × {factor} for all 13", sum=sum_in_words, factor=price.slam_factor)
    return value, say(
        "{target} tricks needed, {tricks} taken: {sum}", target=price.target, tricks=tricks, sum=sum_in_words
    )


def _sum_in_words(base: int, step: int, tricks: Message) -> Message:
    if step == 1:
        return say("{base} + {tricks}", base=base, tricks=tricks)
    return say("{base} + {step} × {tricks}", base=base, step=step, tricks=tricks)


def _fixed_deal(tariff: Tariff, table: Players, deal: FixedDeal) -> Score:
    """Simultaneous declarers are each settled against all three others."""
    if deal.bid is None:
        price: FixedPrice = getattr(tariff, deal.contract)
    else:
        level = ABONDANCE_BIDS.index(deal.bid)
        price = FixedPrice(tariff.abondance.made[level], tariff.abondance.lost[level])
    settled = [_settle(table, [member], price.made) for member in deal.won]
    settled += [_settle(table, [member], -price.lost) for member in deal.lost]
    if len(settled) > 1:
        explanation = say(
            "{won} made it and {lost} lost; each settles with all three others: {made} when made, {price} when lost",
            won=len(deal.won),
            lost=len(deal.lost),
            made=price.made,
            price=price.lost,
        )
    elif deal.won:
        explanation = say("made: {price} from each of the three others", price=price.made)
    else:
        explanation = say("lost: {price} to each of the three others", price=price.lost)
    if deal.bid is not None:
        explanation = say("{bid} tricks bid, {result}", bid=deal.bid, result=explanation)
    return Score(total(settled), NOTHING, explanation)


def _dames(tariff: Tariff, dames: PerSeat) -> Score:
    free = dames.count(0)
    if not free:
        return Score(NOTHING, dames, say("one dame each: no points"))
    pool = DAMES * tariff.dame_points
    scores = tuple(-count * tariff.dame_points if count else pool // free for count in dames)
    explanation = say(
        "each dame costs {price}; those who caught none share {pool}", price=tariff.dame_points, pool=pool
    )
    return Score(scores, dames, explanation)


def _penalty(tariff: Tariff, table: Players, penalty: Penalty) -> Score:
    prices, name = tariff.penalties, PENALTY_NAMES[penalty.kind]
    match penalty.kind:
        case "dame_withheld":
            charged = _dames(tariff, tuple(DAMES if member in penalty.players else 0 for member in table))
            return charged._replace(explanation=say("{penalty}: charged all four dames", penalty=name))
        case "miscount":
            explanation = say(
                "{penalty}: both pay {price}, and the other two gain it", penalty=name, price=prices.miscount
            )
            return Score(_settle(table, penalty.players, -prices.miscount), NOTHING, explanation)
        case "revoke" | "other_fault" if penalty.during == "solo_slim":
            price = prices.fault_solo_slim
        case "revoke" | "other_fault":
            price = prices.fault_high_contract if penalty.during in HIGH_CONTRACTS else prices.fault
        case kind:
            price = getattr(prices, kind)
    explanation = say("{penalty}: {price} to each of the three others", penalty=name, price=price)
    return Score(_settle(table, penalty.players, -price), NOTHING, explanation)
