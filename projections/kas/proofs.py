"""The audit's sums: the book against itself, against the cash box, and against the bank."""

import datetime as dt
from collections import Counter

from domain.bank.matching import Bank
from domain.core.glossary import Date
from domain.kas.book import Book, cash_and_bank
from domain.kas.entries import Heading
from domain.kas.ledger import Entry
from domain.kas.windows import Period
from projections.core.views import View
from projections.kas.book import Purses, purses_view
from projections.kas.reader import BookReader
from projections.kas.statements import statements


class DamesProof(View, frozen=True):
    """owed_before + charged + fees = paid − refunded + waived + owed_after.

    `price` is this season's. `charged` is dames × price, unless a side event in the period had another.
    """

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


def dames_proof(reader: BookReader, period: Period) -> DamesProof:
    """The dames are counted on the sheets, the money in the kas, and what is owed on the statements."""
    book, caught = reader.book, list(reader.book.dames_in(period))
    before = sum(book.owed_before(period.since).values())
    after = sum(one.owed for one in statements(reader, period).values())
    moved: Counter[str] = Counter()
    for one in book.entries_in(period):
        moved[one.heading] += one.owed if one.heading in ("waiver", "fee") else one.cash + one.bank
    dames, charged, fees = sum(one.count for one in caught), sum(one.cents for one in caught), moved["fee"]
    paid, refunded, waived = moved["payment"], -moved["refund"], -moved["waiver"]
    difference = before + charged + fees - (paid - refunded + waived + after)
    price = reader.season.rules.dame_cents
    return DamesProof(before, dames, price, charged, fees, paid, refunded, waived, after, difference)


def kas_proof(book: Book, period: Period) -> KasProof:
    """The earliest opening balance counts as there from the start. A later one is a count."""
    in_period = [one for one in book.entries_in(period) if one is not book.opening]
    cash, bank = book.purses_before(period.since)
    if book.opening and period.has(book.opening.date):
        cash, bank = cash + book.opening.cash, bank + book.opening.bank
    opening, closing = purses_view(cash, bank), purses_view(*book.purses(period.through))
    money_in = purses_view(sum(max(one.cash, 0) for one in in_period), sum(max(one.bank, 0) for one in in_period))
    money_out = purses_view(sum(max(-one.cash, 0) for one in in_period), sum(max(-one.bank, 0) for one in in_period))
    by_kind: Counter[str] = Counter()
    for one in in_period:
        by_kind[one.heading] += one.cash + one.bank

    def net(*headings: Heading, sign: int = 1) -> Purses:
        cash, bank = cash_and_bank(one for one in in_period if one.heading in headings)
        return purses_view(sign * cash, sign * bank)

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
        count_differences=net("count", "opening"),
    )


def last_in_box(book: Book, period: Period) -> Entry | None:
    """The period's last entry that moved cash."""
    return next((one for one in reversed(book.entries_in(period)) if one.cash and one.heading != "count"), None)


def last_at_bank(bank: Bank, period: Period) -> dt.date | None:
    """The period's last day on which the account moved, by the book or by the bank. What was set aside moved it too."""
    booked = (entry.date for entry, movement in bank.transfers if not movement)
    return max(filter(period.has, (*booked, *(one.date for one in bank.movements))), default=None)


def closing_count(book: Book, period: Period) -> Entry | None:
    """The period's last count, unless cash moved after it and a later count covers that."""
    counts = (one for one in reversed(book.counts) if one.heading == "count" and period.has(one.date))
    last, moved = next(counts, None), last_in_box(book, period)
    if last and not (moved and book.comes_before(last, moved)):
        return last
    # Only the first can tell, be it an opening balance: it puts the cash right for all that follow.
    later = next((one for one in book.counts if one.date > period.through), None)
    return later if later and not (later is book.opening and later.cash) else last


def cash_comparison(count: Entry) -> Comparison:
    found = count.counted or 0
    return Comparison(count.date, found - count.cash, found, count.cash)


def bank_comparison(bank: Bank, date: dt.date) -> Comparison:
    in_book, found = bank.in_book(date), bank.balances[date]
    return Comparison(date, in_book, found, found - in_book)


def closing_balance(bank: Bank, period: Period) -> Comparison | None:
    """The period's last bank balance, unless the account moved after it and a later balance covers that."""
    date = max(filter(period.has, bank.balances), default=None)
    if date is None or date < (last_at_bank(bank, period) or date):
        # From an opening balance that changed the bank on, a balance says nothing of the time before.
        reset = next((one.date for one in bank.book.counts if one.bank and one.date > period.through), dt.date.max)
        date = next((one for one in bank.balances if period.through < one < reset), date)
    return bank_comparison(bank, date) if date else None
