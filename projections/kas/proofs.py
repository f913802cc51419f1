"""The audit's sums: the book against itself, against the cash box, and against the bank."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from domain.bank import matching
from domain.core.glossary import Date
from domain.kas import book
from domain.kas.book import CARRIES, OPENINGS
from domain.kas.entries import AnyMoneyEvent, CashCounted, Heading, Posting
from domain.season.state import Season
from projections.core.views import View
from projections.kas.book import Purses, purses_view
from projections.kas.statements import Statement


class DamesProof(View, frozen=True):
    """owed_before + charged + fees = paid − refunded + waived + owed_after, where charged = dames × price."""

    owed_before: int
    dames: int
    price: int
    charged: int
    fees: int
    paid: int
    refunded: int
    waived: int
    owed_after: int
    difference: int


class KasProof(View, frozen=True):
    """opening + income − expenses + moved + count_differences = closing. Here a reversal cancels its original.

    `money_in` and `money_out` add up every line instead, and `by_kind` gives the net of each kind of entry.
    """

    opening: Purses
    money_in: Purses
    money_out: Purses
    closing: Purses
    by_kind: dict[str, int]
    difference: int
    income: Purses
    expenses: Purses
    moved: Purses
    count_differences: Purses


class Comparison(View, frozen=True):
    """What the book had on a day, and what was `found` in the cash box or at the bank."""

    date: Date
    book: int
    found: int
    difference: int


class Period(NamedTuple):
    since: dt.date = dt.date.min
    through: dt.date = dt.date.max

    def has(self, date: dt.date) -> bool:
        return self.since <= date <= self.through


def dames_proof(season: Season, statements: Mapping[int, Statement], period: Period) -> DamesProof:
    """The dames are counted on the sheets, the money in the kas, and what is owed on the statements."""
    lines = [line for one in statements.values() for line in one.lines if line.date <= period.through]
    before = sum(
        line.amount
        for line in lines
        if line.kind == "carried_in" or (line.date < period.since and line.kind != "carried_out")
    )
    after = sum(line.amount for line in lines if line.kind != "carried_out")
    dames = sum(count for date, _, count in book.dames_owed(season) if period.has(date))
    moved: Counter[str] = Counter()
    for one in (event.posting(season) for event in season.money() if period.has(event.date)):
        moved[one.heading] += sum(one.owed.values()) if one.heading in ("waiver", "fee") else one.cash + one.bank
    price, fees = season.rules.dame_cents, moved["fee"]
    paid, refunded, waived = moved["payment"], -moved["refund"], -moved["waiver"]
    difference = before + dames * price + fees - (paid - refunded + waived + after)
    return DamesProof(before, dames, price, dames * price, fees, paid, refunded, waived, after, difference)


def kas_proof(season: Season, period: Period) -> KasProof:
    earlier: list[Posting] = []
    in_period: list[Posting] = []
    carried: list[Posting] = []
    for event in season.money():
        one = event.posting(season)
        if event.date > period.through:
            continue
        if one.heading == "carried_out":
            carried.append(one)
        else:
            (earlier if event.date < period.since or one.heading in OPENINGS else in_period).append(one)
    opening, left = _total(earlier), _total(carried)
    money_in = purses_view(sum(max(one.cash, 0) for one in in_period), sum(max(one.bank, 0) for one in in_period))
    money_out = purses_view(sum(max(-one.cash, 0) for one in in_period), sum(max(-one.bank, 0) for one in in_period))
    cash, at_bank = book.purses(season, period.through)
    closing = purses_view(cash - left.cash, at_bank - left.bank)
    by_kind: Counter[str] = Counter()
    for one in in_period:
        by_kind[one.heading] += one.cash + one.bank

    def net(*headings: Heading, sign: int = 1) -> Purses:
        return _total((one for one in in_period if one.heading in headings), sign)

    return KasProof(
        opening,
        money_in,
        money_out,
        closing,
        {kind: amount for kind, amount in by_kind.items() if amount},
        difference=opening.total + money_in.total - money_out.total - closing.total,
        income=net("payment", "income"),
        expenses=net("refund", "expense", sign=-1),
        moved=net("move"),
        count_differences=net("count"),
    )


def closing_count(season: Season, period: Period) -> CashCounted | None:
    """The period's last count, unless cash moved after it and a later count covers that."""
    counts = [one for one in book.counts(season) if one.date >= period.since]
    last = next((one for one in reversed(counts) if period.has(one.date)), None)
    if last and not cash_after(season, last, period):
        return last
    return next((one for one in counts if one.date > period.through), last)


def cash_after(season: Season, count: CashCounted, period: Period) -> list[AnyMoneyEvent]:
    """The period's cash entries that come after the count in the book."""
    later = (one for one in season.money() if book.book_order(one) > book.book_order(count) and period.has(one.date))
    posted = ((one, one.posting(season)) for one in later)
    return [one for one, effect in posted if effect.cash and effect.heading not in (*OPENINGS, *CARRIES)]


def cash_comparison(count: CashCounted) -> Comparison:
    return Comparison(count.date, count.expected, count.counted, count.counted - count.expected)


def bank_comparisons(season: Season) -> list[Comparison]:
    """One for each balance that was imported or typed, the oldest first."""
    books = ((date, matching.balance_in_book(season, date), found) for date, found in season.treasury.balances.items())
    return [Comparison(date, book, found, found - book) for date, book, found in sorted(books)]


def closing_balance(season: Season, period: Period) -> Comparison | None:
    """The period's last bank balance, unless transfers came after it and a later balance covers those."""
    balances = [one for one in bank_comparisons(season) if one.date >= period.since]
    last = next((one for one in reversed(balances) if period.has(one.date)), None)
    transfers = (one.date for one in book.in_force(season) if period.has(one.date) and one.posting(season).bank)
    if last and last.date >= max(transfers, default=last.date):
        return last
    return next((one for one in balances if one.date > period.through), last)


def _total(postings: Iterable[Posting], sign: int = 1) -> Purses:
    listed = list(postings)
    return purses_view(sign * sum(one.cash for one in listed), sign * sum(one.bank for one in listed))
