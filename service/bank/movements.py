"""The bank's side of the kas: its movements and its balance."""

import datetime as dt
from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict

from domain.bank import movements
from domain.bank.events import BankBalanceNoted
from domain.bank.file import BankFile
from domain.bank.imports import Surroundings, import_statement, known_rows
from domain.bank.matching import Bank
from domain.bank.rows import SeasonTexts, details_in
from domain.bank.undoing import undo_statement
from domain.club.context import Context
from domain.club.erasing import erase_texts
from domain.core.facts import Event
from domain.core.messages import say
from domain.core.staleness import rests_on
from domain.kas.book import filed_under
from domain.season import parts
from domain.season.state import Season
from projections.bank.imports import BankImport, imported_rows
from projections.bank.movements import (
    BankView,
    MovementReceipt,
    PastBankImports,
    Payers,
    bank_view,
    movement_views,
    past_bank_imports,
)
from projections.kas.reader import BookReader
from service.core.rights import Right, needs
from service.core.texts import add_erasure
from service.core.transactions import Transaction
from service.erasing import write_bank
from service.imports import chosen_with, remember_bank_columns
from service.kas.reading import filed_in, read_book
from service.season.seasons import SeasonAccess
from service.topics.season import SEASON


@needs(Right.BANK)
def get_bank(access: SeasonAccess, *, since: dt.date | None = None, through: dt.date | None = None) -> BankView:
    """Read the bank's movements and balances, and the book's transfers that no movement answers to."""
    reader = read_book(access)
    return bank_view(reader, reader.period(since, through))


@needs(Right.BANK)
def get_movement(access: SeasonAccess, movement: int) -> MovementReceipt:
    """Read one movement."""
    return _receipt(read_book(access), movement)


@needs(Right.MONEY)
def book_movement(access: SeasonAccess, movement: int, body: movements.BookingForm) -> MovementReceipt:
    """Book an open movement, on the bank's date and for its amount."""
    return _settle(access, movement, partial(movements.book_movement, form=body))


@needs(Right.MONEY)
def match_movement(access: SeasonAccess, movement: int, body: movements.MatchForm) -> MovementReceipt:
    """Say which entries of the book an open movement is. Nothing is booked."""
    seasons = access.club.state.stream_ids(SEASON.name)
    entries = [filed_under(address, access.state.id, seasons) for address in body.entries]
    return _settle(access, movement, partial(movements.match_movement, entries=entries))


@needs(Right.MONEY)
def set_movement_aside(access: SeasonAccess, movement: int, body: movements.SetAsideForm) -> MovementReceipt:
    """Leave out a movement that does not belong in this book. The bank's balance must still agree."""
    return _settle(access, movement, partial(movements.set_movement_aside, form=body))


@needs(Right.MONEY)
def reopen_movement(access: SeasonAccess, movement: int) -> MovementReceipt:
    """Undo a match, or bring back a movement that was set aside. Its entries stay in the book."""
    return _settle(access, movement, movements.reopen_movement)


@needs(Right.MONEY)
def note_bank_balance(access: SeasonAccess, body: movements.BalanceForm) -> BankView:
    """Note the balance on the bank's statement, for the audit to hold the book against. Nothing is booked."""
    done = access.write(
        rests_on(parts.BANK_BALANCES), lambda season, context: movements.note_balance(season, context, body)
    )
    return get_bank(done.after)


@needs(Right.MONEY)
def withdraw_bank_balance(access: SeasonAccess, date: dt.date) -> None:
    """Withdraw a balance that was noted for the wrong day."""
    access.write(
        rests_on(parts.BANK_BALANCES), lambda season, context: movements.withdraw_balance(season, context, date)
    )


@needs(Right.MONEY)
def take_statement(access: SeasonAccess, file: BankFile) -> BankImport:
    def plan(tx: Transaction) -> None:
        latest = access.latest()
        club, localizer = latest.club.state, latest.localizer
        iban = localizer.club_text(club.bank_account.iban)
        around = Surroundings(club, iban, partial(_with_texts, read_book(latest)), Payers(localizer).transfer)
        events = import_statement(latest.state, access.context(tx), file, around)
        remember_bank_columns(latest, tx, file, events)
        tx.add(access.stream, events)

    rows = details_in(file, access.club.state)
    done = write_bank(access, rests_on(parts.TRANSFERS), plan, rows)
    after, written, reader = done.after, done.written.events, read_book(done.after)
    known = known_rows(rows, file.accounts, Bank(reader.book), after.club.state, partial(_with_texts, reader))
    listed = list(imported_rows(reader, rows, known, written))
    added, noted = sum(row.new for row in listed), any(isinstance(event, BankBalanceNoted) for event in written)
    number = len(after.state.treasury.statements) if written else None
    return BankImport(listed, added, len(known) - added, noted, file.headings, after.position, number)


@needs(Right.MONEY)
def undo_bank_import(access: SeasonAccess, import_: int) -> PastBankImports:
    """Undo a whole import of a bank's file.

    Its movements, matches and balance go, what was booked from them is reversed, and their texts are erased for good.
    """
    filed, number = filed_in(access, import_)
    reason = access.localizer.say(say("An import is undone."))

    def plan(tx: Transaction) -> None:
        latest = filed.latest()
        events, texts = undo_statement(latest.state, filed.context(tx), latest.stream.records(), number, reason)
        tx.add(filed.stream, events)
        texts += chosen_with(latest, latest.state.treasury.statements[number - 1])
        add_erasure(tx, filed.club, erase_texts(latest.club.state, texts))

    reader = read_book(filed.transact(rests_on(parts.TRANSFERS), plan).after, shown_in=access)
    return PastBankImports(past_bank_imports(reader.book, reader.period()), reader.position)


def _with_texts(reader: BookReader, season: str) -> SeasonTexts:
    source = reader.open(season)
    return SeasonTexts(source.season, source.localizer.text)


def _settle(
    access: SeasonAccess, address: int, command: Callable[[Season, Context, int], list[Event]]
) -> MovementReceipt:
    """What becomes of a movement is filed with it."""
    filed, number = filed_in(access, address)

    def plan(tx: Transaction) -> None:
        tx.add(filed.stream, command(filed.latest().state, filed.context(tx), number))

    return _receipt(
        read_book(write_bank(filed, rests_on(parts.movement(number)), plan).after, shown_in=access), address
    )


def _receipt(reader: BookReader, address: int) -> MovementReceipt:
    (view,) = movement_views(reader, [reader.book.movement_at(address)])
    return MovementReceipt(**asdict(view), position=reader.position)
