"""Entries that are allowed, but probably a mistake."""

import datetime as dt
from collections.abc import Sequence

from domain.club.context import Context
from domain.core.messages import Money, SeasonTitle, Who, say
from domain.kas.book import Book
from domain.kas.entries import AnyMoneyEvent, EntryReversed, PaymentRecorded, Posting
from domain.kas.ledger import ABOUT_A_YEAR, SEASON_MARGIN, Entry, is_far
from domain.kas.windows import Period
from domain.season.state import Season

_ROUNDED_UP = 1000  # what someone may pay beyond a debt without it looking like a misplaced comma
_NAMES_TOLD = 5


def warn_of_slips(season: Season, book: Book, context: Context, entries: Sequence[AnyMoneyEvent]) -> None:
    """`entries` are those of one command, which share a kind and a date."""
    first, posted = entries[0], [one.posting(season) for one in entries]
    if isinstance(first, EntryReversed):
        original = book.entry(season.id, first.reverses)
        warn_if_signed(book, context, original.date)
        if posted[0].cash:
            _warn_if_counted_between(book, context, original, first.date)
        return
    warn_if_put_away(book, context)
    warn_if_stray(book, context, first.date)
    warn_if_signed(book, context, first.date)
    if posted[0].heading == "fee":
        _warn_of_charges_before(book, context, first.date, posted)
    elif posted[0].heading not in ("count", "opening"):
        behind_count = bool(posted[0].cash) and _warn_if_counted(book, context, first.date)
        _warn_of_twins(book, context, first.date, posted)
        _warn_of_overdraft(book, context, 0 if behind_count else posted[0].cash, posted[0].bank)


def warn_if_put_away(book: Book, context: Context) -> None:
    if book.own.season in book.left_out:
        message = say(
            "Season {season} is put away, so its money is not in the book.", season=SeasonTitle(book.own.season)
        )
        context.warn("season_put_away", message)


def warn_if_stray(book: Book, context: Context, date: dt.date) -> None:
    """Last year's date fits last season, and is still likely to be a slip."""
    today, own = context.today, book.own
    if is_far(own.span, date, today) and (abs(date - today) > ABOUT_A_YEAR or book.is_stray(date, today)):
        message = say(
            "{date} is far outside the season {season}. Check the year.", date=date, season=SeasonTitle(own.season)
        )
        context.warn("date_outside_season", message)


def warn_if_signed(book: Book, context: Context, date: dt.date) -> None:
    signed = ((ledger, one) for ledger in book.ledgers.values() for one in ledger.signatures)
    if any(date <= (one.through or book.windows.of(ledger).through) for ledger, one in signed):
        context.warn("period_signed", say("The auditors have signed for this date. The audit will list the change."))


def warn_of_overpayment(context: Context, payment: PaymentRecorded, owed: int) -> None:
    who, amount = Who(payment.member), Money(payment.amount)
    if owed <= 0:
        context.warn("nothing_owed", say("{member} owes nothing, and pays {amount}.", member=who, amount=amount))
    elif payment.amount > owed + _ROUNDED_UP:
        message = say("{member} owes only {debt}, and pays {amount}.", member=who, debt=Money(owed), amount=amount)
        context.warn("far_more_than_owed", message)


def count_after(book: Book, entry: Entry) -> Entry | None:
    """The first count that has taken this entry into account."""
    return next((one for one in book.counts if book.comes_before(entry, one)), None)


def likeness(entry: Entry | Posting) -> object:
    """The same for two entries of one date that may be one booked twice."""
    return entry.heading, entry.cash, entry.bank, entry.member


def _warn_if_counted(book: Book, context: Context, date: dt.date) -> bool:
    last = book.counts[-1] if book.counts else None
    if last is None or last.date <= date or (last.heading == "opening" and book.opens_all_time(last)):
        return False
    message = say(
        "The cash was counted on {date}. Had this money gone into or out of the box by then? "
        "If so, go on: today's cash stays as it is. If not, give it the day on which it did.",
        date=last.date,
    )
    context.warn("behind_count", message)
    return True


def _warn_if_counted_between(book: Book, context: Context, original: Entry, date: dt.date) -> None:
    if (count := count_after(book, original)) and count.date <= date:
        message = say(
            "The count of {date} has put the cash right already, and this reversal comes after it. "
            "Unless money really changes hands, count the cash again afterwards.",
            date=count.date,
        )
        context.warn("reversal_after_count", message)


def _warn_of_charges_before(book: Book, context: Context, date: dt.date, posted: Sequence[Posting]) -> None:
    """Next season's fee is the same amount again, and no slip."""
    new = {(one.member, one.owed) for one in posted}
    near = (one for one in book.entries if one.season == book.own.season or abs(one.date - date) <= SEASON_MARGIN)
    twins = (one for one in near if one.heading == "fee" and one.in_force and (one.member, one.owed) in new)
    if charged := list(dict.fromkeys(Who(one.member) for one in twins if one.member)):
        names = (*charged[:_NAMES_TOLD], *(["…"] if len(charged) > _NAMES_TOLD else []))
        context.warn("charged_before", say("This amount was charged before to {members}.", members=names))


def _warn_of_twins(book: Book, context: Context, date: dt.date, posted: Sequence[Posting]) -> None:
    new = {likeness(one) for one in posted}
    twins = [one for one in book.entries_in(Period(date, date)) if one.in_force and likeness(one) in new]
    # Whoever pays after each round may well hand over the same coins twice.
    twins = [one for one in twins if not (one.member and one.cash > 0 and book.owed[one.member] == one.cash)]
    if twins:
        twin = book.label(twins[-1].season, twins[-1].number)
        context.warn(
            "booked_before", say("Entry {entry} has the same date and amount. Is this another one?", entry=twin)
        )


def _warn_of_overdraft(book: Book, context: Context, to_cash: int, to_bank: int) -> None:
    cash, bank = book.purses()
    if to_cash < 0 and cash + to_cash < 0:
        context.warn("cash_below_zero", say("The book has only {amount} in cash.", amount=Money(cash)))
    if to_bank < 0 and bank + to_bank < 0:
        context.warn("bank_below_zero", say("The book has only {amount} in the bank.", amount=Money(bank)))
