"""A member's statement. It replays the log, so a charge that a correction moved shows as it happened."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from domain.corrections import Corrected
from domain.facts import Recorded
from domain.league import kas
from domain.league.boompje import Boompje
from domain.league.events import SeasonEvent
from domain.league.events import corrections as c
from domain.league.events import play as p
from domain.league.events.days import PlayersSwapped
from domain.league.events.money import Method
from domain.league.events.title import ContenderForfeited, ForfeitWithdrawn
from domain.league.evolve import replay
from domain.league.season import Season
from domain.messages import Message, say, say_count
from projections.league.kas_book import entry_view
from projections.localizer import Localizer
from projections.views import ActorView, View


class StatementLine(View, frozen=True):
    """`amount` is what it adds to the debt. A charge is dated on its play day, also when corrected later."""

    date: dt.date
    kind: kas.Heading | Literal["charge", "correction"]
    description: str
    amount: int
    reason: str | None
    recorded_at: dt.datetime
    recorded_by: ActorView
    event: int
    dames: int = 0
    boompje: int | None = None
    line: int | None = None
    result: int | None = None
    entry: int | None = None
    reverses: int | None = None
    reversed_by: int | None = None
    method: Method | None = None
    balance: int = 0


class Statement(View, frozen=True):
    member: int
    name: str | None
    lines: list[StatementLine]
    owed: int
    position: int


class _Source(NamedTuple):
    """Where dames come from. The kassier's note is kept apart from the sheet, whose dames name their line."""

    boompje: int | None
    result: int | None
    noted: bool = False


class _Charge(NamedTuple):
    date: dt.date
    dames: dict[int, int]
    price: int


def statements(
    records: Sequence[Recorded[SeasonEvent]], season: Season, through: dt.date, localizer: Localizer
) -> dict[int, Statement]:
    lines: dict[int, list[StatementLine]] = defaultdict(list)
    for member, line in (*_charges(records, localizer), *_entries(season, localizer)):
        if line.date <= through:
            lines[member].append(line)
    return {member: _statement(member, own, records[-1].position, localizer) for member, own in sorted(lines.items())}


def _statement(member: int, lines: list[StatementLine], position: int, localizer: Localizer) -> Statement:
    balance, running = 0, []
    for line in sorted(lines, key=lambda line: (line.date, line.event)):
        balance += line.amount
        running.append(replace(line, balance=balance))
    return Statement(member, localizer.name(member), running, balance, position)


def _entries(season: Season, localizer: Localizer) -> Iterator[tuple[int, StatementLine]]:
    reversals = kas.reversals(season)
    for record in season.entries.values():
        view = entry_view(season, record, reversals, localizer)
        for member, amount in kas.posting(season, record.data).owed.items():
            yield (
                member,
                StatementLine(
                    view.date,
                    view.kind,
                    view.description,
                    amount,
                    view.note,
                    view.recorded_at,
                    view.recorded_by,
                    record.position,
                    entry=view.entry,
                    reverses=view.reverses,
                    reversed_by=view.reversed_by,
                    method=view.method,
                ),
            )


def _charges(records: Sequence[Recorded[SeasonEvent]], localizer: Localizer) -> Iterator[tuple[int, StatementLine]]:
    charged: dict[_Source, _Charge] = {}
    for record, season in replay(records):
        event = record.data
        if record.position < record.last and isinstance(event, p.TotalsRecorded):
            continue  # the note that these totals replace goes with the next event
        for source, now in _touched(season, event):
            then = charged.get(source, _Charge(now.date, {}, now.price))
            charged[source] = now
            for member in sorted(then.dames.keys() | now.dames.keys()):
                old, new = then.dames.get(member, 0), now.dames.get(member, 0)
                if amount := new * now.price - old * then.price:
                    info = event.correction if isinstance(event, Corrected) else None
                    yield (
                        member,
                        StatementLine(
                            date=now.date,
                            kind="correction" if info else "charge",
                            description=localizer.say(_description(event, source, new - old)),
                            amount=amount,
                            reason=localizer.text(info.reason) if info else None,
                            recorded_at=record.recorded_at,
                            recorded_by=localizer.actor(record.actor),
                            event=record.position,
                            dames=new - old,
                            boompje=source.boompje,
                            line=None if source.noted else getattr(event, "line", None),
                            result=source.result,
                        ),
                    )


def _touched(season: Season, event: object) -> Iterator[tuple[_Source, _Charge]]:
    boompjes: list[Boompje] = []
    results: list[int] = []
    match event:
        case p.DealRecorded() if event.entry.contract != "dames" and not season.boompjes[event.boompje].noted_dames:
            return
        case ContenderForfeited() | ForfeitWithdrawn():  # they can end a tiebreak, and with it a note
            boompjes = [one for one in season.boompjes.values() if one.tiebreak]
        case c.SeatCorrected() | PlayersSwapped():
            boompjes = [season.boompjes[number] for number in event.boompjes]
        case p.SheetEvent() | c.SheetCorrected():
            boompjes = [season.boompjes[event.boompje]]
        case p.ResultImported() | c.ResultCorrected():
            results = [event.result]
        case c.RulesAmended():
            boompjes, results = list(season.boompjes.values()), list(season.results)
    price = season.rules.dame_cents
    for boompje in boompjes:
        on_sheet = {} if boompje.void else dict(zip(boompje.players, boompje.dames, strict=True))
        noted = {member: owed - on_sheet[member] for member, owed in boompje.dames_owed.items()}
        yield _Source(boompje.number, None, noted=True), _Charge(boompje.date, noted, price)
        yield _Source(boompje.number, None), _Charge(boompje.date, on_sheet, price)
    for result in map(season.results.__getitem__, results):
        yield (
            _Source(None, result.number),
            _Charge(result.date, {} if result.void else {result.member: result.dames}, price),
        )


def _description(event: object, source: _Source, dames: int) -> Message:
    where = say("boompje {boompje}", boompje=source.boompje) if source.boompje else say("an imported result")
    if source.noted:
        if dames < 0 and not isinstance(event, p.DamesNoted | Corrected):
            return say("The sheet of {boompje} replaces the kassier's note", boompje=where)
        where = say("{boompje}, noted ahead of the sheet", boompje=where)
    elif line := getattr(event, "line", None):
        where = say("{boompje}, line {line}", boompje=where, line=line)
    elif isinstance(event, p.TotalsRecorded | p.BoompjeFinished | c.TotalsReplaced):
        where = say("{boompje}, by the paper sheet", boompje=where)
    if isinstance(event, c.RulesAmended):
        return say("New price for the dames in {where}", where=where)
    if dames < 0:
        return say_count("{count} dame less in {where}", "{count} dames less in {where}", -dames, where=where)
    if isinstance(event, Corrected):
        return say_count("{count} dame more in {where}", "{count} dames more in {where}", dames, where=where)
    return say_count("{count} dame in {where}", "{count} dames in {where}", dames, where=where)
