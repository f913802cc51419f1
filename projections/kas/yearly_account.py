"""The year on one page, for the general meeting."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from domain.club.directory import bare_letters
from domain.core.fields import about
from domain.core.glossary import Amount, Position
from domain.core.messages import say
from domain.kas.book import Book
from domain.kas.entries import DescribedEntry, MemberCharged
from domain.kas.ledger import Entry
from domain.kas.windows import Period
from projections.core.localizer import name_order
from projections.core.views import View
from projections.kas.proofs import kas_proof
from projections.kas.reader import BookReader


class Figure(View, frozen=True):
    amount: Amount
    last_year: int | None


class CategoryLine(Figure, frozen=True):
    category: str


class Assets(View, frozen=True):
    """`owed` is what members owe, less their credit."""

    cash: Figure
    bank: Figure
    owed: Figure
    total: Figure


class YearlyAccount(View, frozen=True):
    """Dames and charges are income once they are owed, so opening + result = closing."""

    season: str
    last_season: str | None
    income: list[CategoryLine]
    expenses: list[CategoryLine]
    total_income: Figure
    total_expenses: Figure
    result: Annotated[Figure, about("Income less expenses.")]
    opening: Assets
    closing: Assets
    position: Position


class _Item(NamedTuple):
    category: str
    amount: int  # below zero for an expense


def yearly_account(reader: BookReader) -> YearlyAccount:
    book, years = reader.book, _years(reader.book)
    items = [list(_items(reader, one)) for one in years]
    last = book.windows.before(book.own)
    return YearlyAccount(
        season=book.windows.shown_by(book.own).season,
        last_season=last.season if last else None,
        income=_lines(items, 1),
        expenses=_lines(items, -1),
        total_income=_figure(sum(max(one.amount, 0) for one in year) for year in items),
        total_expenses=_figure(sum(max(-one.amount, 0) for one in year) for year in items),
        result=_figure(sum(one.amount for one in year) for year in items),
        opening=_assets([_at_start(book, one) for one in years]),
        closing=_assets([_at_end(book, one) for one in years]),
        position=reader.position,
    )


def categories(reader: BookReader) -> set[str]:
    """Those of this year and the last."""
    entries = reader.book.entries_in(Period(_years(reader.book)[-1].since))
    return {name for one in entries if one.in_force and (name := _category(reader, one, or_description=False))}


def _years(book: Book) -> list[Period]:
    last = book.windows.before(book.own)
    return [book.window, *([book.windows.of(last)] if last else [])]


def _items(reader: BookReader, year: Period) -> Iterator[_Item]:
    """A reversal in a later year leaves its original's year as it was, and counts against that category in its own."""
    book, words, differences = reader.book, reader.localizer.say, 0
    yield _Item(words(say("Dames")), sum(one.cents for one in book.dames_in(year)))
    for entry in book.entries_in(year):
        if (other := entry.reverses or entry.reversed_by) and year.has(book.entry(entry.season, other).date):
            continue
        amount = entry.cash + entry.bank + entry.owed
        if entry.heading in ("fee", "income", "expense"):
            yield _Item(_category(reader, book.original(entry), or_description=True) or words(say("Other")), amount)
        elif entry.heading == "waiver":
            yield _Item(words(say("Waived")), amount)
        elif entry is not book.opening:
            differences += amount
    yield _Item(words(say("Differences in the cash")), differences)


def _category(reader: BookReader, entry: Entry, or_description: bool) -> str | None:
    if entry.heading not in ("fee", "income", "expense"):
        return None
    event = reader.record(entry).data
    assert isinstance(event, DescribedEntry)
    named = event.category or (event.note if or_description and isinstance(event, MemberCharged) else None)
    return reader.open(entry.season).localizer.text(named)


def _lines(items: list[list[_Item]], sign: int) -> list[CategoryLine]:
    """“Lidgeld” and “lidgeld” are one category, under the spelling that came first this year."""
    names: dict[str, str] = {}
    sums = [Counter[str]() for _ in items]
    for year, by_category in zip(items, sums, strict=True):
        for item in (one for one in year if one.amount * sign > 0):
            key = bare_letters(item.category) or item.category
            by_category[names.setdefault(key, item.category)] += item.amount * sign
    figures = {name: _figure(year[name] for year in sums) for name in sorted(names.values(), key=name_order)}
    return [CategoryLine(one.amount, one.last_year, name) for name, one in figures.items()]


def _at_start(book: Book, year: Period) -> tuple[int, int, int]:
    opening = kas_proof(book, year).opening
    return opening.cash, opening.bank, sum(book.owed_before(year.since).values())


def _at_end(book: Book, year: Period) -> tuple[int, int, int]:
    owed = book.owed if year.through == dt.date.max else book.owed_before(year.through + dt.timedelta(days=1))
    return *book.purses(year.through), sum(owed.values())


def _assets(years: list[tuple[int, int, int]]) -> Assets:
    cash, bank, owed = (_figure(part) for part in zip(*years, strict=True))
    return Assets(cash, bank, owed, _figure(map(sum, years)))


def _figure(by_year: Iterable[int]) -> Figure:
    amount, *before = by_year
    return Figure(amount, before[0] if before else None)
