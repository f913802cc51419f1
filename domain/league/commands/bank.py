"""What the kassier does with the bank's movements and its balance."""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated

from domain.club.context import Context
from domain.core.facts import Event, Form
from domain.core.fields import about, check_within
from domain.core.glossary import Category, Description, Reason
from domain.core.messages import Message, Money, say
from domain.core.refusals import Conflict, Impossible, NotFound, check_range
from domain.league import bank
from domain.league.commands import money
from domain.league.commands.money_slips import warn_if_carried, warn_if_stray
from domain.league.events import money as e
from domain.league.events import treasury as t
from domain.season.evolve import with_pending
from domain.season.state import Season


class BookingForm(Form, frozen=True):
    """Give one of three: `members`, whose payments or refund it is; the `description` of income or an expense; or
    `cash`, for cash that was taken to the bank or drawn from it."""

    members: Annotated[tuple[money.Share, ...], about("Whose payments or refund it is.")] = ()
    description: Description | None = None
    category: Category | None = None
    receipt: Annotated[str | None, about("What identifies its receipt on paper.")] = None
    cash: Annotated[bool, about("Whether it is cash that was taken to the bank or drawn from it.")] = False


class MatchForm(Form, frozen=True):
    entries: Annotated[tuple[int, ...], about("The entries of the book that this movement stands for.")]


class SetAsideForm(Form, frozen=True):
    reason: Reason


class BalanceForm(money.Dated, frozen=True):
    """As the bank gives it at the end of that day."""

    balance: Annotated[int, about("In cents, as the bank gives it at the end of the day.")]


def book_movement(season: Season, context: Context, number: int, form: BookingForm) -> list[Event]:
    movement = _open(season, number)
    if bool(form.members) + (form.description is not None) + form.cash != 1:
        raise Impossible(
            "choice_needed", "Book a movement for members, with a description, or as cash: one of the three."
        )
    amount, incoming, date = abs(movement.amount), movement.amount > 0, movement.date
    if form.cash:
        events = money.move_money(season, context, money.MoveForm(amount, "bank" if incoming else "cash", date=date))
    elif form.description is not None:
        entry = money.KasEntryForm(amount, form.description, "transfer", form.category, form.receipt, date=date)
        events = money.record_in_kas(season, context, e.IncomeRecorded if incoming else e.ExpenseRecorded, entry)
    else:
        _check_sum(sum(share.amount for share in form.members), amount, "members")
        events = _for_members(season, context, movement, form.members)
    return [*events, t.MovementMatched(number, _numbers(events), booked=True)]


def match_movement(season: Season, number: int, form: MatchForm) -> list[Event]:
    movement, unmatched = _open(season, number), bank.unmatched_entries(season)
    entries = tuple(dict.fromkeys(form.entries))
    for entry in entries:
        if entry not in unmatched:
            raise Conflict(
                "not_matchable", "Entry {entry} is no transfer that waits for a movement.", field="entries", entry=entry
            )
    _check_sum(sum(unmatched[entry] for entry in entries), movement.amount, "entries")
    return [t.MovementMatched(number, entries, booked=False)]


def match_new_entries(season: Season, events: Sequence[Event], waiting: Sequence[bank.Transfer]) -> list[Event]:
    """A transfer that is booked by hand may be a movement that was waiting."""
    after, new = with_pending(season, events), _numbers(events)
    entries = {entry: amount for entry, amount in bank.unmatched_entries(after).items() if entry in new}
    paired = bank.pair_up(after, waiting, entries)
    return [t.MovementMatched(movement, (entry,), booked=False) for movement, entry in paired.items()]


def set_movement_aside(season: Season, context: Context, number: int, form: SetAsideForm) -> list[Event]:
    return [t.MovementSetAside(_open(season, number).movement, context.remark(form.reason))]


def reopen_movement(season: Season, number: int) -> list[Event]:
    if season.treasury.movement(number) in bank.open_movements(season):
        raise Conflict("no_change", "This movement is open already.")
    return [t.MovementReopened(number)]


def note_balance(season: Season, context: Context, form: BalanceForm) -> list[Event]:
    check_within("balance", form.balance, money.BALANCE)
    date = money.check_year(form.date or context.today)
    warn_if_carried(season, context)
    warn_if_stray(season, context, date)
    if (book := bank.balance_in_book(season, date)) != form.balance:
        context.warn("bank_differs", bank_differs(date, form.balance, book))
    return [t.BankBalanceNoted(date, form.balance)]


def withdraw_balance(season: Season, date: dt.date) -> list[Event]:
    if date not in season.treasury.balances:
        raise NotFound("not_found", "There is no bank balance of {date}.", date=date)
    return [t.BankBalanceWithdrawn(date)]


def bank_differs(date: dt.date, balance: int, book: int) -> Message:
    return say("On {date} the bank has {bank}, and the book {book}.", date=date, bank=Money(balance), book=Money(book))


def _for_members(
    season: Season, context: Context, movement: t.MovementImported, shares: tuple[money.Share, ...]
) -> list[Event]:
    if movement.amount > 0:
        return money.record_payments(season, context, money.PaymentsForm(shares, "transfer", date=movement.date))
    check_range("members", len(shares), 1, 1)
    refund = money.PaymentForm(shares[0].member, shares[0].amount, "transfer", date=movement.date)
    return money.record_refund(season, context, refund)


def _open(season: Season, number: int) -> t.MovementImported:
    if (movement := season.treasury.movement(number)) not in bank.open_movements(season):
        raise Conflict("movement_not_open", "This movement has been dealt with already.")
    return movement


def _check_sum(given: int, amount: int, field: str) -> None:
    if given != amount:
        raise Impossible(
            "amounts_differ",
            "Together that is {given}, but the movement is {amount}.",
            field=field,
            given=Money(given),
            amount=Money(amount),
        )


def _numbers(events: Sequence[Event]) -> tuple[int, ...]:
    return tuple(event.entry for event in events if isinstance(event, e.MoneyEvent))
