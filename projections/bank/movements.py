"""The bank's movements, beside the book."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from domain.bank import matching
from domain.bank.events import MovementImported
from domain.bank.matching import Bank
from domain.core.fields import about
from domain.core.glossary import Amount, Date, Member, Position, Reason
from domain.kas.ledger import Movement
from domain.kas.windows import Period
from projections.bank.statements import PastBankImport, past_bank_imports
from projections.core.localizer import Localizer, name_order
from projections.core.views import View
from projections.kas.book import EntryView, EntryViews
from projections.kas.proofs import Comparison, bank_comparison
from projections.kas.reader import BookReader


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

    def transfer(self, movement: MovementImported, localizer: Localizer) -> matching.Transfer:
        """`localizer` is that of the movement's season."""
        payer = self.suggest(localizer.text(movement.counterparty), localizer.text(movement.message))
        return matching.Transfer(movement.movement, movement.date, movement.amount, movement.member, payer)

    def suggest(self, counterparty: str | None, message: str | None) -> int | None:
        """A name in the message comes first: people pay for each other."""
        for text, by_initial in ((message, False), (counterparty, False), (counterparty, True)):
            words = _words(text or "")
            fitting = [member for member, name in self._names.items() if _fits(name, words, by_initial)]
            if len(fitting) == 1:
                return fitting[0]
        return None

    @cached_property
    def _names(self) -> dict[int, set[str]]:
        return {member: _words(name) for member, name in self._localizer.names().items()}


def movement_views(reader: BookReader, movements: Iterable[Movement]) -> list[MovementView]:
    book, bank, payers, views = reader.book, Bank(reader.book), Payers(reader.localizer), []
    for one in movements:
        season, localizer, _ = reader.open(one.season)
        record, aside = season.treasury.movements[one.number], season.treasury.set_aside.get(one.number)
        said, entries = record.data, bank.entries_of(one)
        counterparty, message = localizer.text(said.counterparty), localizer.text(said.message)
        views.append(
            MovementView(
                movement=book.address(one.season, one.number),
                date=one.date,
                amount=one.amount,
                status=bank.status(one),
                member=entries[0].member if entries else said.member,
                suggested=None if entries else said.member or payers.suggest(counterparty, message),
                counterparty=counterparty,
                counterparty_account=localizer.text(said.counterparty_account),
                message=message,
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


def _words(text: str) -> set[str]:
    return {name_order(word)[0] for word in re.findall(r"[\w'’]+", text)} - {""}


def _fits(name: set[str], words: set[str], by_initial: bool) -> bool:
    missing = name - words
    if by_initial and len(missing) == 1 < len(name):
        return min(missing)[0] in words
    return bool(name) and not missing
