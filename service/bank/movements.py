"""The bank's side of the kas: its movements and its balance."""

import datetime as dt

from msgspec.structs import asdict

from domain.bank import movements
from domain.bank.events import BankBalanceNoted
from domain.bank.file import BankFile
from domain.bank.imports import Surroundings, import_statement
from domain.bank.rows import Book, details_in, recognise
from domain.core.staleness import rests_on
from domain.season import parts
from domain.season.state import Season
from projections.bank.imports import BankImport, imported_rows
from projections.bank.movements import BankView, MovementReceipt, Payers, bank_view, movement_views
from service.core.access import Decide
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.erasing import write_bank
from service.imports import remember_bank_columns
from service.kas.seasons import other_seasons
from service.season.seasons import SeasonAccess


@needs(Right.BANK)
def get_bank(access: SeasonAccess) -> BankView:
    """Read the bank's movements and balances, and the book's transfers that no movement answers to."""
    return bank_view(access.state, access.position, access.localizer)


@needs(Right.BANK)
def get_movement(access: SeasonAccess, movement: int) -> MovementReceipt:
    """Read one movement."""
    (view,) = movement_views(access.state, [movement], access.localizer)
    return MovementReceipt(**asdict(view), position=access.position)


@needs(Right.MONEY)
def book_movement(access: SeasonAccess, movement: int, body: movements.BookingForm) -> MovementReceipt:
    """Book an open movement, on the bank's date and for its amount."""
    return _settle(access, movement, lambda season, context: movements.book_movement(season, context, movement, body))


@needs(Right.MONEY)
def match_movement(access: SeasonAccess, movement: int, body: movements.MatchForm) -> MovementReceipt:
    """Say which entries of the book an open movement is. Nothing is booked."""
    return _settle(access, movement, lambda season, _: movements.match_movement(season, movement, body))


@needs(Right.MONEY)
def set_movement_aside(access: SeasonAccess, movement: int, body: movements.SetAsideForm) -> MovementReceipt:
    """Leave out a movement that does not belong in this book. The bank's balance must still agree."""
    return _settle(
        access, movement, lambda season, context: movements.set_movement_aside(season, context, movement, body)
    )


@needs(Right.MONEY)
def reopen_movement(access: SeasonAccess, movement: int) -> MovementReceipt:
    """Undo a match, or bring back a movement that was set aside. Its entries stay in the book."""
    return _settle(access, movement, lambda season, _: movements.reopen_movement(season, movement))


@needs(Right.MONEY)
def note_bank_balance(access: SeasonAccess, body: movements.BalanceForm) -> BankView:
    """Note the balance on the bank's statement, for the audit to hold the book against. Nothing is booked."""
    return get_bank(
        access.write(
            rests_on(parts.BANK_BALANCES), lambda season, context: movements.note_balance(season, context, body)
        ).after
    )


@needs(Right.MONEY)
def withdraw_bank_balance(access: SeasonAccess, date: dt.date) -> None:
    """Withdraw a balance that was noted for the wrong day."""
    access.write(rests_on(parts.BANK_BALANCES), lambda season, _: movements.withdraw_balance(season, date))


@needs(Right.MONEY)
def take_statement(access: SeasonAccess, file: BankFile) -> BankImport:
    club, others = access.club.state, [_book(one) for one in other_seasons(access)]
    iban = access.localizer.club_text(club.bank_account.iban)
    around = Surroundings(club, iban, others, Payers(access.localizer).suggest)

    def plan(tx: Transaction) -> None:
        remember_bank_columns(access, tx, file)
        tx.add(
            access.stream,
            import_statement(_book(access.at(tx.latest(access.stream))), access.context(tx), file, around),
        )

    rows = details_in(file, club)
    done = write_bank(access, rests_on(parts.TRANSFERS), plan, rows)
    after, written = done.after, done.written.events
    known = recognise(rows, [_book(after), *others], after.club.state)
    listed = list(imported_rows(rows, known, after.state, [one.season for one in others], written, after.localizer))
    added, noted = sum(row.new for row in listed), any(isinstance(event, BankBalanceNoted) for event in written)
    return BankImport(listed, added, len(known) - added, noted, file.headings, after.position)


def _book(access: SeasonAccess) -> Book:
    return Book(access.state, access.localizer.text)


def _settle(access: SeasonAccess, movement: int, decide: Decide[Season]) -> MovementReceipt:
    def plan(tx: Transaction) -> None:
        tx.add(access.stream, decide(tx.latest(access.stream).state, access.context(tx)))

    return get_movement(write_bank(access, rests_on(parts.movement(movement)), plan).after, movement)
