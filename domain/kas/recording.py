"""Moving money. Amounts are cents, and an entry without a date gets today's."""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated

from domain.club.context import Context, check_distinct
from domain.core.facts import Event, Form, TextRef
from domain.core.fields import about, check_bounds, listing, stated, within
from domain.core.glossary import METHOD, Amount, Category, Description, Member, Note, Reason
from domain.core.messages import Money, Who, say
from domain.core.refusals import Conflict, Impossible, check_range
from domain.kas import book
from domain.kas.book import UNLINKED, Account, Linked, expected_cash
from domain.kas.entries import (
    AnyMoneyEvent,
    Carried,
    CashCounted,
    DebtWaived,
    EntryReversed,
    ExpenseRecorded,
    IncomeRecorded,
    KasOpened,
    MemberCharged,
    MemberEntry,
    Method,
    MoneyMoved,
    PaymentRecorded,
    Purse,
    RefundRecorded,
)
from domain.kas.slips import warn_of_overpayment, warn_of_slips
from domain.season.calendar import FIRST_YEAR, LAST_YEAR
from domain.season.state import Season

MAX_PAYMENT = 100_000
MAX_AMOUNT = 100_000_000
MAX_AT_ONCE = 1000
BALANCE = within(-MAX_AMOUNT, MAX_AMOUNT, "EUR")
_IN_THE_BOX = within(0, MAX_AMOUNT, "EUR")
_PAYMENT = stated(minimum=1, maximum=MAX_PAYMENT)
_AMOUNT = stated(minimum=1, maximum=MAX_AMOUNT)


class Dated(Form, frozen=True, kw_only=True):
    date: Annotated[
        dt.date | None, about("The day. Left out: today, unless the form says otherwise.", "2026-09-28")
    ] = None


class PaymentForm(Dated, frozen=True):
    member: Member
    amount: Annotated[Amount, _PAYMENT]
    method: Annotated[Method, METHOD] = "cash"
    note: Note | None = None


class Share(Form, frozen=True):
    member: Member
    amount: Annotated[Amount, _PAYMENT]


class PaymentsForm(Dated, frozen=True):
    payments: Annotated[
        tuple[Share, ...], about("One for each member: all are stored, or none."), listing(1, MAX_AT_ONCE)
    ]
    method: Annotated[Method, METHOD] = "cash"
    note: Note | None = None


class WaiverForm(Dated, frozen=True):
    member: Member
    amount: Annotated[Amount, _PAYMENT]
    reason: Reason


class ChargeForm(Dated, frozen=True):
    """`amount` is for each member. Without a `category`, the yearly account lists it under its description."""

    members: Annotated[tuple[int, ...], about("The members who each owe the amount.")]
    amount: Amount
    description: Description
    category: Category | None = None


class ReversalForm(Dated, frozen=True):
    reason: Reason


class OpeningForm(Dated, frozen=True):
    """Without a date, it is the season's first day."""

    cash: Annotated[int, about("In the box, in cents."), _IN_THE_BOX] = 0
    bank: Annotated[int, about("In the bank, in cents."), BALANCE] = 0


class KasEntryForm(Dated, frozen=True):
    amount: Annotated[Amount, _AMOUNT]
    description: Description
    method: Annotated[Method, METHOD] = "cash"
    category: Category | None = None
    receipt: Annotated[str | None, about("What identifies its receipt on paper.")] = None


class MoveForm(Dated, frozen=True):
    amount: Annotated[Amount, _AMOUNT]
    to: Annotated[Purse, about("Where the money goes.")]
    note: Note | None = None


class CountForm(Dated, frozen=True):
    counted: Annotated[int, about("What is in the box, in cents."), _IN_THE_BOX]
    note: Note | None = None


def record_payments(season: Season, context: Context, form: PaymentsForm) -> list[Event]:
    check_range("payments", len(form.payments), 1, MAX_AT_ONCE)
    check_distinct((share.member for share in form.payments), "payments")
    (first, date), note = next_entry(season, context, form), context.optional_remark(form.note)
    payments = [
        PaymentRecorded(
            entry, date, context.member(share.member).number, _amount(share.amount, MAX_PAYMENT), form.method, note
        )
        for entry, share in enumerate(form.payments, first)
    ]
    accounts = book.accounts(season)
    for payment in payments:
        warn_of_overpayment(context, payment, accounts.get(payment.member, Account()).owed)
    return _booked(season, context, *payments)


def record_refund(season: Season, context: Context, form: PaymentForm) -> list[Event]:
    credit = max(0, -_owed(season, context, form.member))
    if _amount(form.amount, MAX_PAYMENT) > credit:
        raise Conflict(
            "refund_too_large",
            "{member} has a credit of only {credit}.",
            field="amount",
            member=Who(form.member),
            credit=Money(credit),
        )
    note = context.optional_remark(form.note)
    refund = RefundRecorded(*next_entry(season, context, form), form.member, form.amount, form.method, note)
    return _booked(season, context, refund)


def waive_debt(season: Season, context: Context, form: WaiverForm) -> list[Event]:
    debt, reason = max(0, _owed(season, context, form.member)), context.remark(form.reason)
    if _amount(form.amount, MAX_PAYMENT) > debt:
        raise Conflict(
            "waiver_too_large", "{member} owes only {debt}.", field="amount", member=Who(form.member), debt=Money(debt)
        )
    return _booked(season, context, DebtWaived(*next_entry(season, context, form), form.member, form.amount, reason))


def charge_members(season: Season, context: Context, form: ChargeForm) -> list[Event]:
    check_range("members", len(form.members), 1, MAX_AT_ONCE)
    members = [context.member(number, "members") for number in check_distinct(form.members, "members")]
    (first, date), amount = next_entry(season, context, form), _amount(form.amount, MAX_PAYMENT)
    texts = context.remark(form.description, "description"), _label(context, form.category, "category")
    for member in members:
        if member.retired:
            context.warn("member_retired", say("{member} has left the club.", member=Who(member.number)))
    charges = (MemberCharged(entry, date, one.number, amount, *texts) for entry, one in enumerate(members, first))
    return _booked(season, context, *charges)


def reverse_entry(season: Season, context: Context, number: int, form: ReversalForm) -> list[Event]:
    original, reason = _reversible(season, number), context.remark(form.reason)
    # A wrong opening balance or year goes on its own date, or the book would hold it and its successor for a while.
    in_place = isinstance(original, KasOpened) or book.is_stray(season, original.date, context.today)
    entry, date = next_entry(season, context, form, original.date if in_place else max(context.today, original.date))
    if date < original.date:
        raise Impossible(
            "reversal_too_early", "A reversal cannot be dated before {date}.", field="date", date=original.date
        )
    member = original.member if isinstance(original, MemberEntry) else None
    return _booked(season, context, EntryReversed(entry, date, number, member, reason))


def reverse_charge(season: Season, context: Context, number: int, form: ReversalForm) -> list[Event]:
    """For everyone who was charged together with this entry, on the charge's own date."""
    if not (charges := charged_together(season, _reversible(season, number))):
        raise Conflict("not_a_charge", "Entry {entry} is not a charge.", entry=number)
    reason, first = context.remark(form.reason), len(season.entries) + 1
    reversals = (EntryReversed(n, one.date, one.entry, one.member, reason) for n, one in enumerate(charges, first))
    return _booked(season, context, *reversals)


def charged_together(season: Season, entry: AnyMoneyEvent) -> list[MemberCharged]:
    if not isinstance(entry, MemberCharged):
        return []
    command = season.entries[entry.entry].last
    charges = (one for one in book.in_force(season) if isinstance(one, MemberCharged))
    return [one for one in charges if season.entries[one.entry].last == command]


def open_kas(season: Season, context: Context, form: OpeningForm, to_carry: Sequence[Season] = ()) -> list[Event]:
    """`to_carry` are the seasons that could be carried over instead."""
    check_bounds(form)
    check_not_opened(season)
    if to_carry:
        message = say(
            "With an opening balance, {season} can no longer be carried over, and its open debts stay behind.",
            season=to_carry[0].id,
        )
        context.warn("instead_of_carry_over", message)
    opened = KasOpened(*next_entry(season, context, form, season.first_date), form.cash, form.bank)
    return _booked(season, context, opened)


def record_in_kas(
    season: Season, context: Context, kind: type[IncomeRecorded | ExpenseRecorded], form: KasEntryForm
) -> list[Event]:
    description = context.remark(form.description, "description")
    labels = _label(context, form.category, "category"), _label(context, form.receipt, "receipt")
    entry = kind(
        *next_entry(season, context, form), _amount(form.amount, MAX_AMOUNT), form.method, description, *labels
    )
    return _booked(season, context, entry)


def move_money(season: Season, context: Context, form: MoveForm) -> list[Event]:
    note = context.optional_remark(form.note)
    moved = MoneyMoved(*next_entry(season, context, form), _amount(form.amount, MAX_AMOUNT), form.to, note)
    return _booked(season, context, moved)


def count_cash(season: Season, context: Context, form: CountForm, linked: Linked = UNLINKED) -> list[Event]:
    check_bounds(form)
    entry, date = next_entry(season, context, form)
    expected = expected_cash(season, linked, date, context.now.tzinfo).nearest(form.counted)
    if form.counted != expected:
        message = say(
            "The book expects {expected}, and you counted {counted}. The difference of {amount} goes into the book.",
            expected=Money(expected),
            counted=Money(form.counted),
            amount=Money(form.counted - expected),
        )
        context.warn("count_differs", message)
        if form.counted > expected and not book.opening(season):
            context.warn("kas_not_opened", say("This kas has no opening balance or carry-over yet. That comes first."))
    counted = CashCounted(entry, date, expected, form.counted, context.optional_remark(form.note))
    return _booked(season, context, counted)


def next_entry(season: Season, context: Context, form: Dated, default: dt.date | None = None) -> tuple[int, dt.date]:
    return len(season.entries) + 1, check_year(form.date or default or context.today)


def check_year(date: dt.date) -> dt.date:
    if not FIRST_YEAR <= date.year <= LAST_YEAR + 1:
        raise Impossible("out_of_range", "{date} cannot be right. Check the year.", field="date", date=date)
    return date


def check_not_opened(season: Season) -> None:
    if book.opening(season):
        raise Conflict("kas_opened", "This season's kas has an opening balance already.")


def _booked(season: Season, context: Context, *entries: AnyMoneyEvent) -> list[Event]:
    warn_of_slips(season, context, entries)
    return list(entries)


def _reversible(season: Season, number: int) -> AnyMoneyEvent:
    original = season.entry(number).data
    if reversal := book.reversals(season).get(number):
        raise Conflict(
            "already_reversed",
            "Entry {entry} was already reversed by entry {reversal}.",
            entry=number,
            reversal=reversal,
        )
    if isinstance(original, Carried):
        raise Conflict("not_reversible", "A carry-over is in two seasons. Take it back in the later one.")
    if isinstance(original, EntryReversed):
        raise Conflict("not_reversible", "A reversal cannot be reversed. Make a new entry instead.")
    return original


def _amount(cents: int, most: int) -> int:
    if not 0 < cents <= most:
        raise Impossible(
            "invalid_amount", "An amount must be more than zero and at most {most}.", field="amount", most=Money(most)
        )
    return cents


def _label(context: Context, text: str | None, field: str) -> TextRef | None:
    return context.name(text, field) if text and text.strip() else None


def _owed(season: Season, context: Context, member: int) -> int:
    return book.owed_by(season, context.member(member).number)
