"""What the kassier does with the bank's movements and its balance."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from domain.bank import matching
from domain.bank.events import (
    BankBalanceNoted,
    BankBalanceWithdrawn,
    MovementImported,
    MovementMatched,
    MovementReopened,
    MovementSetAside,
)
from domain.bank.matching import BOOKED_LATE, FORGOTTEN, PAID_LATE, Bank, Transfer, Unmatched
from domain.club.context import Context, check_distinct, warn_if_ahead
from domain.core.facts import Event, Form
from domain.core.fields import about, check_within
from domain.core.glossary import Category, Description, Reason
from domain.core.messages import Message, Money, Who, say
from domain.core.refusals import Conflict, Impossible, NotFound
from domain.kas import recording
from domain.kas.book import book_of
from domain.kas.entries import ExpenseRecorded, IncomeRecorded, MoneyEvent
from domain.kas.ledger import Entry, Movement
from domain.kas.slips import warn_if_stray
from domain.season.calendar import check_year
from domain.season.evolve import with_pending
from domain.season.state import Season


class BookingForm(Form, frozen=True):
    """Give one of three: `members`, whose payments or refund it is; the `description` of income or an expense; or
    `cash`, for cash that was taken to the bank or drawn from it."""

    members: Annotated[tuple[recording.Share, ...], about("Whose payments or refund it is.")] = ()
    description: Description | None = None
    category: Category | None = None
    receipt: Annotated[str | None, about("What identifies its receipt on paper.")] = None
    cash: Annotated[bool, about("Whether it is cash that was taken to the bank or drawn from it.")] = False


class MatchForm(Form, frozen=True):
    entries: Annotated[tuple[int, ...], about("The entries of the book that this movement stands for.")]


class SetAsideForm(Form, frozen=True):
    reason: Reason


class BalanceForm(recording.Dated, frozen=True):
    """As the bank gives it at the end of that day."""

    balance: Annotated[int, about("In cents, as the bank gives it at the end of the day.")]


def book_movement(season: Season, context: Context, number: int, form: BookingForm) -> list[Event]:
    bank = Bank(book_of(season, context))
    movement = _open(season, bank, number)
    if bool(form.members) + (form.description is not None) + form.cash != 1:
        raise Impossible(
            "choice_needed", "Book a movement for members, with a description, or as cash: one of the three."
        )
    amount, incoming, date = abs(movement.amount), movement.amount > 0, movement.date
    if form.cash:
        events = recording.move_money(
            season, context, recording.MoveForm(amount, "bank" if incoming else "cash", date=date)
        )
    elif form.description is not None:
        entry = recording.KasEntryForm(amount, form.description, "transfer", form.category, form.receipt, date=date)
        events = recording.record_in_kas(season, context, IncomeRecorded if incoming else ExpenseRecorded, entry)
    else:
        _check_sum(sum(share.amount for share in form.members), amount, "members")
        events = _for_members(season, context, bank, movement, form.members)
    return [*events, MovementMatched(number, _numbers(events), booked=True)]


def match_movement(season: Season, context: Context, number: int, entries: Sequence[tuple[str, int]]) -> list[Event]:
    """Each entry by its season and its number there."""
    bank = Bank(book_of(season, context))
    movement, unmatched = _open(season, bank, number), {(one.season, one.number): one for one in bank.unmatched}
    for entry in entries:
        if entry not in unmatched:
            raise Conflict(
                "not_matchable",
                "Entry {entry} is no transfer that waits for a movement.",
                field="entries",
                entry=bank.book.label(*entry),
            )
    chosen = [unmatched[entry] for entry in dict.fromkeys(entries)]
    _check_sum(sum(one.bank for one in chosen), movement.amount, "entries")
    return [matching.matched(season.id, number, chosen)]


def match_new_entries(
    season: Season, context: Context, events: Sequence[Event], transfer_of: Callable[[int, Movement], Transfer]
) -> Iterator[tuple[str, Event]]:
    """A transfer that is booked by hand may be a movement that was waiting. Each match goes to that one's season."""
    if not any(event.posting(season).bank for event in events if isinstance(event, MoneyEvent)):
        return
    bank, new = Bank(book_of(with_pending(season, events), context)), _numbers(events)
    entries = [one for one in bank.unmatched if one.season == season.id and one.number in new]
    near = (one for one in bank.movements if abs(entries[0].date - one.date) <= BOOKED_LATE)
    waiting = [one for one in near if bank.is_waiting(one)]
    transfers = [transfer_of(index, one) for index, one in enumerate(waiting)]
    # An older entry may have been parted from its movement on purpose, so it only counts together with a new one.
    left, older = set(entries), set(bank.unmatched).difference(entries)
    for beside in (set(), older):
        offered = (one for one in bank.unmatched if one in left or one in beside)
        paired = Unmatched(bank, offered).pair_up(transfers) if left else {}
        paired = {index: found for index, found in paired.items() if not left.isdisjoint(found)}
        transfers, left = [one for one in transfers if one.number not in paired], left.difference(*paired.values())
        for index, found in paired.items():
            yield waiting[index].season, matching.matched(waiting[index].season, waiting[index].number, found)
    _warn_if_arrived(bank, context, [one for one in left if one.heading == "payment"])


def _warn_if_arrived(bank: Bank, context: Context, payments: Sequence[Entry]) -> None:
    """The bank's file may have brought them in already. They share a date, and the book holds them."""
    amounts, owed = {one.member: one.bank for one in payments}, bank.book.owed
    parts = set(amounts.values())
    for entry, movement in bank.transfers if payments else ():
        if not (movement and entry.member and entry.heading == "payment"):
            continue
        apart, credit = abs(payments[0].date - movement.date), -owed[entry.member]
        if amount := amounts.get(entry.member):
            twin = (amount == entry.bank and apart <= PAID_LATE) or (amount <= credit and apart <= BOOKED_LATE)
        else:  # a couple's transfer went to one of them, who has the other's part as credit
            twin = credit in parts and credit < entry.bank and movement.booked and apart <= PAID_LATE
        if twin:
            message = say(
                "The bank has {amount} from {member} on {date}, and so has the book. Is this another transfer?",
                amount=Money(entry.bank),
                member=Who(entry.member),
                date=movement.date,
            )
            context.warn("booked_before", message)


def set_movement_aside(season: Season, context: Context, number: int, form: SetAsideForm) -> list[Event]:
    return [
        MovementSetAside(_open(season, Bank(book_of(season, context)), number).movement, context.remark(form.reason))
    ]


def reopen_movement(season: Season, context: Context, number: int) -> list[Event]:
    bank = Bank(book_of(season, context))
    if bank.is_waiting(bank.book.movement_at(season.treasury.movement(number).movement)):
        raise Conflict("no_change", "This movement is open already.")
    return [MovementReopened(number)]


def note_balance(season: Season, context: Context, form: BalanceForm) -> list[Event]:
    check_within("balance", form.balance, recording.BALANCE)
    date = check_year(form.date or context.today)
    book = book_of(season, context)
    warn_if_stray(book, context, date)
    warn_if_ahead(context, date)
    if (in_book := Bank(book).in_book(date)) != form.balance:
        context.warn("bank_differs", bank_differs(date, form.balance, in_book))
    return [BankBalanceNoted(date, form.balance)]


def withdraw_balance(season: Season, context: Context, date: dt.date) -> list[Event]:
    if date not in Bank(book_of(season, context)).balances:
        raise NotFound("not_found", "There is no bank balance of {date}.", date=date)
    return [BankBalanceWithdrawn(date)]


def bank_differs(date: dt.date, balance: int, book: int) -> Message:
    return say("On {date} the bank has {bank}, and the book {book}.", date=date, bank=Money(balance), book=Money(book))


def _for_members(
    season: Season, context: Context, bank: Bank, movement: MovementImported, shares: tuple[recording.Share, ...]
) -> list[Event]:
    date, sign = movement.date, 1 if movement.amount > 0 else -1
    parts = {(share.member, sign * share.amount) for share in shares}
    for entry in bank.unmatched:
        if entry.member and (entry.member, entry.bank) in parts and abs(entry.date - date) <= FORGOTTEN:
            message = say(
                "{amount} was noted for {member} on {date}, and still waits for the bank. Is this another transfer?",
                amount=Money(abs(entry.bank)),
                member=Who(entry.member),
                date=entry.date,
            )
            context.warn("booked_before", message)
    if movement.amount > 0:
        return recording.record_payments(season, context, recording.PaymentsForm(shares, "transfer", date=date))
    check_distinct((share.member for share in shares), "members")
    events: list[Event] = []
    for share in shares:
        # A payment that went back leaves its debt open again, so it takes no credit.
        paid_in = sum(entry.bank for entry, _ in bank.transfers if entry.member == share.member)
        refund = recording.PaymentForm(share.member, share.amount, "transfer", date=date)
        events += recording.record_refund(with_pending(season, events) if events else season, context, refund, paid_in)
    return events


def _open(season: Season, bank: Bank, number: int) -> MovementImported:
    movement = season.treasury.movement(number)
    if not bank.is_waiting(bank.book.movement_at(number)):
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
    return tuple(event.entry for event in events if isinstance(event, MoneyEvent))
