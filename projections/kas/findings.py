"""What the auditors should look into."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.bank import matching
from domain.bank.movements import bank_differs
from domain.core.glossary import Boompje, Code, Detail
from domain.core.messages import Message, Money, Who, say, say_count
from domain.kas import book
from domain.kas.book import OPENINGS
from domain.kas.entries import AnyMoneyEvent, Carried, CarriedIn, CarriedOut, CashCounted, DescribedEntry
from domain.kas.slips import likeness
from domain.season.state import Season
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.kas.proofs import Comparison, DamesProof, KasProof, Period, cash_after

FAILURES = {"dames_unreconciled", "kas_unreconciled", "cash_below_zero", "bank_below_zero", "bank_differs"}
"""With one of these the book cannot be right."""


class Finding(View, frozen=True):
    code: Code
    detail: Detail
    boompje: Boompje | None
    entry: int | None
    season: str | None
    movement: int | None


class Found(NamedTuple):
    code: str
    message: Message
    boompje: int | None = None
    entry: int | None = None
    season: str | None = None  # the one that changed after it was carried over
    movement: int | None = None


def finding_views(found: Iterable[Found], localizer: Localizer) -> list[Finding]:
    return [
        Finding(one.code, localizer.say(one.message), one.boompje, one.entry, one.season, one.movement) for one in found
    ]


def in_sums(dames: DamesProof, book: KasProof) -> Iterator[Found]:
    if dames.difference:
        yield Found("dames_unreconciled", say("The dames are off by {amount}.", amount=Money(dames.difference)))
    if book.difference:
        yield Found("kas_unreconciled", say("The kas is off by {amount}.", amount=Money(book.difference)))
    if book.closing.cash < 0:
        message = say("The cash stands at {amount}: an entry is missing.", amount=Money(book.closing.cash))
        yield Found("cash_below_zero", message)
    if book.closing.bank < 0:
        message = say("The bank stands at {amount}: an entry is missing.", amount=Money(book.closing.bank))
        yield Found("bank_below_zero", message)


def late_changes(seasons: Iterable[Season], localizer: Localizer) -> list[Finding]:
    return finding_views(after_carry_over(seasons), localizer)


def after_carry_over(seasons: Iterable[Season]) -> Iterator[Found]:
    for season in (one for one in seasons if book.carried_with(one, CarriedOut)):
        left = book.remainder(season)
        for member, owed in left.owed.items():
            message = say(
                "Since {season} was carried over, what {member} owes there has changed by {amount}.",
                season=season.id,
                member=Who(member),
                amount=Money(owed),
            )
            yield Found("changed_after_carry_over", message, season=season.id)
        if left.cash or left.bank:
            message = say(
                "Since {season} was carried over, its cash has changed by {cash} and its bank by {bank}.",
                season=season.id,
                cash=Money(left.cash),
                bank=Money(left.bank),
            )
            yield Found("changed_after_carry_over", message, season=season.id)


def in_counts(season: Season, period: Period, closing: CashCounted | None) -> Iterator[Found]:
    for count in book.counts(season):
        if count.counted != count.expected and (period.has(count.date) or count is closing):
            amount = Money(abs(count.counted - count.expected))
            message = (
                say("The count of {date} was {amount} short.", date=count.date, amount=amount)
                if count.counted < count.expected
                else say("The count of {date} was {amount} over.", date=count.date, amount=amount)
            )
            yield Found("count_differs", message, entry=count.entry)
    # A later count has put right whatever came in behind an earlier one.
    if closing and (behind := _booked_behind(season, closing)):
        message = say(
            "After the count of {date}, {amount} was booked on an earlier date. Count the cash again.",
            date=closing.date,
            amount=Money(behind),
        )
        yield Found("count_outdated", message, entry=closing.entry)


def _booked_behind(season: Season, count: CashCounted) -> int:
    opening, total = book.opening(season), 0
    for event in (one for one in season.money() if one.entry > count.entry):
        posted = event.posting(season)
        if posted.heading in OPENINGS:
            # A difference that is carried in later was in the box, and expected there, all along.
            is_difference = isinstance(event, CarriedIn) and opening and opening.entry < count.entry
            total += 0 if is_difference else posted.cash
        elif event.date < count.date and posted.heading != "carried_out":
            total += posted.cash
    return total


def in_entries(season: Season, period: Period, balance: Comparison | None, localizer: Localizer) -> Iterator[Found]:
    unmatched = matching.unmatched_entries(season)
    seen: dict[object, AnyMoneyEvent] = {}
    for event in book.in_force(season):
        number, booked_on = event.entry, season.entries[event.entry].recorded_at.date()
        # A wrong year takes an entry out of the period that it belongs in, so every period lists it.
        if book.is_stray(season, event.date, booked_on) and not isinstance(event, Carried):
            message = say("Entry {entry} is dated {date}, far outside the season.", entry=number, date=event.date)
            yield Found("date_outside_season", message, entry=number)
        if not period.has(event.date):
            continue
        description = localizer.text(event.note) if isinstance(event, DescribedEntry) else ""
        if description is None:
            yield Found(
                "description_erased", say("The description of entry {entry} is erased.", entry=number), entry=number
            )
        if event.posting(season).bank and (like := likeness(season, event)):
            first = seen.setdefault((like, description), event)
            borne_out = balance and not balance.difference and balance.date >= event.date
            if first is not event and unmatched.keys() & {first.entry, number} and not borne_out:
                message = say("Entries {first} and {second} look like one transfer.", first=first.entry, second=number)
                yield Found("transfer_twice", message, entry=number)


def at_bank(season: Season, period: Period, balance: Comparison | None) -> Iterator[Found]:
    if balance and balance.difference:
        yield Found("bank_differs", bank_differs(balance.date, balance.found, balance.book))
    for movement in matching.open_movements(season):
        if period.has(movement.date):
            message = say(
                "The bank has {amount} on {date}, and the book does not.",
                amount=Money(movement.amount),
                date=movement.date,
            )
            yield Found("only_at_bank", message, movement=movement.movement)
    for entry, amount in matching.unmatched_entries(season).items():
        if period.has(date := season.entries[entry].data.date) and season.treasury.has_statement_of(date):
            message = say("The book has {amount} on {date}, and the bank does not.", amount=Money(amount), date=date)
            yield Found("only_in_book", message, entry=entry)


def on_sheets(season: Season, period: Period) -> Iterator[Found]:
    for boompje in season.league_boompjes(period.through):
        if not period.has(boompje.date):
            continue
        if boompje.status == "open":
            message = say(
                "The sheet of boompje {boompje} ({date}) is not in yet.", boompje=boompje.number, date=boompje.date
            )
            yield Found("sheet_missing", message, boompje.number)
        for caution in boompje.cautions:
            if caution.code == "dames_not_four":
                message = say("Boompje {boompje}: {what}", boompje=boompje.number, what=caution.message)
                yield Found(caution.code, message, boompje.number)


def unchecked(
    season: Season, period: Period, count: CashCounted | None, balance: Comparison | None, closing_cash: int
) -> Iterator[Found]:
    """What has not been held against the cash box or the bank."""
    if count is None:
        yield Found("no_count", say("The cash has not been counted."))
    elif later := cash_after(season, count, period):
        booked_ahead = all(one.entry < count.entry and one.date <= season.last_date for one in later)
        if not (booked_ahead and count.counted == closing_cash):
            message = say("Cash has moved since the count of {date}. Count it again.", date=count.date)
            yield Found("cash_since_count", message, entry=count.entry)
    dates = (season.entries[entry].data.date for entry in matching.unmatched_entries(season))
    unproven = sum(
        period.has(date) and not season.treasury.has_statement_of(date) and not (balance and date <= balance.date)
        for date in dates
    )
    if unproven:
        message = say_count(
            "{count} transfer has not been held against the bank. Import its statement, or type its balance.",
            "{count} transfers have not been held against the bank. Import its statement, or type its balance.",
            unproven,
        )
        yield Found("no_bank_statement", message)
