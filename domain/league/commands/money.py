"""Moving money. Amounts are cents, and an entry without a date gets today's."""

import datetime as dt

from domain.context import Context, check_distinct
from domain.facts import Event, Form
from domain.league import kas
from domain.league.commands.days import FIRST_YEAR, LAST_YEAR
from domain.league.events import money as e
from domain.league.season import Season
from domain.messages import Money, Who
from domain.refusals import Conflict, Impossible, check_range

MAX_PAYMENT = 100_000
MAX_AMOUNT = 100_000_000
MAX_AT_ONCE = 1000


class Dated(Form, frozen=True, kw_only=True):
    date: dt.date | None = None


class PaymentForm(Dated, frozen=True):
    member: int
    amount: int
    method: e.Method = "cash"
    note: str | None = None


class Share(Form, frozen=True):
    member: int
    amount: int


class PaymentsForm(Dated, frozen=True):
    payments: tuple[Share, ...]
    method: e.Method = "cash"
    note: str | None = None


class WaiverForm(Dated, frozen=True):
    member: int
    amount: int
    reason: str


class ReversalForm(Dated, frozen=True):
    reason: str


class OpeningForm(Dated, frozen=True):
    """Without a date, it is the season's first day."""

    cash: int = 0
    bank: int = 0


class KasEntryForm(Dated, frozen=True):
    amount: int
    description: str
    method: e.Method = "cash"


class MoveForm(Dated, frozen=True):
    amount: int
    to: e.Purse
    note: str | None = None


class CountForm(Dated, frozen=True):
    counted: int
    note: str | None = None


class CarryOverForm(Dated, frozen=True):
    """`season` is the earlier season. `difference` carries what changed there after it was carried over."""

    season: str
    difference: bool = False


def record_payments(season: Season, context: Context, form: PaymentsForm) -> list[Event]:
    check_range("payments", len(form.payments), 1, MAX_AT_ONCE)
    check_distinct((share.member for share in form.payments), "payments")
    (first, date), note = _next(season, context, form), context.optional_remark(form.note)
    return [
        e.PaymentRecorded(
            entry, date, context.member(share.member).number, _amount(share.amount, MAX_PAYMENT), form.method, note
        )
        for entry, share in enumerate(form.payments, first)
    ]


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
    return [e.RefundRecorded(*_next(season, context, form), form.member, form.amount, form.method, note)]


def waive_debt(season: Season, context: Context, form: WaiverForm) -> list[Event]:
    debt, reason = max(0, _owed(season, context, form.member)), context.remark(form.reason)
    if _amount(form.amount, MAX_PAYMENT) > debt:
        raise Conflict(
            "waiver_too_large", "{member} owes only {debt}.", field="amount", member=Who(form.member), debt=Money(debt)
        )
    return [e.DebtWaived(*_next(season, context, form), form.member, form.amount, reason)]


def reverse_entry(season: Season, context: Context, number: int, form: ReversalForm) -> list[Event]:
    original, reason = season.entry(number).data, context.remark(form.reason)
    if reversal := kas.reversals(season).get(number):
        raise Conflict(
            "already_reversed",
            "Entry {entry} was already reversed by entry {reversal}.",
            entry=number,
            reversal=reversal,
        )
    if isinstance(original, e.EntryReversed | e.Carried):
        raise Conflict("not_reversible", "A reversal or a carry-over cannot be reversed. Make a new entry instead.")
    # A wrong opening balance goes on its own date, or the book would hold it and its successor for a while.
    default = original.date if isinstance(original, e.KasOpened) else max(context.today, original.date)
    entry, date = _next(season, context, form, default)
    if date < original.date:
        raise Impossible(
            "reversal_too_early", "A reversal cannot be dated before {date}.", field="date", date=original.date
        )
    member = original.member if isinstance(original, e.MemberEntry) else None
    return [e.EntryReversed(entry, date, number, member, reason)]


def open_kas(season: Season, context: Context, form: OpeningForm) -> list[Event]:
    check_range("cash", form.cash, 0, MAX_AMOUNT)
    check_range("bank", form.bank, -MAX_AMOUNT, MAX_AMOUNT)
    _check_not_opened(season)
    return [e.KasOpened(*_next(season, context, form, season.first_date), form.cash, form.bank)]


def record_in_kas(
    season: Season, context: Context, kind: type[e.IncomeRecorded | e.ExpenseRecorded], form: KasEntryForm
) -> list[Event]:
    description = context.remark(form.description, "description")
    return [kind(*_next(season, context, form), _amount(form.amount, MAX_AMOUNT), form.method, description)]


def move_money(season: Season, context: Context, form: MoveForm) -> list[Event]:
    note = context.optional_remark(form.note)
    return [e.MoneyMoved(*_next(season, context, form), _amount(form.amount, MAX_AMOUNT), form.to, note)]


def count_cash(season: Season, context: Context, form: CountForm) -> list[Event]:
    check_range("counted", form.counted, 0, MAX_AMOUNT)
    entry, date = _next(season, context, form)
    return [e.CashCounted(entry, date, kas.purses(season, date)[0], form.counted, context.optional_remark(form.note))]


def carry_over(earlier: Season, season: Season, context: Context, form: CarryOverForm) -> tuple[Event, Event]:
    """One event for each season, stored together: what leaves the one is what enters the other."""
    if earlier.start_year >= season.start_year:
        raise Impossible("not_earlier", "Only an earlier season can be carried over.", field="season")
    target = kas.carried_with(earlier, e.CarriedOut)
    if target is None:
        _check_not_opened(season)
    elif target != season.id or not form.difference:
        raise Conflict(
            "already_carried",
            "{season} was already carried over into {target}.",
            field="season",
            season=earlier.id,
            target=target,
        )
    left = kas.remainder(earlier)
    if target and not (left.cash or left.bank or left.owed):
        raise Conflict("no_change", "Nothing has changed in {season} since it was carried over.", season=earlier.id)
    entry, date = _next(season, context, form, max(context.today, season.first_date) if target else season.first_date)
    # It must come last in the earlier book, or a running balance there would dip below zero.
    last = max([date, *(event.date for event in earlier.money()), *(day for day, _, _ in kas.dames_owed(earlier))])
    balances = tuple(e.Balance(member, owed) for member, owed in left.owed.items())
    return (
        e.CarriedOut(len(earlier.entries) + 1, last, season.id, left.cash, left.bank, balances),
        e.CarriedIn(entry, date, earlier.id, left.cash, left.bank, balances),
    )


def _next(season: Season, context: Context, form: Dated, default: dt.date | None = None) -> tuple[int, dt.date]:
    date = form.date or default or context.today
    if not FIRST_YEAR <= date.year <= LAST_YEAR + 1:
        raise Impossible("out_of_range", "{date} cannot be right. Check the year.", field="date", date=date)
    return len(season.entries) + 1, date


def _amount(cents: int, most: int) -> int:
    if not 0 < cents <= most:
        raise Impossible(
            "invalid_amount", "An amount must be more than zero and at most {most}.", field="amount", most=Money(most)
        )
    return cents


def _owed(season: Season, context: Context, member: int) -> int:
    return kas.accounts(season).get(context.member(member).number, kas.Account()).owed


def _check_not_opened(season: Season) -> None:
    if kas.is_opened(season):
        raise Conflict("kas_opened", "This season's kas has an opening balance already.")
