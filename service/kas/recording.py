"""Moving money. Nothing is edited: a mistake is reversed by a new entry."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import asdict

from domain.bank.matching import open_movements
from domain.bank.movements import match_new_entries
from domain.club.context import Context
from domain.core.facts import Event
from domain.core.refusals import Impossible, check_range
from domain.core.staleness import Basis, rests_on
from domain.kas import audit as kas_audit
from domain.kas import carry_over as kas_carry_over
from domain.kas import recording
from domain.kas.audit import SignOffForm
from domain.kas.carry_over import CarryOverForm, TakeBackForm
from domain.kas.entries import ExpenseRecorded, IncomeRecorded, MoneyEvent
from domain.season import parts
from domain.season.state import Season
from projections.bank.movements import Payers
from projections.kas.audit import verdict_to_sign
from projections.kas.book import (
    EntryList,
    EntryReceipt,
    PaymentList,
    PaymentView,
    entry_list,
    entry_receipt,
    payment_views,
)
from projections.kas.sign_offs import SignOffReceipt
from service.core.access import CommandResult
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.erasing import write_bank
from service.kas.accounts import get_audit
from service.kas.seasons import carriable, linked, other_seasons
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
    after, numbers = done.after, _numbers(done)
    return PaymentList(payment_views(after.state, numbers, after.position, after.localizer), None, after.position)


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
    return _entries(_book(access, rests_on(parts.CHARGES), recording.charge_members, body))


@needs(Right.MONEY)
def reverse_charge(access: SeasonAccess, entry: int, body: recording.ReversalForm) -> EntryList:
    """Reverse a charge for everyone who was charged together with this entry, on the charge's own date."""
    return _entries(
        access.write(
            rests_on(parts.entry(entry)), lambda season, context: recording.reverse_charge(season, context, entry, body)
        )
    )


@needs(Right.MONEY)
def reverse_entry(access: SeasonAccess, entry: int, body: recording.ReversalForm) -> EntryReceipt:
    """Reverse a mistaken entry: a payment, or any other."""
    return _receipt(
        access.write(
            rests_on(parts.entry(entry)), lambda season, context: recording.reverse_entry(season, context, entry, body)
        )
    )


@needs(Right.MONEY)
def open_kas(access: SeasonAccess, body: recording.OpeningForm) -> EntryReceipt:
    """Set the opening balance of a first season. A later one gets it by a carry-over."""

    def decide(season: Season, context: Context) -> list[Event]:
        latest = [access.other_stream(SEASON, slug).state for slug in carriable(access)[:1]]
        return recording.open_kas(season, context, body, latest)

    return _receipt(access.write(rests_on(parts.KAS), decide))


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
    """Record a cash count. Any difference from the book is booked, with a warning: a dry run shows it first."""

    def count(season: Season, context: Context) -> list[Event]:
        return recording.count_cash(season, context, body, linked(access))

    return _receipt(access.write(rests_on(parts.KAS), count))


@needs(Right.MONEY)
def carry_over(access: SeasonAccess, body: CarryOverForm) -> EntryReceipt:
    """Carry an earlier season's kas and open balances into this one, exactly once.

    They leave the earlier season, so that nobody can be asked twice. Its audit, and this one's, show any later change.
    """
    if body.season not in access.club.state.stream_ids(SEASON.name):
        raise Impossible("unknown_season", "The club has no such season.", field="season")

    def plan(tx: Transaction) -> None:
        earlier, season = tx.latest(access.other_stream(SEASON, body.season).stream), tx.latest(access.stream)
        others = [one.state for one in other_seasons(access)]
        leaving, entering = kas_carry_over.carry_over(earlier.state, season.state, access.context(tx), body, others)
        tx.add(earlier, [leaving])
        tx.add(season, [entering])

    return _receipt(access.transact(rests_on(parts.KAS), plan))


@needs(Right.MONEY)
def take_carry_over_back(access: SeasonAccess, body: TakeBackForm) -> EntryList:
    """Give all that was carried into this season back to the season that it came from."""

    def plan(tx: Transaction) -> None:
        season = tx.latest(access.stream)
        earlier = tx.latest(access.other_stream(SEASON, kas_carry_over.carried_from(season.state)).stream)
        there, here = kas_carry_over.take_back(earlier.state, season.state, access.context(tx), body)
        tx.add(earlier, there)
        tx.add(season, here)

    return _entries(access.transact(rests_on(parts.KAS), plan))


@needs(Right.MONEY)
def sign_off(access: SeasonAccess, body: SignOffForm) -> SignOffReceipt:
    """Record that the auditors have signed the audit of a period, at its position and seal."""
    if body.position is not None:
        check_range("position", body.position, 1, access.position)

    def plan(tx: Transaction) -> None:
        seen = access.at(tx.latest(access.stream))
        if body.position and body.position < seen.position:
            seen = seen.as_of(body.position)
        audit = get_audit(seen, since=body.since, through=body.through)
        context = access.context(tx)
        tx.add(access.stream, kas_audit.sign_off(context, body, audit.position, audit.hash, verdict_to_sign(audit)))

    after = access.transact(rests_on(parts.KAS, parts.TREASURY), plan).after
    return SignOffReceipt(**asdict(get_audit(after).sign_offs[-1]), position=after.position)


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
        latest = access.at(tx.latest(access.stream))
        events = command(latest.state, access.context(tx), form)
        if waiting := open_movements(latest.state):
            events += match_new_entries(latest.state, events, list(map(Payers(latest.localizer).transfer, waiting)))
        tx.add(access.stream, events)

    return write_bank(access, basis, plan)


def _numbers(done: CommandResult[Season]) -> list[int]:
    return [event.entry for event in done.written.events if isinstance(event, MoneyEvent)]


def _entries(done: CommandResult[Season]) -> EntryList:
    return entry_list(done.after.state, _numbers(done), done.after.position, done.after.localizer)


def _receipt(done: CommandResult[Season]) -> EntryReceipt:
    return entry_receipt(done.after.state, done.event(MoneyEvent).entry, done.after.position, done.after.localizer)
