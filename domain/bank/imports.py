"""Taking a bank's statement in: what is new becomes a movement, and is matched, booked or left open."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from domain.bank import matching
from domain.bank.events import BankBalanceNoted, MovementImported, MovementMatched, StatementImported
from domain.bank.file import BankFile
from domain.bank.movements import bank_differs
from domain.bank.rows import Book, Details, details_in, recognise
from domain.club.context import Context
from domain.club.state import Club
from domain.core.facts import Event, TextRef
from domain.core.messages import Money, say, say_count
from domain.core.refusals import Conflict, Impossible
from domain.core.uploads import refusal_of
from domain.kas import book
from domain.kas.book import SEASON_MARGIN
from domain.kas.entries import CarriedIn, CarriedOut, KasOpened, PaymentRecorded
from domain.kas.recording import MAX_AMOUNT, MAX_PAYMENT
from domain.kas.slips import warn_if_carried, warn_if_signed
from domain.season.evolve import with_pending
from domain.season.state import Season

MAX_MOVEMENTS = 5000
_DAY = dt.timedelta(days=1)


class Surroundings(NamedTuple):
    """What an import needs from outside its season. `suggest` gives a member for a name and a message."""

    club: Club
    iban: str | None
    other_seasons: Sequence[Book]
    suggest: Callable[[str, str], int | None]


def import_statement(book: Book, context: Context, file: BankFile, around: Surroundings) -> list[Event]:
    season = book.season
    _check_file(book, context, file, around.iban)
    earlier = next((one.season for one in around.other_seasons if _follows(season, one.season)), None)
    since, until = _days_in_book(season, earlier)
    rows = details_in(file, around.club)
    known = recognise(rows, [book, *around.other_seasons], around.club)
    unknown = [row for index, row in enumerate(rows) if row.amount and index not in known]
    new = sorted((row for row in unknown if since <= row.date <= until), key=lambda row: row.date)
    if len(season.treasury.movements) + len(new) > MAX_MOVEMENTS:
        raise Conflict("too_many_movements", "A season can hold {most} movements.", most=MAX_MOVEMENTS)
    if earlier:
        new = _not_booked_in(earlier, season, new, around)
    if left_out := len(unknown) - len(new):
        message = say_count(
            "{count} movement belongs to another season, and is left out.",
            "{count} movements belong to another season, and are left out.",
            left_out,
        )
        context.warn("other_season", message)

    events: list[Event] = []
    if new:
        warn_if_carried(season, context)
        dates = [row.date for row in rows if since <= row.date <= until]
        account = _kept(context, min(file.accounts, default=""))
        events += [StatementImported(min(dates), max(dates), account), *_taken_in(season, context, new, around)]
    if (closing := _closing(file, since, until)) and (new or closing.date not in season.treasury.balances):
        events.append(closing)
        if (
            in_book := matching.balance_in_book(after := with_pending(season, events), closing.date)
        ) != closing.balance:
            waiting = sum(one.amount for one in matching.open_movements(after) if one.date <= closing.date)
            if in_book + waiting != closing.balance:
                context.warn("bank_differs", bank_differs(closing.date, closing.balance, in_book))
    return events


def _check_file(book: Book, context: Context, file: BankFile, iban: str | None) -> None:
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
    imported = (book.read(one.account) for one in book.season.treasury.statements)
    ours = iban or next(filter(None, imported), None)
    if ours and file.accounts - {ours}:
        raise Impossible(
            "other_account",
            "This file is of account {account}. The club's account is {ours}.",
            account=min(file.accounts)[:40],
            ours=ours,
        )
    if not (ours and file.accounts):
        context.warn("account_unchecked", say("It could not be checked that this file is of the club's account."))
    amounts = [*(row.amount for row in file.rows), file.closing[1] if file.closing else 0]
    if max(map(abs, amounts)) > MAX_AMOUNT:
        raise Impossible("invalid_amount", "The file has an amount over {most}.", most=Money(MAX_AMOUNT))
    context.warnings.extend(file.cautions)


def _follows(season: Season, other: Season) -> bool:
    return book.carried_with(season, CarriedIn) == other.id


def _days_in_book(season: Season, earlier: Season | None) -> tuple[dt.date, dt.date]:
    """What moved before the first of them is in the opening balance already."""
    opening, since = book.opening(season), season.first_date
    if isinstance(opening, KasOpened):
        since = opening.date
    elif earlier:  # it may have been closed in the summer
        transfers = (one for one in book.in_force(earlier) if not isinstance(one, CarriedOut))
        dates = [one.date for one in transfers if one.posting(earlier).bank]
        since = min(since, max([since - SEASON_MARGIN, *dates, *earlier.treasury.balances]) + _DAY)
    return since, season.last_date + (dt.timedelta() if book.carried_with(season, CarriedOut) else SEASON_MARGIN)


def _not_booked_in(earlier: Season, season: Season, rows: list[Details], around: Surroundings) -> list[Details]:
    """Around a carry-over, a transfer may have been booked by hand in either season."""
    here = _pairs(season, rows, around)
    rest = [index for index in range(len(rows)) if index not in here]
    there = {rest[index] for index in _pairs(earlier, [rows[index] for index in rest], around)}
    return [row for index, row in enumerate(rows) if index not in there]


def _pairs(season: Season, rows: Sequence[Details], around: Surroundings) -> dict[int, int]:
    """By the index of a row, the entry that it is."""
    entries = matching.unmatched_entries(season)
    amounts = set(entries.values())
    transfers = [
        matching.Transfer(index, row.date, row.amount, row.member, around.suggest(row.counterparty, row.message))
        for index, row in enumerate(rows)
        if row.amount in amounts
    ]
    return matching.pair_up(season, transfers, entries)


def _taken_in(season: Season, context: Context, rows: Sequence[Details], around: Surroundings) -> Iterator[Event]:
    paired, entry = _pairs(season, rows, around), len(season.entries)
    for index, row in enumerate(rows):
        number = len(season.treasury.movements) + 1 + index
        texts = row.counterparty, row.counterparty_account, row.message, row.bank_id
        name, account, message, bank_id = (_kept(context, text) for text in texts)
        yield MovementImported(number, row.date, row.amount, row.member, name, account, message, row.layout, bank_id)
        if index in paired:
            yield MovementMatched(number, (paired[index],), booked=False)
        elif row.member and 0 < row.amount <= MAX_PAYMENT:
            entry += 1
            yield PaymentRecorded(entry, row.date, row.member, row.amount, "transfer", None)
            yield MovementMatched(number, (entry,), booked=True)
    if entry > len(season.entries):
        warn_if_signed(season, context, rows[0].date)


def _closing(file: BankFile, since: dt.date, until: dt.date) -> BankBalanceNoted | None:
    if file.closing is None or file.closing[0] < since:
        return None
    date, balance = file.closing
    return BankBalanceNoted(
        min(date, until), balance - sum(row.amount for row in file.rows if until < row.date <= date)
    )


def _kept(context: Context, text: str) -> TextRef | None:
    return context.keep(text) if text else None
