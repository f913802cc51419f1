"""Checks everything that is stored: the host, each club that it names, and each season and game that a club names."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from domain.club.hosting import Host
from domain.season.state import Season
from journal.backups.log_file import read_log
from journal.backups.salvage import Salvage
from journal.clock import DRIFT, MINUTE
from journal.errors import DamagedStream
from journal.integrity import Damage, check_chain, check_texts
from journal.records import Record
from journal.streams import Stream, StreamAddress, StreamKind
from service.core.runtime import Runtime
from service.games.verification import check_game
from service.season.verification import check_season, lost_name
from service.topics import CLUB_STREAM_KINDS
from service.topics.club import HOST_ADDRESS, club_address, stream_address
from service.topics.season import SEASON

S = TypeVar("S")

Findings = tuple[Sequence[tuple[int, str]], Sequence[str]]
"""The damage, as positions with causes, and notes on what is worth knowing but is no damage."""

RULE_CHECKS: dict[str, Callable[[Stream[Any]], Findings]] = {
    "seasons": check_season,
    "kratzen": check_game,
    "boston": check_game,
}


@dataclass
class StreamReport:
    stream: str
    events: int
    hash: str | None = None  # of the last event, if the stream is whole
    damage: Damage | None = None  # the first
    notes: Sequence[str] = field(default_factory=list)
    too_new: Damage | None = None  # the first event whose hash holds, but which only a later version can read


@dataclass
class Verdict:
    streams: list[StreamReport]
    unread_tables: dict[str, str]  # with the cause


def verify(runtime: Runtime) -> Verdict:
    """Reads one moment of the database, and no cache, so it can run beside the server."""
    with Salvage.of(runtime.journal.database) as read:
        streams = list(_Walk(read, set(read.streams()), runtime.clock).everything())
        deque(read.receipts(), maxlen=0)
        return Verdict(streams, read.unread_tables)


@dataclass
class _Walk:
    read: Salvage
    unnamed: set[UUID]
    clock: Callable[[], datetime]
    may_name_more: bool = False  # the host or a club holds what a later version wrote

    def everything(self) -> Iterator[StreamReport]:
        if not (self.unnamed or self.read.unread_tables):
            return
        report, host = self._stream(HOST_ADDRESS, lambda _: ())
        yield report
        for slug in (host or Host()).clubs:
            yield from self._club(slug)
        if report.damage or report.too_new:
            for slug in self._unnamed_clubs():
                yield from self._club(slug)
        for stream in sorted(self.unnamed):
            yield self._unnamed(stream)

    def _unnamed(self, stream: UUID) -> StreamReport:
        rows = self.read.events(stream)
        report = StreamReport(str(stream), len(rows))
        if not self.may_name_more:
            return replace(report, damage=Damage(1, "neither the host nor a club names this stream"))
        if damage := self.read.unread.get(stream) or next(check_chain(rows), None):
            return replace(report, damage=damage)
        return replace(report, too_new=Damage(1, "this version cannot tell whose stream it is"))

    def _unnamed_clubs(self) -> list[str]:
        """A club that a damaged host no longer names may well be whole. Its first event says which it is."""
        kind, slugs = club_address("").kind, []
        for stream in sorted(self.unnamed):
            with suppress(DamagedStream):
                if first := [kind.mapper.to_domain_event(row) for row in self.read.events(stream)[:1]]:
                    slugs += [club.id] if (club := _replay(kind, first, [])) else []
        return slugs

    def _club(self, slug: str) -> Iterator[StreamReport]:
        report, club = self._stream(club_address(slug), lambda club: club.erased_texts)
        yield report
        if club is None:
            return
        # A damaged club may have lost the record of an erasure, so a missing text proves nothing.
        whole = club if report.hash else None
        erased = whole.erased_texts if whole else None
        for opened in club.streams:
            if opened.kind not in CLUB_STREAM_KINDS:
                self.may_name_more = True
            else:
                address = stream_address(CLUB_STREAM_KINDS[opened.kind], slug, opened.id)
                report, state = self._stream(address, lambda _: erased)
                if whole and isinstance(state, Season) and report.hash and (lost := lost_name(state, whole)):
                    report = replace(report, hash=None, damage=Damage(*lost))
                yield report

    def _stream(
        self, address: StreamAddress[S], erased: Callable[[S], Container[str] | None]
    ) -> tuple[StreamReport, S | None]:
        """The verdict, and as much state as can be replayed, so that the walk can go on past damage."""
        self.unnamed.discard(address.id)
        rows, texts = self.read.events(address.id), self.read.texts(address.id)
        damage = [self.read.unread[address.id]] if address.id in self.read.unread else []
        damage += check_chain(rows) if rows else [Damage(1, "it is missing")]
        records, unreadable = _decode(address.kind, rows)
        report = StreamReport(address.name, len(rows))
        if unreadable and not damage:  # its hashes hold, so another version wrote it so
            self.may_name_more |= address.kind.name not in CLUB_STREAM_KINDS
            first = min(check_texts(rows, texts, None), default=None)
            return replace(report, damage=first, too_new=unreadable[0]), _replay(address.kind, records, [])
        damage += unreadable
        state = _replay(address.kind, records, damage)
        damage += check_texts(rows, texts, None if damage or state is None else erased(state))
        damage += check_address(address, state) if address != HOST_ADDRESS and state else []
        if not damage and address.kind.name in CLUB_STREAM_KINDS:
            stream = Stream(address, state, len(records), records, {text.id: text.body for _, text in texts})
            broken_rules, report.notes = _check_rules(stream)
            damage += map(Damage._make, broken_rules)
        if damage:
            return replace(report, damage=min(damage, key=lambda one: one.position)), state
        notes = [*report.notes, *_clock_notes(records, self.clock())]
        return replace(report, hash=records[-1].hash, notes=notes), state


def check_address(address: StreamAddress[Any], state: Any) -> list[Damage]:
    """A club finds its seasons by its own id, so one that is stored under another could reach a neighbour's."""
    fits = address.name.rpartition("/")[2] == state.id
    return [] if fits else [Damage(1, f"it calls itself {state.id!r}, but is stored as {address.name!r}")]


def verify_log(file: Path) -> tuple[StreamReport, Stream[Season] | None]:
    """The same checks on a season's downloaded log, which has no texts. Gives the season too, if it is whole."""
    rows = read_log(file)
    report, damage = StreamReport(str(file), len(rows)), list(check_chain(rows))
    records, unreadable = _decode(SEASON, [] if damage else rows)
    if unreadable:
        return replace(report, too_new=unreadable[0]), None
    state = None if damage else _replay(SEASON, records, damage)
    stream = Stream(StreamAddress(SEASON, report.stream), state, len(records), records)
    if not damage:
        broken_rules, report.notes = _check_rules(stream)
        damage += map(Damage._make, broken_rules)
    if damage:
        return replace(report, damage=min(damage)), None
    return replace(report, hash=stream.hash), stream


def _decode(kind: StreamKind[S], rows: Sequence[StoredEvent]) -> tuple[list[Record[Any]], list[Damage]]:
    """The events that can be read, and why the others cannot."""
    records, unreadable = [], []
    for row in rows:
        try:
            records.append(kind.mapper.to_domain_event(row))
        except DamagedStream as error:
            unreadable.append(Damage(error.position, error.cause))
    return records, unreadable


def _clock_notes(records: Sequence[Record[Any]], now: datetime) -> Iterator[str]:
    for before, after in pairwise(records):
        if after.recorded_at < before.recorded_at:
            yield (
                f"a clock was wrong: event {before.position} is dated {before.recorded_at:{MINUTE}}, "
                f"and event {after.position} {after.recorded_at:{MINUTE}}"
            )
    if (last := records[-1]).recorded_at > now + DRIFT:
        yield f"event {last.position} is dated {last.recorded_at:{MINUTE}}, but this clock says {now:{MINUTE}}"


def _check_rules(stream: Stream[Any]) -> Findings:
    check = RULE_CHECKS[stream.address.kind.name]
    try:
        return check(stream)
    except Exception as error:  # one stream must not keep the others from being checked
        return [(stream.position, f"the results up to here cannot be computed: {error!r}")], []


def _replay(kind: StreamKind[S], records: Sequence[Record[Any]], damage: list[Damage]) -> S | None:
    """The state up to the first event that cannot be folded, which is added to `damage`."""

    def fold(count: int) -> S | Exception | None:
        try:
            return kind.evolve(None, records[:count]) if count else None
        except Exception as error:  # an event that no command would write can break a fold in any way
            return error

    whole = fold(len(records))
    if not isinstance(whole, Exception):
        return whole
    good = bisect_left(range(len(records)), True, key=lambda index: isinstance(fold(index + 1), Exception))
    damage.append(Damage(records[good].position, f"it cannot be replayed: {fold(good + 1)!r}"))
    return kind.evolve(None, records[:good]) if good else None
