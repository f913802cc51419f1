"""What the auditors should look into."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from domain.bank.matching import Bank
from domain.bank.movements import bank_differs
from domain.core.fields import about
from domain.core.glossary import Boompje, Code, Detail
from domain.core.messages import Message, Money, SeasonTitle, Who, say
from domain.kas.book import Book
from domain.kas.entries import DescribedEntry, EntryReversed
from domain.kas.ledger import Entry, Movement
from domain.kas.slips import likeness
from domain.kas.windows import Period
from projections.core.views import View
from projections.kas.book import HEADINGS, EntryViews
from projections.kas.proofs import Comparison, DamesProof, KasProof, last_at_bank, last_in_box
from projections.kas.reader import BookReader

FAILURES = {"dames_unreconciled", "kas_unreconciled", "cash_below_zero", "bank_below_zero", "bank_differs"}
"""With one of these the book cannot be right."""


class Finding(View, frozen=True):
    code: Code
    detail: Detail
    boompje: Boompje | None
    entry: int | None
    season: Annotated[str | None, about("The season that it is in, if that is another.")]
    movement: int | None


class Found(NamedTuple):
    code: str
    message: Message
    about: Entry | Movement | None = None
    boompje: int | None = None
    season: str | None = None


def finding_views(found: Iterable[Found], reader: BookReader) -> list[Finding]:
    book, views = reader.book, []
    for code, message, subject, boompje, season in found:
        season = subject.season if subject else season
        address = book.address(subject.season, subject.number) if subject else None
        entry, movement = (address, None) if isinstance(subject, Entry) else (None, address)
        other = None if season == book.own.season else season
        views.append(Finding(code, reader.localizer.say(message), boompje, entry, other, movement))
    return views


def in_sums(dames: DamesProof, book: KasProof) -> Iterator[Found]:
    if dames.difference:
        yield Found("dames_unreconciled", say("The dames are off by {amount}.", amount=Money(dames.difference)))
    if book.difference:
        yield Found("kas_unreconciled", say("The kas is off by {amount}.", amount=Money(book.difference)))
    if book.closing.cash < 0:
        message = say("The cash stands at {amount}: an entry is missing.", amount=Money(book.closing.cash))
        yield Found("cash_below_zero", message)
    if book.closing.bank < 0:
        message = say("The bank stands at {amount}: an entry is missing.", amount=Money(book.closing.bank))
        yield Found("bank_below_zero", message)


def in_counts(book: Book, period: Period, closing: Entry | None) -> Iterator[Found]:
    for count in book.counts:
        if count is book.opening or not (period.has(count.date) or count is closing):
            continue
        if count.cash:
            amount = Money(abs(count.cash))
            message = (
                say("The count of {date} was {amount} short.", date=count.date, amount=amount)
                if count.cash < 0
                else say("The count of {date} was {amount} over.", date=count.date, amount=amount)
            )
            yield Found("count_differs", message, count)
        if count.bank:
            message = say(
                "The opening balance of {date} changed the bank by {amount}.", date=count.date, amount=Money(count.bank)
            )
            yield Found("count_differs", message, count)


def in_entries(reader: BookReader, bank: Bank, period: Period, balance: Comparison | None) -> Iterator[Found]:
    book = reader.book
    # A wrong year takes an entry out of the period that it belongs in, so every period of its season lists it.
    for entry in (one for one in book.entries if one.stray and one.in_force):
        concerns_us = period.has(entry.date) or book.windows.of(book.ledgers[entry.season]) == book.window
        if concerns_us and book.is_stray(entry.date, reader.record(entry).recorded_at.date()):
            label = book.label(entry.season, entry.number)
            message = say("Entry {entry} is dated {date}, far outside the season.", entry=label, date=entry.date)
            yield Found("date_outside_season", message, entry)
    seen: dict[object, Entry] = {}
    unmatched = set(bank.unmatched)
    for entry in (one for one in book.entries_in(period) if one.in_force):
        event, label = reader.record(entry).data, book.label(entry.season, entry.number)
        description = reader.open(entry.season).localizer.text(event.note) if isinstance(event, DescribedEntry) else ""
        if description is None:
            yield Found("description_erased", say("The description of entry {entry} is erased.", entry=label), entry)
        if entry.bank and entry.heading != "opening":
            first = seen.setdefault((entry.date, likeness(entry), description), entry)
            borne_out = balance and not balance.difference and balance.date >= entry.date
            if first is not entry and unmatched & {first, entry} and not borne_out:
                twin = book.label(first.season, first.number)
                message = say("Entries {first} and {second} look like one transfer.", first=twin, second=label)
                yield Found("transfer_twice", message, entry)


def at_bank(bank: Bank, period: Period, balance: Comparison | None) -> Iterator[Found]:
    if balance and balance.difference:
        yield Found("bank_differs", bank_differs(balance.date, balance.found, balance.book))
    for movement in bank.movements:
        if period.has(movement.date) and bank.is_waiting(movement):
            message = say(
                "The bank has {amount} on {date}, and the book does not.",
                amount=Money(movement.amount),
                date=movement.date,
            )
            yield Found("only_at_bank", message, movement)
    for entry in bank.unmatched:
        if period.has(entry.date) and bank.has_statement_of(entry.date):
            message = say(
                "The book has {amount} on {date}, and the bank does not.", amount=Money(entry.bank), date=entry.date
            )
            yield Found("only_in_book", message, entry)


def on_sheets(reader: BookReader, period: Period) -> Iterator[Found]:
    for season, _, _ in reader.played_in(period):
        for boompje in (one for one in season.league_boompjes() if period.has(one.date)):
            label = reader.book.label(season.id, boompje.number)
            if boompje.status == "open":
                message = say(
                    "The sheet of boompje {boompje} ({date}) is not in yet.", boompje=label, date=boompje.date
                )
                yield Found("sheet_missing", message, None, boompje.number, season.id)
            for caution in boompje.cautions:
                if caution.code == "dames_not_four":
                    message = say("Boompje {boompje}: {what}", boompje=label, what=caution.message)
                    yield Found(caution.code, message, None, boompje.number, season.id)


def unchecked(bank: Bank, period: Period, count: Entry | None, balance: Comparison | None) -> Iterator[Found]:
    """It takes a count and, where there is money in the bank, a balance, each no older than the last movement."""
    if count is None:
        yield Found("no_count", say("The cash has not been counted."))
    elif (last := last_in_box(bank.book, period)) and bank.book.comes_before(count, last):
        message = say("Cash has moved since the count of {date}. Count it again.", date=count.date)
        yield Found("cash_since_count", message, count)
    moved = last_at_bank(bank, period)
    if balance is None and (moved or bank.book.purses(period.through)[1]):
        yield Found("no_bank_statement", say("The bank's balance is not known. Import its file, or type the balance."))
    elif balance and moved and balance.date < moved:
        message = say(
            "The bank has moved since its balance of {date}. Import its file, or type a newer balance.",
            date=balance.date,
        )
        yield Found("no_bank_statement", message)


def taken_out(reader: BookReader, bank: Bank, period: Period) -> Iterator[Found]:
    """Each may well be right, and each could hide something."""
    book = reader.book
    for movement in (one for one in bank.movements if one.set_aside and period.has(one.date)):
        season, localizer, _ = reader.open(movement.season)
        message = say(
            "The bank's {amount} of {date} is set aside: {reason}",
            amount=Money(movement.amount),
            date=movement.date,
            reason=localizer.text(season.treasury.set_aside[movement.number].note) or "…",
        )
        yield Found("movement_set_aside", message, movement)
    yield from _withdrawn(bank, period)
    for one in (one for ledger in book.ledgers.values() for one in ledger.statements):
        if one.undone and one.first <= period.through and period.since <= one.last:
            message = say(
                "The import of the bank's file of {first} to {last} is undone.", first=one.first, last=one.last
            )
            yield Found("import_undone", message)
    views = EntryViews(reader)
    for reversal in (one for one in book.entries_in(Period(period.since)) if one.reverses):
        original = book.original(reversal)
        if period.has(original.date) or period.has(reversal.date):
            view, event = views[original], reader.record(reversal).data
            assert isinstance(event, EntryReversed)
            what = HEADINGS[view.kind] if view.kind == "count" else view.description
            which = Who(view.member) if view.member else view.note
            message = say(
                "{what}, {amount} on {date}, is reversed: {reason}",
                what=say("{headline} ({explanation})", headline=what, explanation=which) if which else what,
                amount=Money(view.amount if view.counted is None else view.counted),
                date=view.date,
                reason=reader.open(reversal.season).localizer.text(event.note) or "…",
            )
            yield Found("entry_reversed", message, original)
    for ledger in book.all_ledgers:
        if ledger.season not in book.ledgers and ledger.has_money(period.since, period.through):
            message = say(
                "Season {season} is put away, so its money is not in the book.", season=SeasonTitle(ledger.season)
            )
            yield Found("season_put_away", message, season=ledger.season)


def _withdrawn(bank: Bank, period: Period) -> Iterator[Found]:
    """Also a balance that another of the same day took the place of, and those since the period."""
    taken_back = ((one.date, one.cents) for one in bank.noted if one.cents not in (None, bank.balances.get(one.date)))
    answered = next((date for date in bank.balances if date > period.through), None)
    for date, cents in dict.fromkeys(taken_back):
        if period.since <= date and (answered is None or date <= answered):
            message = say("The bank's balance of {amount} on {date} is withdrawn.", amount=Money(cents or 0), date=date)
            yield Found("balance_withdrawn", message)
