"""Entries that are allowed, but probably a mistake."""

import datetime as dt
from collections.abc import Sequence

from domain.club.context import Context
from domain.core.messages import Money, Who, say
from domain.kas import book
from domain.kas.book import Account
from domain.kas.entries import (
    AnyMoneyEvent,
    CarriedIn,
    CarriedOut,
    CashCounted,
    EntryReversed,
    ExpenseRecorded,
    KasOpened,
    MemberCharged,
    MemberEntry,
    MoneyMoved,
    PaymentRecorded,
    Posting,
    RefundRecorded,
)
from domain.season.state import Season

_ROUNDED_UP = 1000  # what someone may pay beyond a debt without it looking like a misplaced comma
_NAMES_TOLD = 5


def warn_of_slips(season: Season, context: Context, entries: Sequence[AnyMoneyEvent]) -> None:
    """`entries` are those of one command, which share a kind and a date."""
    first, cash = entries[0], sum(one.posting(season).cash for one in entries)
    warn_if_carried(season, context)
    if isinstance(first, EntryReversed):
        warn_if_signed(season, context, season.entries[first.reverses].data.date)
    else:
        warn_if_stray(season, context, first.date)
        warn_if_signed(season, context, first.date)
    if cash and not isinstance(first, CashCounted):
        warn_if_counted(season, context, first)
    _warn_of_twins(season, context, entries)
    if isinstance(first, ExpenseRecorded | RefundRecorded | MoneyMoved):
        _warn_of_overdraft(season, context, first.posting(season))


def warn_if_carried(season: Season, context: Context) -> None:
    if target := book.carried_with(season, CarriedOut):
        context.warn(
            "season_carried", say("This kas was carried over to {season}. New entries belong there.", season=target)
        )


def warn_if_stray(season: Season, context: Context, date: dt.date) -> None:
    if book.is_stray(season, date, context.today):
        message = say("{date} is far outside the season {season}. Check the year.", date=date, season=season.id)
        context.warn("date_outside_season", message)


def warn_if_signed(season: Season, context: Context, date: dt.date) -> None:
    if any(date <= (one.data.through or dt.date.max) for one in season.treasury.sign_offs):
        context.warn("period_signed", say("The auditors have signed for this date. The audit will list the change."))


def warn_if_counted(season: Season, context: Context, entry: AnyMoneyEvent) -> None:
    opens = isinstance(entry, KasOpened | CarriedIn)
    if later := [count for count in book.counts(season) if opens or entry.date < count.date]:
        message = say(
            "The count of {date} has settled the cash already, so this money could be in the book twice. "
            "Reverse that count (entry {entry}), or count again.",
            date=later[-1].date,
            entry=later[-1].entry,
        )
        context.warn("behind_count", message)


def warn_of_overpayment(context: Context, payment: PaymentRecorded, owed: int) -> None:
    who, amount = Who(payment.member), Money(payment.amount)
    if owed <= 0:
        context.warn("nothing_owed", say("{member} owes nothing, and pays {amount}.", member=who, amount=amount))
    elif payment.amount > owed + _ROUNDED_UP:
        message = say("{member} owes only {debt}, and pays {amount}.", member=who, debt=Money(owed), amount=amount)
        context.warn("far_more_than_owed", message)


def likeness(season: Season, entry: AnyMoneyEvent) -> object:
    """The same for two entries that may be one booked twice. None for a kind that cannot count twice."""
    if isinstance(entry, MemberCharged):
        return entry.member, entry.amount
    posted = entry.posting(season)
    if posted.heading in ("income", "expense", "move") or isinstance(entry, MemberEntry):
        return type(entry), entry.date, posted.cash, posted.bank, *posted.owed
    return None


def _is_owed_again(season: Season, entry: AnyMoneyEvent) -> bool:
    """Whoever pays after each round may well hand over the same coins twice."""
    if not isinstance(entry, PaymentRecorded) or not entry.posting(season).cash:
        return False
    return book.accounts(season).get(entry.member, Account()).owed == entry.amount


def _warn_of_twins(season: Season, context: Context, entries: Sequence[AnyMoneyEvent]) -> None:
    new = {likeness(season, one) for one in entries} - {None}
    twins = [one for one in book.in_force(season) if likeness(season, one) in new] if new else []
    twins = [one for one in twins if not _is_owed_again(season, one)]
    if charged := dict.fromkeys(Who(one.member) for one in twins if isinstance(one, MemberCharged)):
        names = (*list(charged)[:_NAMES_TOLD], *(["…"] if len(charged) > _NAMES_TOLD else []))
        context.warn("charged_before", say("This amount was charged before to {members}.", members=names))
    elif twins:
        message = say("Entry {entry} has the same date and amount. Is this another one?", entry=twins[-1].entry)
        context.warn("booked_before", message)


def _warn_of_overdraft(season: Season, context: Context, posted: Posting) -> None:
    cash, bank = book.purses(season)
    if posted.cash < 0 and cash + posted.cash < 0:
        context.warn("cash_below_zero", say("The book has only {amount} in cash.", amount=Money(cash)))
    if posted.bank < 0 and bank + posted.bank < 0:
        context.warn("bank_below_zero", say("The book has only {amount} in the bank.", amount=Money(bank)))
