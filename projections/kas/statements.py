"""A member's statement. It replays the log, so a charge that a correction moved shows as it happened."""

import datetime as dt
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from heapq import merge
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.bank.account import reference
from domain.core.corrections import Corrected
from domain.core.facts import Recorded
from domain.core.fields import about
from domain.core.glossary import (
    ACTOR,
    METHOD,
    Amount,
    Boompje,
    Date,
    Line,
    Member,
    Name,
    Owed,
    Position,
    Reason,
    RecordedAt,
    Result,
)
from domain.core.messages import Message, say, say_count
from domain.corrections.events import (
    MergeFollowed,
    ResultCorrected,
    RulesAmended,
    SeatCorrected,
    SheetCorrected,
    TotalsReplaced,
)
from domain.imports.stored import ResultImported
from domain.kas.entries import Heading, Method
from domain.kas.ledger import Entry
from domain.kas.windows import Period
from domain.season.draw.rounds import PlayersSwapped
from domain.season.evolve import replay
from domain.season.sheets.lines import BoompjeFinished, DealRecorded, SheetEvent, TotalsRecorded
from domain.season.sheets.margin import DamesNoted
from domain.season.state import Season, SeasonEvent
from domain.season.title import ContenderForfeited, ForfeitWithdrawn
from domain.wiezen.tariff import DAMES_ID
from projections.core.localizer import Localizer
from projections.core.views import ActorView, View
from projections.kas.book import EntryView, EntryViews
from projections.kas.reader import BookReader, Source
from projections.season.sheets.table_log import table_log


class StatementLine(View, frozen=True, gc=False):
    """`amount` is what it adds to the debt. A charge is dated on its play day, also when corrected later.

    A `merge` line has dames that moved because two members were merged, or because that was undone.
    A `carried_in` line is what was owed before the period. `boompje`, `result` and `event` are those of `season`.
    """

    date: Date
    kind: Heading | Literal["charge", "correction", "merge"]
    description: str
    amount: Amount
    reason: Reason | None
    recorded_at: RecordedAt
    recorded_by: Annotated[ActorView, ACTOR]
    event: int
    season: Annotated[str, about("The season that it was filed under.")]
    dames: int = 0
    boompje: Boompje | None = None
    line: Line | None = None
    result: Result | None = None
    entry: int | None = None
    reverses: int | None = None
    reversed_by: int | None = None
    method: Annotated[Method | None, METHOD] = None
    balance: int = 0


class Statement(View, frozen=True):
    """`reference` is the member's own for a transfer, the same in every season."""

    member: Member
    name: Name | None
    lines: list[StatementLine]
    owed: Owed
    reference: str
    position: Position


class _Source(Struct, frozen=True, gc=False):
    """Where dames come from. The kassier's note is kept apart from the sheet, whose dames name their line."""

    boompje: int | None
    result: int | None
    noted: bool = False

    def date_in(self, season: Season) -> dt.date:
        """A play day may have been moved since."""
        return season.boompjes[self.boompje].date if self.boompje else season.results[self.result or 0].date


class _Charge(Struct, frozen=True):
    dames: dict[int, int]
    price: int


_NO_CHARGE = _Charge({}, 0)


def statements(reader: BookReader, period: Period, only: int | None = None) -> dict[int, Statement]:
    """Of every member with a line, or of `only` that one."""
    lines: dict[int, list[StatementLine]] = defaultdict(list, {only: []} if only else {})
    for played in reader.played_in(period):
        for member, line in dames_lines(played, only):
            if period.has(line.date):
                lines[member].append(line)
    views = EntryViews(reader)
    for entry in reader.book.entries_in(period):
        if entry.member and only in (None, entry.member):
            lines[entry.member].append(_entry_line(entry, views[entry]))
    before = {member: owed for member, owed in reader.book.owed_before(period.since).items() if only in (None, member)}
    return {
        member: _statement(reader, member, _brought_forward(reader, period, before.get(member, 0)), lines[member])
        for member in sorted({*lines, *before})
    }


def _statement(reader: BookReader, member: int, first: list[StatementLine], lines: list[StatementLine]) -> Statement:
    balance, running, localizer = 0, [], reader.localizer
    # A clock may have been set back, so the time decides only between seasons.
    by_season = groupby(sorted(lines, key=attrgetter("season", "date", "event")), attrgetter("season"))
    for line in (*first, *merge(*(list(own) for _, own in by_season), key=attrgetter("date", "recorded_at"))):
        balance += line.amount
        running.append(replace(line, balance=balance))
    assert localizer.club, "a season is read in its club"
    own_reference = reference(localizer.club.id, member)
    return Statement(member, localizer.name(member), running, balance, own_reference, reader.position)


def _brought_forward(reader: BookReader, period: Period, owed: int) -> list[StatementLine]:
    """Nobody recorded it, so it is put down to the start of the season."""
    if not owed:
        return []
    season, localizer, records = reader.open(reader.season.id)
    start, description = records()[0], localizer.say(say("Brought forward"))
    made = start.recorded_at, localizer.actor(start.actor), start.position, season.id
    return [StatementLine(period.since, "carried_in", description, owed, None, *made)]


def _entry_line(entry: Entry, view: EntryView) -> StatementLine:
    return StatementLine(
        view.date,
        view.kind,
        view.description,
        view.owed,
        None if view.note == view.description else view.note,
        view.recorded_at,
        view.recorded_by,
        entry.position,
        entry.season,
        entry=view.entry,
        reverses=view.reverses,
        reversed_by=view.reversed_by,
        method=view.method,
    )


def dames_lines(played: Source, only: int | None = None) -> Iterator[tuple[int, StatementLine]]:
    """By member. For `only` one of them, it replays no more than their tables."""
    final, localizer, records = played.season, played.localizer, played.records()
    charged: dict[_Source, _Charge] = {}
    tables = final.boompjes.keys() if only is None else _boompjes_of(final, only)
    for record, season in replay(records if only is None else table_log(records, set(tables))):
        if not _may_charge(season, record):
            continue
        for source, now in _touched(season, record.data, tables):
            then = charged.get(source, _NO_CHARGE)
            charged[source] = now
            for member in sorted(then.dames.keys() | now.dames.keys()) if only is None else [only]:
                old, new = then.dames.get(member, 0), now.dames.get(member, 0)
                if amount := new * now.price - old * then.price:
                    yield member, _charge_line(record, final, source, new - old, amount, localizer)


def _boompjes_of(season: Season, member: int) -> set[int]:
    """Those in which the member has, or once had, a seat, and those of any tiebreak."""
    tiebreaks = (table.boompje for stage in season.stages for table in stage.tables)
    return {*season.seated.get(member, ()), *tiebreaks}


def _may_charge(season: Season, record: Recorded[SeasonEvent]) -> bool:
    event = record.data
    if isinstance(event, DealRecorded):
        return event.entry.contract == DAMES_ID or bool(season.boompjes[event.boompje].noted_dames)
    # The note that totals replace goes with the event after them.
    return record.position == record.last or not isinstance(event, TotalsRecorded)


def _charge_line(
    record: Recorded[SeasonEvent], final: Season, source: _Source, dames: int, amount: int, localizer: Localizer
) -> StatementLine:
    event = record.data
    info = event.correction if isinstance(event, Corrected) else None
    description = _description(event, source, dames)
    cause = final.corrections[info.number].event if info else None
    if is_merge := isinstance(cause, MergeFollowed):
        description = say("{what}: {why}", what=description, why=cause.in_words())
    return StatementLine(
        date=source.date_in(final),
        kind="merge" if is_merge else "correction" if info else "charge",
        description=localizer.say(description),
        amount=amount,
        reason=localizer.text(info.reason) if info else None,
        recorded_at=record.recorded_at,
        recorded_by=localizer.actor(record.actor),
        event=record.position,
        season=final.id,
        dames=dames,
        boompje=source.boompje,
        line=None if source.noted else getattr(event, "line", None),
        result=source.result,
    )


def _touched(season: Season, event: object, tables: Container[int]) -> Iterator[tuple[_Source, _Charge]]:
    boompjes: Iterable[int] = ()
    results: Iterable[int] = ()
    match event:
        case SeatCorrected() | PlayersSwapped():
            boompjes = event.boompjes
        case SheetEvent() | SheetCorrected():
            boompjes = [event.boompje]
        case ContenderForfeited() | ForfeitWithdrawn():  # they can end a tiebreak, and with it a note
            boompjes = [one.number for one in season.boompjes.values() if one.tiebreak]
        case ResultImported() | ResultCorrected():
            results = [event.result]
        case RulesAmended():
            boompjes, results = season.boompjes, season.results
    price = season.rules.dame_cents
    for boompje in (season.boompjes[number] for number in boompjes if number in tables):
        on_sheet = {} if boompje.void else dict(boompje.catchers)
        owed = boompje.dames_owed if boompje.noted_dames else {}
        noted = {member: dames - on_sheet.get(member, 0) for member, dames in owed.items()}
        yield _Source(boompje.number, None, noted=True), _Charge(noted, price)
        yield _Source(boompje.number, None), _Charge(on_sheet, price)
    for result in map(season.results.__getitem__, results):
        yield _Source(None, result.number), _Charge({} if result.void else {result.member: result.dames}, price)


def _description(event: object, source: _Source, dames: int) -> Message:
    where = say("boompje {boompje}", boompje=source.boompje) if source.boompje else say("an imported result")
    if source.noted:
        if dames < 0 and not isinstance(event, DamesNoted | Corrected):
            return say("The sheet of {boompje} replaces the kassier's note", boompje=where)
        where = say("{boompje}, noted ahead of the sheet", boompje=where)
    elif line := getattr(event, "line", None):
        where = say("{boompje}, line {line}", boompje=where, line=line)
    elif isinstance(event, TotalsRecorded | BoompjeFinished | TotalsReplaced):
        where = say("{boompje}, by the paper sheet", boompje=where)
    if isinstance(event, RulesAmended):
        return say("New price for the dames in {where}", where=where)
    if dames < 0:
        return say_count("{count} dame less in {where}", "{count} dames less in {where}", -dames, where=where)
    if isinstance(event, Corrected):
        return say_count("{count} dame more in {where}", "{count} dames more in {where}", dames, where=where)
    return say_count("{count} dame in {where}", "{count} dames in {where}", dames, where=where)
