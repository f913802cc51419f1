"""Moving money. Nothing is edited: a mistake is reversed by a new entry."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeVar

from msgspec.structs import asdict

from domain.bank.matching import Transfer
from domain.bank.movements import match_new_entries
from domain.bank.rows import details_of
from domain.club.context import Context
from domain.core.facts import Event
from domain.core.refusals import Conflict, check_range
from domain.core.staleness import Basis, rests_on
from domain.kas import audit, recording
from domain.kas.audit import Pin, SignOffForm
from domain.kas.entries import ExpenseRecorded, IncomeRecorded, MoneyEvent
from domain.kas.ledger import Entry, Movement
from domain.season import parts
from domain.season.state import Season
from projections.bank.movements import Payers
from projections.kas.audit import audit_view, pins_of, verdict_to_sign
from projections.kas.book import (
    EntryList,
    EntryReceipt,
    PaymentList,
    PaymentView,
    entry_list,
    entry_receipt,
    payment_views,
)
from projections.kas.reader import BookReader
from projections.kas.sign_offs import SignOffReceipt, sign_off_view
from service.core.access import CommandResult
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.erasing import write_bank
from service.kas.reading import book_at, filed_in, read_book, signed_at
from service.season.seasons import SeasonAccess
from service.topics.season import SEASON

F = TypeVar("F")


@needs(Right.MONEY)
def record_payment(access: SeasonAccess, body: recording.PaymentForm) -> PaymentView:
    """Record a payment: part of a debt, all of it, or more."""
    shares = (recording.Share(body.member, body.amount),)
    return record_payments(access, recording.PaymentsForm(shares, body.method, body.note, date=body.date)).payments[0]


@needs(Right.MONEY)
def record_payments(access: SeasonAccess, body: recording.PaymentsForm) -> PaymentList:
    """Record payments for several members at once. All are stored, or none."""
    done = _book(access, parts.on_accounts(*(share.member for share in body.payments)), recording.record_payments, body)
    reader = read_book(done.after)
    return PaymentList(payment_views(reader, _written(reader, done)), None, reader.position)


@needs(Right.MONEY)
def record_refund(access: SeasonAccess, body: recording.PaymentForm) -> EntryReceipt:
    """Pay a member's credit back."""
    return _receipt(_book(access, parts.on_accounts(body.member), recording.record_refund, body))


@needs(Right.MONEY)
def waive_debt(access: SeasonAccess, body: recording.WaiverForm) -> EntryReceipt:
    """Let a member off a debt."""
    return _receipt(_book(access, parts.on_accounts(body.member), recording.waive_debt, body))


@needs(Right.MONEY)
def charge_members(access: SeasonAccess, body: recording.ChargeForm) -> EntryList:
    """Charge members the yearly fee, a meal, or anything else but dames. Each gets an entry."""
    done = _book(access, rests_on(parts.CHARGES), recording.charge_members, body)
    reader = read_book(done.after)
    return entry_list(reader, _written(reader, done))


@needs(Right.MONEY)
def reverse_charge(access: SeasonAccess, entry: int, body: recording.ReversalForm) -> EntryList:
    """Reverse a charge for everyone who was charged together with this entry, on the charge's own date."""
    return entry_list(*_reverse(access, entry, recording.reverse_charge, body))


@needs(Right.MONEY)
def reverse_entry(access: SeasonAccess, entry: int, body: recording.ReversalForm) -> EntryReceipt:
    """Reverse a mistaken entry: a payment, or any other."""
    reader, (reversal,) = _reverse(access, entry, recording.reverse_entry, body)
    return entry_receipt(reader, reversal)


@needs(Right.MONEY)
def open_kas(access: SeasonAccess, body: recording.OpeningForm) -> EntryReceipt:
    """Say what the club had when its book began. A later opening balance is a count of the cash and the bank."""
    return _receipt(_book(access, rests_on(parts.KAS), recording.open_kas, body))


@needs(Right.MONEY)
def record_income(access: SeasonAccess, body: recording.KasEntryForm) -> EntryReceipt:
    """Book income that is no member's payment."""
    return _record_in_kas(access, IncomeRecorded, body)


@needs(Right.MONEY)
def record_expense(access: SeasonAccess, body: recording.KasEntryForm) -> EntryReceipt:
    """Book an expense."""
    return _record_in_kas(access, ExpenseRecorded, body)


@needs(Right.MONEY)
def move_money(access: SeasonAccess, body: recording.MoveForm) -> EntryReceipt:
    """Take cash to the bank, or draw it out."""
    return _receipt(_book(access, rests_on(parts.BOOK), recording.move_money, body))


@needs(Right.MONEY)
def count_cash(access: SeasonAccess, body: recording.CountForm) -> EntryReceipt:
    """Record what the box held on a day. From there on that is the book's cash, and a difference is warned of."""
    return _receipt(_book(access, rests_on(parts.KAS), recording.count_cash, body))


@needs(Right.MONEY)
def sign_off(access: SeasonAccess, body: SignOffForm) -> SignOffReceipt:
    """Record that the auditors have signed the audit of a period, with the position and seal of every season."""
    if body.position is not None:
        check_range("position", body.position, 1, access.position)

    def plan(tx: Transaction) -> None:
        latest = access.latest()
        reader = _as_seen(latest, body)
        own, pins = reader.book.own, pins_of(reader.book)
        if signed_at(book_at(latest).own, own.position) not in ((), pins):
            raise Conflict("changed_since", "This audit was signed already, with other figures. Open it again.")
        verdict = verdict_to_sign(audit_view(reader, body.since, body.through))
        pin = Pin(own.season, own.position, own.hash)
        tx.add(access.stream, audit.sign_off(access.context(tx), body, pin, pins, verdict))

    after = access.transact(rests_on(parts.KAS, parts.TREASURY), plan).after
    signed = sign_off_view(read_book(after), after.state.id, after.state.treasury.sign_offs[-1])
    return SignOffReceipt(**asdict(signed), position=after.position)


def _as_seen(latest: SeasonAccess, form: SignOffForm) -> BookReader:
    """Given only a position, the other seasons are as they were when this one left that position."""
    if not form.position or form.position >= latest.position:
        return read_book(latest, form.seasons)
    seen = latest.as_of(form.position)
    left_at = latest.stream.record(min(seen.position + 1, latest.position)).recorded_at
    return read_book(replace(seen, moment=left_at), form.seasons)


def _record_in_kas(
    access: SeasonAccess, kind: type[IncomeRecorded | ExpenseRecorded], body: recording.KasEntryForm
) -> EntryReceipt:
    def record(season: Season, context: Context, form: recording.KasEntryForm) -> list[Event]:
        return recording.record_in_kas(season, context, kind, form)

    return _receipt(_book(access, rests_on(parts.BOOK), record, body))


def _book(
    access: SeasonAccess, basis: Basis[Season], command: Callable[[Season, Context, F], list[Event]], form: F
) -> CommandResult[Season]:
    """Stores a command's entries, and matches them with the bank's movements that were waiting for them."""

    def plan(tx: Transaction) -> None:
        latest, context = access.latest(), access.context(tx)
        payers, events = Payers(latest.localizer), command(latest.state, context, form)

        @cache
        def opened(season: str) -> SeasonAccess:
            return latest.other_stream(SEASON, season)

        def transfer_of(number: int, movement: Movement) -> Transfer:
            filed = opened(movement.season)
            said = details_of(filed.state.treasury.movement(movement.number), filed.localizer.text)
            return payers.transfer(number, said)

        by_season = {latest.state.id: list(events)}
        for season, match in match_new_entries(latest.state, context, events, transfer_of):
            by_season.setdefault(season, []).append(match)
        for season, added in by_season.items():
            tx.add(opened(season).stream, added)

    return write_bank(access, basis, plan)


def _reverse(
    access: SeasonAccess,
    address: int,
    command: Callable[[Season, Context, int, recording.ReversalForm], list[Event]],
    form: recording.ReversalForm,
) -> tuple[BookReader, list[Entry]]:
    """A reversal is filed with the entry that it cancels, and shown as the caller's season shows it."""
    filed, number = filed_in(access, address)
    done = filed.write(rests_on(parts.entry(number)), lambda season, context: command(season, context, number, form))
    reader = read_book(done.after, shown_in=access)
    return reader, _written(reader, done)


def _written(reader: BookReader, done: CommandResult[Season]) -> list[Entry]:
    numbers = (event.entry for event in done.written.events if isinstance(event, MoneyEvent))
    return [reader.book.entry(done.after.state.id, number) for number in numbers]


def _receipt(done: CommandResult[Season]) -> EntryReceipt:
    reader = read_book(done.after)
    return entry_receipt(reader, _written(reader, done)[0])
