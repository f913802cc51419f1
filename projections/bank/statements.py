"""The bank's files that were imported."""

import datetime as dt
from typing import Annotated

from msgspec import field

from domain.core.fields import about
from domain.core.glossary import Position, RecordedAt
from domain.kas.book import Book
from domain.kas.windows import Period
from projections.core.views import View


class PastBankImport(View, frozen=True):
    """One that was filed under another season has a larger number, as its movements have."""

    number: Annotated[int, about("The number by which it is undone.")] = field(name="import")
    since: Annotated[dt.date, about("The file's first day.")]
    through: Annotated[dt.date, about("The file's last day.")]
    added: Annotated[int, about("How many movements the book has from it.")]
    recorded_at: RecordedAt
    undone: Annotated[bool, about("Whether it was taken back.")]


class PastBankImports(View, frozen=True):
    imports: list[PastBankImport]
    position: Position


def past_bank_imports(book: Book, period: Period) -> list[PastBankImport]:
    """The season's own, and others that reach into the period. The oldest comes first."""
    views = (
        PastBankImport(book.address(ledger.season, number), one.first, one.last, one.added, one.entered, one.undone)
        for ledger in book.ledgers.values()
        for number, one in enumerate(ledger.statements, 1)
        if ledger is book.own or (one.first <= period.through and period.since <= one.last)
    )
    return sorted(views, key=lambda one: one.recorded_at)
