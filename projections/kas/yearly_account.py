"""The year on one page, for the general meeting."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from domain.core.fields import about
from domain.core.glossary import Amount, Position
from domain.core.messages import say
from domain.kas import book
from domain.kas.book import OPENINGS
from domain.kas.entries import CashCounted, DebtWaived, DescribedEntry, ExpenseRecorded, IncomeRecorded, MemberCharged
from domain.season.state import Season
from projections.core.localizer import Localizer, name_order
from projections.core.views import View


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
    result: Annotated[Figure, about("An imported result's number.")]
    opening: Assets
    closing: Assets
    position: Position


class _Item(NamedTuple):
    category: str
    amount: int  # below zero for an expense


def yearly_account(season: Season, last: Season | None, position: int, readers: list[Localizer]) -> YearlyAccount:
    """`readers` has each season's own localizer, since a season keeps its own texts."""
    seasons = [season, *([last] if last else [])]
    items = [list(_items(one, reader)) for one, reader in zip(seasons, readers, strict=True)]
    return YearlyAccount(
        season=season.id,
        last_season=last.id if last else None,
        income=_lines(items, 1),
        expenses=_lines(items, -1),
        total_income=_figure(sum(max(one.amount, 0) for one in year) for year in items),
        total_expenses=_figure(sum(max(-one.amount, 0) for one in year) for year in items),
        result=_figure(sum(one.amount for one in year) for year in items),
        opening=_assets([_held(one, at_end=False) for one in seasons]),
        closing=_assets([_held(one, at_end=True) for one in seasons]),
        position=position,
    )


def categories(season: Season, localizer: Localizer) -> set[str]:
    described = (one for one in book.in_force(season) if isinstance(one, DescribedEntry))
    return {name for one in described if (name := localizer.text(one.category))}


def _items(season: Season, localizer: Localizer) -> Iterator[_Item]:
    yield _Item(localizer.say(say("Dames")), _dames(season))
    other, differences = localizer.say(say("Other")), 0
    for event in book.in_force(season):
        match event:
            case MemberCharged():
                yield _Item(localizer.text(event.category or event.note) or other, event.amount)
            case IncomeRecorded():
                yield _Item(localizer.text(event.category) or other, event.amount)
            case ExpenseRecorded():
                yield _Item(localizer.text(event.category) or other, -event.amount)
            case DebtWaived():
                yield _Item(localizer.say(say("Waived")), -event.amount)
            case CashCounted():
                differences += event.counted - event.expected
    yield _Item(localizer.say(say("Differences in the cash")), differences)


def _lines(items: list[list[_Item]], sign: int) -> list[CategoryLine]:
    """“Lidgeld” and “lidgeld” are one category, under the spelling that came first this year."""
    names: dict[str, str] = {}
    sums = [Counter[str]() for _ in items]
    for year, by_category in zip(items, sums, strict=True):
        for item in (one for one in year if one.amount * sign > 0):
            key = name_order(item.category)[0] or item.category
            by_category[names.setdefault(key, item.category)] += item.amount * sign
    figures = {name: _figure(year[name] for year in sums) for name in sorted(names.values(), key=name_order)}
    return [CategoryLine(one.amount, one.last_year, name) for name, one in figures.items()]


def _held(season: Season, at_end: bool) -> tuple[int, int, int]:
    posted = [
        one for one in book.postings(season) if one.heading in OPENINGS or (at_end and one.heading != "carried_out")
    ]
    owed = sum(sum(one.owed.values()) for one in posted) + (_dames(season) if at_end else 0)
    return sum(one.cash for one in posted), sum(one.bank for one in posted), owed


def _dames(season: Season) -> int:
    return sum(count for _, _, count in book.dames_owed(season)) * season.rules.dame_cents


def _assets(years: list[tuple[int, int, int]]) -> Assets:
    cash, bank, owed = (_figure(part) for part in zip(*years, strict=True))
    return Assets(cash, bank, owed, _figure(map(sum, years)))


def _figure(by_year: Iterable[int]) -> Figure:
    amount, *before = by_year
    return Figure(amount, before[0] if before else None)
