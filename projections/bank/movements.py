"""The bank's movements, beside the book."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from msgspec import field

from domain.bank import matching
from domain.bank.matching import Bank
from domain.bank.rows import Details, details_of, words_in
from domain.core.fields import about
from domain.core.glossary import Amount, Date, Member, Position, Reason, RecordedAt
from domain.kas.book import Book
from domain.kas.ledger import Movement
from domain.kas.windows import Period
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.kas.book import EntryView, EntryViews
from projections.kas.proofs import Comparison, bank_comparison
from projections.kas.reader import BookReader

SHARED_BY = about("The members whose references it carries, if those of several.")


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


class MovementView(View, frozen=True):
    """`amount` is signed. `member` is whose entry it is, or whose reference it carries; `suggested` goes by name.

    `event` is its position, for erasing its texts. One that is `set_aside` stays `open`, and the audit lists it.
    It was filed under `season`. Under another, `movement` and `event` are larger numbers, as for an entry.
    """

    movement: int
    date: Date
    amount: Amount
    status: matching.Status
    member: Member | None
    suggested: int | None
    shared_by: Annotated[tuple[int, ...], SHARED_BY]
    counterparty: str | None
    counterparty_account: str | None
    message: str | None
    entries: tuple[int, ...]
    set_aside: bool
    reason: Reason | None
    event: int
    season: Annotated[str, about("The season that its file was sent to.")]
    number: Annotated[int, about("Its number in that season.")]


class MovementReceipt(MovementView, frozen=True):
    position: Position


class BankView(View, frozen=True):
    """`unmatched` are the book's transfers that no movement answers to."""

    movements: list[MovementView]
    unmatched: list[EntryView]
    balances: list[Comparison]
    imports: list[PastBankImport]
    position: Position


class Payers:
    """Suggests a member for a name as a bank writes it: in capitals, surname first, shortened, or as a couple."""

    def __init__(self, localizer: Localizer) -> None:
        self._localizer = localizer

    def transfer(self, number: int, said: Details) -> matching.Transfer:
        """A name in the message comes first: people pay for each other."""
        payer = words_in(said.counterparty)
        fitting = [said.references, self._fitting(words_in(said.message), {""}), self._fitting(payer, {""})]
        fitting.append(fitting[-1] or self._fitting(payer, {word for word in payer if len(word) == 1}))
        likely = said.references or next((one for one in fitting if len(one) == 1), ())
        return matching.Transfer(number, said.date, said.amount, said.references, likely, frozenset().union(*fitting))

    def _fitting(self, words: set[str], initials: set[str]) -> tuple[int, ...]:
        found = (one for word in words for initial in initials for one in self._spellings.get((word, initial), ()))
        return tuple({member for member, needed in found if needed <= words})

    @cached_property
    def _spellings(self) -> dict[tuple[str, str], list[tuple[int, set[str]]]]:
        """Each name in full, and with one word cut to its initial: under its rarest whole word and that initial."""
        names = {member: words_in(name) for member, name in self._localizer.names().items()}
        times, spellings = Counter(word for name in names.values() for word in name), defaultdict(list)
        for member, name in names.items():
            for cut in ("", *name):
                if needed := name - {cut}:
                    spellings[min(needed, key=times.__getitem__), cut[:1]].append((member, needed))
        return spellings


def movement_views(reader: BookReader, movements: Iterable[Movement]) -> list[MovementView]:
    book, bank, payers, views = reader.book, Bank(reader.book), Payers(reader.localizer), []
    for one in movements:
        season, localizer, _ = reader.open(one.season)
        record, aside = season.treasury.movements[one.number], season.treasury.set_aside.get(one.number)
        said, entries = record.data, bank.entries_of(one)
        likely = () if entries else payers.transfer(one.number, details_of(said, localizer.text)).likely
        views.append(
            MovementView(
                movement=book.address(one.season, one.number),
                date=one.date,
                amount=one.amount,
                status=bank.status(one),
                member=entries[0].member if entries else said.member,
                suggested=next(iter(likely), None),
                shared_by=said.shared_by,
                counterparty=localizer.text(said.counterparty),
                counterparty_account=localizer.text(said.counterparty_account),
                message=localizer.text(said.message),
                entries=tuple(book.address(entry.season, entry.number) for entry in entries),
                set_aside=one.set_aside,
                reason=localizer.text(aside.note) if aside else None,
                event=book.address(one.season, record.position),
                season=one.season,
                number=one.number,
            )
        )
    return views


def bank_view(reader: BookReader, period: Period) -> BankView:
    """A movement of an earlier day is listed for as long as it waits."""
    bank, views = Bank(reader.book), EntryViews(reader)
    listed = (
        one for one in bank.movements if period.has(one.date) or (one.date < period.since and bank.is_waiting(one))
    )
    return BankView(
        movement_views(reader, sorted(listed, key=lambda one: one.date)),
        [views[one] for one in bank.unmatched if period.has(one.date)],
        [bank_comparison(bank, date) for date in bank.balances if period.has(date)],
        past_bank_imports(reader.book, period),
        reader.position,
    )
