"""Moving money. Amounts are cents, and an entry without a date gets today's."""

import datetime as dt
from typing import Annotated

from domain.club.context import Context, check_distinct, warn_if_ahead
from domain.core.facts import Event, Form, TextRef
from domain.core.fields import about, check_bounds, listing, stated, within
from domain.core.glossary import METHOD, Amount, Category, Description, Member, Note, Reason
from domain.core.messages import Money, Who, say
from domain.core.refusals import Conflict, Impossible, check_range
from domain.kas.book import Book, book_of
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
from domain.kas.ledger import reversals
from domain.kas.slips import count_after, warn_of_overpayment, warn_of_slips
from domain.kas.windows import Period
from domain.season.calendar import check_year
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

    members: Annotated[tuple[int, ...], about("The members who each owe the amount."), listing(1, MAX_AT_ONCE)]
    amount: Annotated[Amount, _PAYMENT]
    description: Description
    category: Category | None = None


class ReversalForm(Dated, frozen=True):
    """Without a date it is of today, but of the original's date for a count, a mistyped year or cash counted since."""

    reason: Reason


class OpeningForm(Dated, frozen=True):
    """What the club had at the start of a day. Without a date, that is the season's first."""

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
    book = book_of(season, context)
    for payment in payments:
        warn_of_overpayment(context, payment, book.owed[payment.member])
    return _booked(season, book, context, *payments)


def record_refund(season: Season, context: Context, form: PaymentForm, returnable: int = 0) -> list[Event]:
    """Up to the member's credit, or to what is `returnable` of their payments."""
    book = book_of(season, context)
    credit = max(0, -book.owed[context.member(form.member).number])
    if _amount(form.amount, MAX_PAYMENT) > max(credit, returnable):
        raise Conflict(
            "refund_too_large",
            "{member} has a credit of only {credit}.",
            field="amount",
            member=Who(form.member),
            credit=Money(credit),
        )
    note = context.optional_remark(form.note)
    refund = RefundRecorded(*next_entry(season, context, form), form.member, form.amount, form.method, note)
    return _booked(season, book, context, refund)


def waive_debt(season: Season, context: Context, form: WaiverForm) -> list[Event]:
    book = book_of(season, context)
    debt, reason = max(0, book.owed[context.member(form.member).number]), context.remark(form.reason)
    if _amount(form.amount, MAX_PAYMENT) > debt:
        raise Conflict(
            "waiver_too_large", "{member} owes only {debt}.", field="amount", member=Who(form.member), debt=Money(debt)
        )
    return _booked(
        season, book, context, DebtWaived(*next_entry(season, context, form), form.member, form.amount, reason)
    )


def charge_members(season: Season, context: Context, form: ChargeForm) -> list[Event]:
    check_range("members", len(form.members), 1, MAX_AT_ONCE)
    members = [context.member(number, "members") for number in check_distinct(form.members, "members")]
    (first, date), amount = next_entry(season, context, form), _amount(form.amount, MAX_PAYMENT)
    texts = context.remark(form.description, "description"), _label(context, form.category, "category")
    for member in members:
        if member.retired:
            context.warn("member_retired", say("{member} has left the club.", member=Who(member.number)))
    charges = (MemberCharged(entry, date, one.number, amount, *texts) for entry, one in enumerate(members, first))
    return _booked(season, book_of(season, context), context, *charges)


def reverse_entry(season: Season, context: Context, number: int, form: ReversalForm) -> list[Event]:
    original, reason = _reversible(season, number), context.remark(form.reason)
    book = book_of(season, context)
    filed = book.entry(season.id, number)
    # What was never so goes on its own date: a wrong count or year, and cash that a count has put right since.
    in_place = filed.counted is not None or filed.stray or bool(filed.cash and count_after(book, filed))
    entry, date = next_entry(season, context, form, original.date if in_place else max(context.today, original.date))
    if date < original.date:
        raise Impossible(
            "reversal_too_early", "A reversal cannot be dated before {date}.", field="date", date=original.date
        )
    member = original.member if isinstance(original, MemberEntry) else None
    return _booked(season, book, context, EntryReversed(entry, date, number, member, reason))


def reverse_charge(season: Season, context: Context, number: int, form: ReversalForm) -> list[Event]:
    """For everyone who was charged together with this entry, on the charge's own date."""
    if not (charges := charged_together(season, _reversible(season, number))):
        raise Conflict("not_a_charge", "Entry {entry} is not a charge.", entry=number)
    reason, first = context.remark(form.reason), len(season.entries) + 1
    undone = (EntryReversed(n, one.date, one.entry, one.member, reason) for n, one in enumerate(charges, first))
    return _booked(season, book_of(season, context), context, *undone)


def charged_together(season: Season, entry: AnyMoneyEvent) -> list[MemberCharged]:
    if not isinstance(entry, MemberCharged):
        return []
    command = season.entries[entry.entry].last
    undone = reversals(season)
    charges = (one for one in season.money() if isinstance(one, MemberCharged) and one.entry not in undone)
    return [one for one in charges if season.entries[one.entry].last == command]


def open_kas(season: Season, context: Context, form: OpeningForm) -> list[Event]:
    check_bounds(form)
    book = book_of(season, context)
    shown = book.windows.shown_by(book.own)
    entry, date = next_entry(season, context, form, shown.span.first)
    openings = [book.ledgers[one.season] for one in book.counts if one.heading == "opening"]
    if any(book.windows.shown_by(one) is shown for one in openings):
        raise Conflict("kas_opened", "This season's kas has an opening balance already.")
    cash, bank = book.purses_before(date)
    if book.opening and book.opening.date < date and (cash, bank) != (form.cash, form.bank):
        message = say(
            "The book has {cash} in cash and {bank} in the bank on that day. The difference goes into the book.",
            cash=Money(cash),
            bank=Money(bank),
        )
        context.warn("count_differs", message)
    if form.date:
        warn_if_ahead(context, date)
    return _booked(season, book, context, KasOpened(entry, date, form.cash, form.bank))


def record_in_kas(
    season: Season, context: Context, kind: type[IncomeRecorded | ExpenseRecorded], form: KasEntryForm
) -> list[Event]:
    description = context.remark(form.description, "description")
    labels = _label(context, form.category, "category"), _label(context, form.receipt, "receipt")
    entry = kind(
        *next_entry(season, context, form), _amount(form.amount, MAX_AMOUNT), form.method, description, *labels
    )
    return _booked(season, book_of(season, context), context, entry)


def move_money(season: Season, context: Context, form: MoveForm) -> list[Event]:
    note = context.optional_remark(form.note)
    moved = MoneyMoved(*next_entry(season, context, form), _amount(form.amount, MAX_AMOUNT), form.to, note)
    return _booked(season, book_of(season, context), context, moved)


def count_cash(season: Season, context: Context, form: CountForm) -> list[Event]:
    check_bounds(form)
    entry, date = next_entry(season, context, form)
    book = book_of(season, context)
    expected, _ = book.purses(date)
    warn_if_ahead(context, date)
    if form.counted != expected:
        message = say(
            "The book expects {expected}, and you counted {counted}. The difference of {amount} goes into the book.",
            expected=Money(expected),
            counted=Money(form.counted),
            amount=Money(form.counted - expected),
        )
        context.warn("count_differs", message)
        if form.counted > expected and not book.counts:
            context.warn("kas_not_opened", say("The kas has no opening balance yet. Once it has, that may explain it."))
        later = book.entries_in(Period(max(date, context.today) + dt.timedelta(days=1)))
        if ahead := next((one for one in later if one.cash and one.in_force), None):
            message = say(
                "Entry {entry} is dated {date}. If its money has moved already, book it on the right day instead.",
                entry=book.label(ahead.season, ahead.number),
                date=ahead.date,
            )
            context.warn("booked_ahead", message)
    counted = CashCounted(entry, date, expected, form.counted, context.optional_remark(form.note))
    return _booked(season, book, context, counted)


def next_entry(season: Season, context: Context, form: Dated, default: dt.date | None = None) -> tuple[int, dt.date]:
    return len(season.entries) + 1, check_year(form.date or default or context.today)


def _booked(season: Season, book: Book, context: Context, *entries: AnyMoneyEvent) -> list[Event]:
    warn_of_slips(season, book, context, entries)
    return list(entries)


def _reversible(season: Season, number: int) -> AnyMoneyEvent:
    original = season.entry(number).data
    if reversal := reversals(season).get(number):
        raise Conflict(
            "already_reversed",
            "Entry {entry} was already reversed by entry {reversal}.",
            entry=number,
            reversal=reversal,
        )
    if isinstance(original, Carried):
        raise Conflict("not_reversible", "A carry-over moves no money, so there is nothing to reverse.")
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
