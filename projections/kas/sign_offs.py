"""Who signed an audit, and what has reached into it since."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated

from domain.bank.events import BankBalanceNoted, BankBalanceWithdrawn, MovementEvent, MovementReopened, MovementSetAside
from domain.bank.matching import Bank
from domain.bank.undoing import StatementUndone
from domain.core.facts import Recorded
from domain.core.fields import about
from domain.core.glossary import ACTOR, Boompje, Date, Member, Position, RecordedAt
from domain.core.messages import Money, say
from domain.kas.audit import AuditSigned, Pin, Verdict
from domain.kas.ledger import Ledger
from domain.kas.windows import Period
from projections.core.views import ActorView, View
from projections.kas.book import EntryViews
from projections.kas.reader import BookReader
from projections.kas.statements import dames_lines


class LaterChange(View, frozen=True):
    """An entry, or a change to someone's dames or to what the bank says.

    `cash`, `bank` and `owed` are what it adds to each. What the bank says adds nothing, until it is booked.
    """

    event: int
    date: Date
    description: str
    member: Member | None
    cash: int
    bank: int
    owed: int
    entry: int | None
    boompje: Boompje | None
    recorded_at: RecordedAt
    recorded_by: Annotated[ActorView, ACTOR]
    season: Annotated[str, about("The season that it was filed under.")]
    movement: Annotated[int | None, about("The bank's movement that it is about.")] = None


class SignOff(View, frozen=True):
    """With `as_of` set to `audited_position`, the audit of its `season` comes back as it was signed."""

    auditors: str | None
    remark: str | None
    since: dt.date | None
    through: dt.date | None
    audited_position: int
    seal: str
    verdict: Verdict
    signed_at: dt.datetime
    recorded_by: Annotated[ActorView, ACTOR]
    later_changes: list[LaterChange]
    season: Annotated[str, about("The season that it was signed under.")]
    seasons: Annotated[tuple[Pin, ...], about("Every log that the audit read. Empty for an earlier version's.")]


class SignOffReceipt(SignOff, frozen=True):
    position: Position


def sign_off_views(reader: BookReader) -> list[SignOff]:
    """Those of all the seasons that show this window, the oldest first."""
    book = reader.book
    signed = [one for one in book.ledgers.values() if one.signatures and book.windows.of(one) == book.window]
    records = ((one.season, record) for one in signed for record in reader.open(one.season).season.treasury.sign_offs)
    return sorted((sign_off_view(reader, *one) for one in records), key=lambda one: one.signed_at)


def sign_off_view(reader: BookReader, season: str, record: Recorded[AuditSigned]) -> SignOff:
    signed, localizer = record.data, reader.open(season).localizer
    # What is dated before the period changes the balances that it starts with.
    reach = Period(through=reader.period(signed.since, signed.through).through)
    later = (
        change
        for ledger in reader.book.ledgers.values()
        if reach.meets(ledger.sheets) or ledger.has_money(*reach) or _has_bank_in(ledger, reach)
        for change in _changes(reader, ledger, _seen(reader, ledger, season, record), reach)
    )
    return SignOff(
        auditors=localizer.text(signed.auditors),
        remark=localizer.text(signed.note),
        since=signed.since,
        through=signed.through,
        audited_position=signed.position,
        seal=signed.seal,
        verdict=signed.verdict,
        signed_at=record.recorded_at,
        recorded_by=localizer.actor(record.actor),
        later_changes=sorted(later, key=lambda one: (one.recorded_at, one.season, one.event)),
        season=season,
        seasons=signed.seasons,
    )


def _seen(reader: BookReader, ledger: Ledger, season: str, record: Recorded[AuditSigned]) -> int:
    """How far the auditors saw this ledger's log. An earlier version pinned one season, so others go by the time."""
    signed = record.data
    if ledger.season == season:
        return signed.position
    if signed.seasons:
        return next((pin.position for pin in signed.seasons if pin.season == ledger.season and not pin.put_away), 0)
    if ledger.written_at <= record.recorded_at:
        return ledger.position
    return sum(one.recorded_at <= record.recorded_at for one in reader.open(ledger.season).records())


def _changes(reader: BookReader, ledger: Ledger, seen: int, reach: Period) -> Iterator[LaterChange]:
    if ledger.position <= seen:
        return
    book, views = reader.book, EntryViews(reader)
    for entry in book.entries:
        # A reversal reaches back to the entry that it cancels.
        if entry.season == ledger.season and entry.position > seen and reach.has(book.original(entry).date):
            one = views[entry]
            what = one.date, one.description, one.member, one.cash, one.bank, one.owed, one.entry, None
            yield LaterChange(entry.position, *what, one.recorded_at, one.recorded_by, ledger.season)
    for member, line in dames_lines(reader.open(ledger.season)) if reach.meets(ledger.sheets) else ():
        if line.event > seen and reach.has(line.date):
            how = line.date, line.description, member, 0, 0, line.amount, None, line.boompje
            yield LaterChange(line.event, *how, line.recorded_at, line.recorded_by, ledger.season)
    if _has_bank_in(ledger, reach):
        yield from _at_bank(reader, ledger, seen, reach)


def _has_bank_in(ledger: Ledger, reach: Period) -> bool:
    dates = [one.first for one in ledger.statements] + [one.date for one in ledger.balances]
    return any(map(reach.has, dates))


def _at_bank(reader: BookReader, ledger: Ledger, seen: int, reach: Period) -> Iterator[LaterChange]:
    """A movement that is in the book is left out: its entry is listed, or the auditors saw that."""
    bank, (_, localizer, records) = Bank(reader.book), reader.open(ledger.season)
    later = records()[seen:]
    last_word = {one.data.movement: one.position for one in later if isinstance(one.data, MovementEvent)}
    for record in later:
        address, told = None, [record.data.in_words()]
        match record.data:
            case MovementEvent(movement=number) if last_word[number] == record.position:
                if not (movement := ledger.movement(number)) or bank.entries_of(movement):
                    continue
                date, address = movement.date, reader.book.address(ledger.season, number)
                fact = say("The bank has {amount} on {date}.", amount=Money(movement.amount), date=date)
                told = [fact, *told] if isinstance(record.data, MovementSetAside | MovementReopened) else [fact]
            case BankBalanceNoted(date=date) | BankBalanceWithdrawn(date=date):
                pass
            case StatementUndone(statement=number):
                date = ledger.statements[number - 1].first
            case _:
                continue
        if reach.has(date):
            what = date, " ".join(map(localizer.say, told)), None, 0, 0, 0, None, None
            by = localizer.actor(record.actor)
            yield LaterChange(record.position, *what, record.recorded_at, by, ledger.season, address)
