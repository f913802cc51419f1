"""How each event changes a season. Nothing here refuses: what is in the log has happened."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, assert_never, cast

from msgspec.structs import replace

from domain.corrections import Corrected
from domain.facts import Event, Recorded, first_event, private_copy
from domain.league.events import SeasonEvent
from domain.league.events.corrections import DisputeRaised, DisputeSettled
from domain.league.events.days import AnyDayEvent, DayEvent, SeasonOpened
from domain.league.events.money import AnyMoneyEvent, MoneyEvent
from domain.league.events.play import ResultImported, SheetEvent
from domain.league.events.title import TitleEvent
from domain.league.events.treasury import AnyTreasuryEvent, TreasuryEvent
from domain.league.evolve.corrections import apply_correction
from domain.league.evolve.days import apply_to_days, opened_season
from domain.league.evolve.imports import note_import
from domain.league.evolve.sheets import played_on
from domain.league.evolve.title import apply_to_title
from domain.league.evolve.treasury import treasury_after
from domain.league.points import simplest
from domain.league.season import Dispute, Result, Season


class _Pending(NamedTuple):
    data: SeasonEvent
    position: int = 0
    last: int = 0
    hash: str = ""
    actor: str = ""
    recorded_at: datetime = datetime.min.replace(tzinfo=UTC)


def evolve(season: Season | None, records: Sequence[Recorded[SeasonEvent]]) -> Season:
    """Copies the season once, however many events follow."""
    season = opened_season(first_event(records, SeasonOpened)) if season is None else private_copy(season)
    for _, written in groupby(records, attrgetter("last")):
        note_import(season, command := list(written))
        for record in command:
            _apply(season, record)
    return season


def with_pending(season: Season, events: Sequence[Event]) -> Season:
    """The season after events that are not stored yet, for a command that decides in several steps."""
    return evolve(season, [_Pending(cast(SeasonEvent, event)) for event in events])


def replay(records: Sequence[Recorded[SeasonEvent]]) -> Iterator[tuple[Recorded[SeasonEvent], Season]]:
    """The season after each event. The same object is changed and given again, so keep only its immutable parts."""
    season = opened_season(first_event(records, SeasonOpened))
    for record in records:
        _apply(season, record)
        yield record, season


def _apply(season: Season, record: Recorded[SeasonEvent]) -> None:
    match event := record.data:
        case SheetEvent():
            season.boompjes[event.boompje] = played_on(season.boompjes[event.boompje], event, record.position)
        case DayEvent():
            apply_to_days(season, cast("Recorded[AnyDayEvent]", record))
        case MoneyEvent():
            season.entries[event.entry] = cast("Recorded[AnyMoneyEvent]", record)
        case TreasuryEvent():
            season.treasury = treasury_after(season.treasury, cast("Recorded[AnyTreasuryEvent]", record))
        case ResultImported(number, day, round, member, points, dames):
            season.results[number] = Result(number, day, round, member, simplest(points), dames)
        case TitleEvent():
            apply_to_title(season, event, record.position)
        case Corrected():
            apply_correction(season, event, record.position)
        case DisputeRaised():
            season.disputes[event.dispute] = Dispute(cast("Recorded[DisputeRaised]", record))
        case DisputeSettled():
            settled = cast("Recorded[DisputeSettled]", record)
            season.disputes[event.dispute] = replace(season.disputes[event.dispute], settled=settled)
        case SeasonOpened():
            pass  # the season was made of it
        case _:
            assert_never(event)
