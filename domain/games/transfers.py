"""The fewest transfers that bring all balances to zero.

A group of k players whose balances cancel out needs k − 1 transfers, so the fewest transfers come from the
most such groups. Finding those is NP-hard, and a search through all subsets is quick only for a few players.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

EXACT_UP_TO = 12


class Transfer(NamedTuple):
    payer: int
    payee: int
    amount: int

    def covers(self, paid: "Transfer") -> bool:
        """Whether `paid` is this transfer, or a part of it."""
        return (self.payer, self.payee) == (paid.payer, paid.payee) and paid.amount <= self.amount


def after_paying(balances: Mapping[int, int], paid: Iterable[Transfer]) -> dict[int, int]:
    left = dict(balances)
    for payer, payee, amount in paid:
        left[payer] = left.get(payer, 0) + amount
        left[payee] = left.get(payee, 0) - amount
    return left


def transfers_left(balances: Mapping[int, int], paid: Iterable[Transfer]) -> list[Transfer]:
    """Of those drawn up for `balances`. Paying one leaves the others as they were announced."""
    transfers = fewest_transfers(balances)
    for payment in paid:
        balances = after_paying(balances, [payment])
        if any(one.covers(payment) for one in transfers):
            less = (
                one._replace(amount=one.amount - payment.amount) if one.covers(payment) else one for one in transfers
            )
            transfers = [one for one in less if one.amount]
        else:  # it was drawn up around a payment that has been withdrawn since, or before a merge
            transfers = fewest_transfers(balances)
    return transfers


def fewest_transfers(balances: Mapping[int, int]) -> list[Transfer]:
    """`balances` sum to zero. The same balances always give the same transfers."""
    pairs, rest = _opposite_pairs(balances)
    groups = _most_groups(rest, balances) if len(rest) <= EXACT_UP_TO else [rest]
    return sorted(transfer for group in pairs + groups for transfer in _within(group, balances))


def _opposite_pairs(balances: Mapping[int, int]) -> tuple[list[list[int]], list[int]]:
    """Some shortest settlement always lets two such players settle between themselves."""
    pairs = []
    waiting: dict[int, list[int]] = {}
    for member, balance in sorted(balances.items()):
        if waiting.get(-balance):
            pairs.append([waiting[-balance].pop(0), member])
        elif balance:
            waiting.setdefault(balance, []).append(member)
    return pairs, sorted(member for members in waiting.values() for member in members)


def _most_groups(members: list[int], balances: Mapping[int, int]) -> list[list[int]]:
    """Lines the members up so that their running total is zero as often as can be, and cuts the line there."""
    bits = {1 << index: member for index, member in enumerate(members)}
    totals, zeros = [0], [0]  # for each subset: its total, and the most zeros in any order of it
    for subset in range(1, 1 << len(members)):
        lowest = subset & -subset
        totals.append(totals[subset ^ lowest] + balances[bits[lowest]])
        zeros.append(max(zeros[subset ^ bit] for bit in bits if subset & bit) + (totals[subset] == 0))
    groups: list[list[int]] = []
    subset = len(totals) - 1
    while subset:
        if totals[subset] == 0:
            groups.append([])
        _, last = max((zeros[subset ^ bit], bit) for bit in bits if subset & bit)
        groups[-1].append(bits[last])
        subset ^= last
    return groups


def _within(group: list[int], balances: Mapping[int, int]) -> list[Transfer]:
    """The biggest loser pays the biggest winner, so nobody has to pass money on."""
    left = {member: balances[member] for member in sorted(group)}
    transfers = []
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        transfers.append(Transfer(payer, payee, amount))
    return transfers
