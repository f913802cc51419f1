"""The part of a season's log that it takes to replay a few of its boompjes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from domain.facts import Recorded
from domain.league.events import SeasonEvent
from domain.league.events.corrections import DisputeRaised, DisputeSettled, LineCorrected
from domain.league.events.days import PlayerSignedIn, PlayerSignedOut
from domain.league.events.money import MoneyEvent
from domain.league.events.play import SheetEvent
from domain.league.events.treasury import TreasuryEvent
from domain.league.season import Season

Log = Sequence[Recorded[SeasonEvent]]

_NO_PLAY = (MoneyEvent, TreasuryEvent, PlayerSignedIn, PlayerSignedOut, DisputeRaised, DisputeSettled)


class _LogByTable(NamedTuple):
    """Under None are the events that may concern any table."""

    last: Recorded[SeasonEvent]
    records: Mapping[int | None, Log]


def table_log(season: Season, log: Log, tables: Iterable[int]) -> Log:
    """In a replay of these events, only those boompjes, the results and the rules are whole."""
    by_table = _by_table(season, log)
    return sorted(chain(by_table[None], *(by_table.get(number, ()) for number in tables)), key=attrgetter("position"))


def _by_table(season: Season, log: Log) -> Mapping[int | None, Log]:
    """Goes on from the last time, if this log continues that one."""
    known = season.memo.log_by_table
    if not (isinstance(known, _LogByTable) and _holds(log, known.last)):
        known = _LogByTable(log[0], {None: log[:1]})
    added: dict[int | None, list[Recorded[SeasonEvent]]] = defaultdict(list)
    for record in log[known.last.position :]:
        if isinstance(event := record.data, SheetEvent | LineCorrected):
            added[event.boompje].append(record)
        elif not isinstance(event, _NO_PLAY):
            added[None].append(record)
    records = {**known.records, **{key: (*known.records.get(key, ()), *new) for key, new in added.items()}}
    season.memo.log_by_table = _LogByTable(log[-1], records)
    return records


def _holds(log: Log, record: Recorded[SeasonEvent]) -> bool:
    return record.position <= len(log) and log[record.position - 1] is record
