"""A stream at one position: its events, and the state they fold to."""

from collections import ChainMap
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, Generic, Self, TypeVar
from uuid import NAMESPACE_URL, UUID, uuid5

from eventsourcing.persistence import StoredEvent
from msgspec import Struct

from journal import clock
from journal.mapper import TopicMapper
from journal.records import NO_HASH, Envelope, Head, Record, Text

S = TypeVar("S")


@dataclass(frozen=True)
class StreamKind(Generic[S]):
    """A kind of stream. `evolve` gives a new state and leaves the one it was given alone."""

    name: str
    mapper: TopicMapper
    evolve: Callable[[S | None, Sequence[Record[Any]]], S]


@dataclass(frozen=True)
class StreamAddress(Generic[S]):
    kind: StreamKind[S]
    name: str

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def id(self) -> UUID:
        return _stream_id(self.name)


@lru_cache(maxsize=4096)
def _stream_id(name: str) -> UUID:
    return uuid5(NAMESPACE_URL, f"boompje:{name}")


@dataclass(frozen=True, slots=True)
class Stream(Generic[S]):
    """A snapshot of a stream, which never changes for its reader.

    Snapshots of one stream share `log` and `texts`, so that a new event does not copy them. Both only grow, with
    committed rows, and each snapshot reads no further than its own `stored`.
    """

    address: StreamAddress[S]
    folded: S | None = None
    stored: int = 0
    log: list[Record[Any]] = field(default_factory=list)
    texts: MutableMapping[str, str] = field(default_factory=dict)
    unsaved: tuple[Record[Any], ...] = ()

    @property
    def position(self) -> int:
        return self.stored + len(self.unsaved)

    @property
    def state(self) -> S:
        if self.folded is None:
            raise LookupError(f"{self.address.name} has no events")
        return self.folded

    @property
    def hash(self) -> str:
        return self.record(self.position).hash if self.position else NO_HASH

    @property
    def head(self) -> Head:
        return Head(self.position, self.hash)

    def holds(self, head: Head) -> bool:
        """Whether this snapshot is at that head, or came through it."""
        return not head.position or (head.position <= self.position and self.record(head.position).hash == head.hash)

    def record(self, position: int) -> Record[Any]:
        return self.log[position - 1] if position <= self.stored else self.unsaved[position - self.stored - 1]

    def records(self, after: int = 0) -> list[Record[Any]]:
        return [*self.log[after : self.stored], *self.unsaved[max(0, after - self.stored) :]]

    def position_at(self, moment: datetime, now: datetime) -> int:
        return clock.count_until([record.recorded_at for record in self.log[: self.stored]], moment, now)

    def as_of(self, position: int) -> Self:
        """The stream as it was after the whole command that wrote this position."""
        end = self.record(position).last if position else 0
        if end == self.position:
            return self
        state = self.address.kind.evolve(None, self.log[:end]) if end else None
        return replace(self, folded=state, stored=end, unsaved=())

    def around(self, first: int, last: int) -> tuple[Self, Self]:
        """The stream before and after the command that wrote these positions, for the price of one replay."""
        before = self.as_of(first - 1)
        if last < first:
            return before, before
        return before, replace(
            before, folded=self.address.kind.evolve(before.folded, self.log[first - 1 : last]), stored=last
        )

    def draft(self, events: Sequence[Struct], actor: str, now: datetime, texts: Mapping[str, Text]) -> "Draft[S]":
        """Number, seal and fold new events without storing them."""
        kind, previous, last = self.address.kind, self.hash, self.position + len(events)
        if self.position:
            now = clock.stamp(now, self.record(self.position).recorded_at)
        rows, records = [], []
        for position, event in enumerate(events, self.position + 1):
            rows.append(
                kind.mapper.seal(self.address.id, previous, Envelope(NO_HASH, position, last, now, actor, event))
            )
            # Fold the event as decoded from its bytes, so that the live state is the same as after a replay.
            records.append(kind.mapper.to_domain_event(rows[-1]))
            previous = records[-1].hash
        # Several events of one command may name the same text. It is stored once, with the first of them.
        named_at = {text_id: row.originator_version for row in reversed(rows) for text_id in _text_ids(row)}
        used = [(named_at[text_id], text) for text_id, text in texts.items() if text_id in named_at]
        after = replace(
            self,
            folded=kind.evolve(self.folded, records) if records else self.folded,
            texts=ChainMap({text.id: text.body for _, text in used}, self.texts),
            unsaved=(*self.unsaved, *records),
        )
        return Draft(self, after, used)


@dataclass(frozen=True, slots=True)
class Draft(Generic[S]):
    """A stream before and after events that are sealed and folded, but not stored yet."""

    before: Stream[S]
    after: Stream[S]
    texts: list[tuple[int, Text]]


def _text_ids(row: StoredEvent) -> list[str]:
    return [part[: part.index(b'"')].decode() for part in row.state.split(b'{"text_id":"')[1:]]
