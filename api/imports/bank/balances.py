"""Holding a file's movements against its balances. A balance is kept only where it bears them out."""

import datetime as dt
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.bank.file import BankFile, BankRow
from domain.core.messages import Money, say

Balance = tuple[dt.date, int]
Running = Sequence[tuple[BankRow, int | None]]
"""Each row with the balance after it, which some banks give only once a day."""


class Statement(NamedTuple):
    account: str
    currency: str | None
    rows: list[BankRow]
    opening: Balance | None
    closing: Balance | None


def file_of(statements: Sequence[Statement]) -> BankFile:
    file = BankFile([row for statement in statements for row in statement.rows])
    file.accounts = {one.account for one in statements if one.account}
    file.currencies = {one.currency for one in statements if one.currency}
    whole = [(one.opening, one.rows, one.closing) for one in statements if one.opening and one.closing]
    if len(file.accounts) > 1 or not all(adds_up(file, *one) for one in whole):
        return file
    whole.sort(key=lambda one: (one[2][0], one[0][0]))
    for (_, _, (day, closing)), ((_, opening), _, _) in pairwise(whole):
        if closing != opening:
            file.warn("rows_missing", say("A statement is missing after {date}.", date=day))
    if whole:
        file.opening, file.closing = before(whole[0][0], file.rows), whole[-1][2]
    return file


def before(opening: Balance, rows: Sequence[BankRow]) -> Balance:
    """Some banks date it on the day that it opens, and others on the day before."""
    return min([opening[0], *(row.date - dt.timedelta(1) for row in rows)]), opening[1]


def adds_up(file: BankFile, opening: Balance, rows: Sequence[BankRow], closing: Balance) -> bool:
    if (moved := sum(row.amount for row in rows)) != closing[1] - opening[1]:
        message = say(
            "The movements add up to {moved}, but the balance goes from {opening} to {closing}.",
            moved=Money(moved),
            opening=Money(opening[1]),
            closing=Money(closing[1]),
        )
        file.warn("rows_missing", message)
    return moved == closing[1] - opening[1]


def breaks_in(listed: Running) -> list[BankRow]:
    """The rows whose balance does not follow from the one before it."""
    return _followed(listed)[1]


def span_of(listed: Running) -> tuple[Balance, Balance]:
    """The opening and the closing balance of a list that has a balance, and no breaks."""
    opening, _ = _followed(listed)
    rows = [row for row, _ in listed]
    closing = max(row.date for row in rows), opening + sum(row.amount for row in rows)
    return before((dt.date.max, opening), rows), closing


def _followed(listed: Running) -> tuple[int, list[BankRow]]:
    """The newest row may come first or last. Where the bank's order is not that of the dates, either may hold."""
    orders = [listed[::-1], listed]
    orders = [sorted(order, key=lambda pair: pair[0].date) for order in orders] + orders
    if listed and listed[0][0].date < listed[-1][0].date:
        orders[:2] = orders[1::-1]
    return min(map(_follow, orders), key=lambda followed: len(followed[1]))


def _follow(listed: Running) -> tuple[int, list[BankRow]]:
    moved, openings = 0, []
    for row, balance in listed:
        moved += row.amount
        if balance is not None:
            openings.append((row, balance - moved))
    return openings[0][1] if openings else 0, [row for (_, old), (row, new) in pairwise(openings) if old != new]
