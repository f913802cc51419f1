"""Taking a bank's statement in: what is new becomes a movement, and is matched, booked or left open."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from domain.bank import matching
from domain.bank.events import BankBalanceNoted, MovementImported, MovementMatched, StatementImported
from domain.bank.file import BankFile
from domain.bank.matching import Bank
from domain.bank.movements import bank_differs
from domain.bank.rows import Details, Known, SeasonTexts, details_in, of_account, recognise
from domain.club.context import Context
from domain.club.state import Club
from domain.core.facts import Event, TextRef
from domain.core.messages import Money, say, say_count
from domain.core.refusals import Conflict, Impossible
from domain.core.uploads import refusal_of
from domain.kas.book import Book, book_of
from domain.kas.entries import PaymentRecorded
from domain.kas.recording import MAX_AMOUNT
from domain.kas.slips import warn_if_put_away, warn_if_signed
from domain.season.evolve import with_pending
from domain.season.state import Season

MAX_MOVEMENTS = 5000


class Surroundings(NamedTuple):
    """What an import needs from outside its season. `transfer` numbers a row, and says whom it names."""

    club: Club
    iban: str | None
    open: Callable[[str], SeasonTexts]  # any season of the club, with its texts
    transfer: Callable[[int, Details], matching.Transfer]


def import_statement(season: Season, context: Context, file: BankFile, around: Surroundings) -> list[Event]:
    bank = Bank(book_of(season, context))
    _check_file(
        context, file, around.iban, _account_so_far(bank, around) if file.accounts and not around.iban else None
    )
    since, rows = _first_day(bank.book), details_in(file, around.club)
    known = known_rows(rows, file.accounts, bank, around.club, around.open)
    unknown = [row for index, row in enumerate(rows) if row.amount and index not in known]
    new = sorted((row for row in unknown if since <= row.date), key=lambda row: row.date)
    if len(season.treasury.movements) + len(new) > MAX_MOVEMENTS:
        raise Conflict("too_many_movements", "A season can hold {most} movements.", most=MAX_MOVEMENTS)
    if left_out := len(unknown) - len(new):
        message = say_count(
            "{count} movement is from before the book begins on {date}, and is left out.",
            "{count} movements are from before the book begins on {date}, and are left out.",
            left_out,
            date=since,
        )
        context.warn("other_season", message)

    closing = file.closing if file.closing and file.closing[0] >= since else None
    if not (new or (closing and closing[0] not in bank.balances)):
        return []
    warn_if_put_away(bank.book, context)
    dates = [row.date for row in rows if since <= row.date] or [closing[0] if closing else since]
    account = _kept(context, min(file.accounts, default=""))
    events = [StatementImported(min(dates), max(dates), account), *_taken_in(season, bank, context, new, around)]
    if closing:
        date, balance = closing
        after = Bank(book_of(with_pending(season, events), context))
        events.append(BankBalanceNoted(date, balance))
        in_book = after.in_book(date)
        waiting = sum(one.amount for one in after.movements if one.date <= date and after.is_waiting(one))
        if balance not in (in_book, in_book + waiting):
            context.warn("bank_differs", bank_differs(date, balance, in_book))
    return events


def known_rows(
    rows: Sequence[Details], accounts: set[str], bank: Bank, club: Club, open: Callable[[str], SeasonTexts]
) -> dict[int, Known]:
    """Only a season with a movement of the same amount, in the same weeks, is opened."""
    amounts, dates = {row.amount for row in rows}, [row.date for row in rows] or [dt.date.min]
    first, last = min(dates), max(dates)
    near = (one for one in bank.movements if max(first - one.date, one.date - last) <= matching.BOOKED_LATE)
    seasons = dict.fromkeys(one.season for one in near if one.amount in amounts)
    return recognise(rows, dict(one for season in seasons for one in of_account(open(season), accounts)), club)


def _account_so_far(bank: Bank, around: Surroundings) -> str | None:
    """The one that earlier files were of. Undoing an import erases its account."""
    books = (around.open(one.season) for one in reversed(bank.book.ledgers.values()) if one.statements)
    accounts = (book.read(one.data.account) for book in books for one in book.season.treasury.statements)
    return next(filter(None, accounts), None)


def _first_day(book: Book) -> dt.date:
    """What moved before it is in the opening balance already."""
    if opening := book.opening:
        return book.ledgers[opening.season].entries[opening.number - 1].date
    return min(one.span.first for one in book.ledgers.values())


def _check_file(context: Context, file: BankFile, iban: str | None, so_far: str | None) -> None:
    if file.flaws:
        raise refusal_of(file.flaws)
    if foreign := file.currencies - {"EUR"}:
        raise Impossible(
            "other_currency", "This file is in {currency}. The kas is in euros.", currency=min(foreign)[:10]
        )
    if len(file.accounts) > 1:
        raise Impossible(
            "other_account",
            "This file has several accounts: {accounts}. Download only the club's.",
            accounts=tuple(account[:40] for account in sorted(file.accounts)[:5]),
        )
    _check_account(context, min(file.accounts, default="")[:40], iban, so_far)
    amounts = [*(row.amount for row in file.rows), file.closing[1] if file.closing else 0]
    if max(map(abs, amounts)) > MAX_AMOUNT:
        raise Impossible("invalid_amount", "The file has an amount over {most}.", most=Money(MAX_AMOUNT))
    context.warnings.extend(file.cautions)


def _check_account(context: Context, account: str, iban: str | None, so_far: str | None) -> None:
    if not account:
        context.warn("account_unchecked", say("It could not be checked that this file is of the club's account."))
    elif iban and account != iban:
        raise Impossible(
            "other_account",
            "This file is of account {account}. The club's account is {ours}.",
            account=account,
            ours=iban,
        )
    elif so_far and account != so_far:
        raise Impossible(
            "other_account",
            "This file is of account {account}, and earlier ones were of {earlier}. "
            "If those were not the club's, undo their import first. If its account has changed, set the IBAN.",
            account=account,
            earlier=so_far,
        )
    elif not (iban or so_far):
        message = say("Is {account} the club's account? Import this file only if it is.", account=account)
        context.warn("account_unchecked", message)


def _taken_in(
    season: Season, bank: Bank, context: Context, rows: Sequence[Details], around: Surroundings
) -> Iterator[Event]:
    transfers = [around.transfer(index, row) for index, row in enumerate(rows)]
    unmatched, entry = matching.Unmatched(bank, bank.unmatched), len(season.entries)
    paired = unmatched.pair_up(transfers)
    for index, row in enumerate(rows):
        number = len(season.treasury.movements) + season.treasury.movements_undone + 1 + index
        texts = row.counterparty, row.counterparty_account, row.message, row.bank_id
        name, account, message, bank_id = (_kept(context, text) for text in texts)
        said = name, account, message, row.layout, bank_id, row.shared_by, row.other_dates, row.is_booking_date
        yield MovementImported(number, row.date, row.amount, row.member, *said)
        if index in paired:
            yield matching.matched(season.id, number, paired[index])
        elif member := unmatched.claim_as_new(transfers[index]):
            entry += 1
            yield PaymentRecorded(entry, row.date, member, row.amount, "transfer", None)
            yield MovementMatched(number, (entry,), booked=True)
    if entry > len(season.entries):
        warn_if_signed(bank.book, context, rows[0].date)


def _kept(context: Context, text: str) -> TextRef | None:
    return context.keep(text) if text else None
