"""Folding a season's events into its state."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, cast

from domain.core.facts import Event, Recorded, private_copy
from domain.season.state import Import, Intake, Season, SeasonEvent


class _Pending(NamedTuple):
    data: SeasonEvent
    position: int = 0
    last: int = 0
    hash: str = ""
    actor: str = ""
    recorded_at: datetime = datetime.min.replace(tzinfo=UTC)


def evolve(season: Season | None, records: Sequence[Recorded[SeasonEvent]]) -> Season:
    """Copies the season once, however many events follow."""
    season = records[0].data.opened_season() if season is None else private_copy(season)
    for _, written in groupby(records, attrgetter("last")):
        _note_import(season, command := list(written))
        for record in command:
            record.data.apply(season, record)
    return season


def with_pending(season: Season, events: Sequence[Event]) -> Season:
    """The season after events that are not stored yet, for a command that decides in several steps."""
    return evolve(season, [_Pending(cast(SeasonEvent, event)) for event in events])


def opened_by(events: Sequence[Event]) -> Season:
    """The same, for a season that these events begin."""
    return evolve(None, [_Pending(cast(SeasonEvent, event)) for event in events])


def replay(records: Sequence[Recorded[SeasonEvent]]) -> Iterator[tuple[Recorded[SeasonEvent], Season]]:
    """The season after each event. The same object is changed and given again, so keep only its immutable parts."""
    season = records[0].data.opened_season()
    for record in records:
        record.data.apply(season, record)
        yield record, season


def _note_import(season: Season, command: Sequence[Recorded[SeasonEvent]]) -> None:
    """`season` is as it was before the command. An import leaves no mark, so those of any version can be undone."""
    intake = Intake()
    for record in command:
        record.data.add_to(intake, season)
    events = len(command) - intake.bulletins
    if intake.results or (intake.boompjes and events > 1):
        filled = {one: season.boompjes[one].noted_dames for one in intake.boompjes if one in season.boompjes}
        may_be_typed = bool(filled) and events == 2
        season.imports[command[-1].position] = Import(
            command[0], tuple(intake.boompjes), filled, intake.drawn_out, tuple(intake.results), may_be_typed
        )
