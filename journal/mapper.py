"""Between events and stored rows: which topic holds which type, and how an old version becomes today's."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar, cast
from uuid import UUID

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from msgspec import Struct
from msgspec.structs import replace

from journal.errors import DamagedStream
from journal.records import NO_HASH, Envelope, Record, chain_hash

Stored = TypeVar("Stored", bound=Struct)
Working = TypeVar("Working", bound=Struct)


@dataclass(frozen=True)
class Version(Generic[Stored, Working]):
    """A topic whose frozen stored type is not the type that the rules work with.

    `downcast` may lose something or give None. It is used only where `upcast` then gives the same event back.
    """

    stored: type[Stored]
    working: type[Working]
    upcast: Callable[[Stored], Working]
    downcast: Callable[[Working], Stored | None]

    @classmethod
    def by_field_names(cls, stored: type[Stored], working: type[Working]) -> Self:
        """For a working type that has the stored fields, and at most some more with defaults."""

        def downcast(event: Working) -> Stored | None:
            try:
                return msgspec.convert(event, stored, from_attributes=True)
            except msgspec.ValidationError:
                return None

        return cls(stored, working, lambda event: msgspec.convert(event, working, from_attributes=True), downcast)


Topics = Mapping[str, type[Struct] | Version[Any, Any]]
"""By topic, the versions of one event oldest first. A plain type is stored as it is worked with."""


class TopicMapper(Mapper[UUID]):
    """Topics come from a table and not from class names, so that code can move freely."""

    def __init__(self, topics: Topics) -> None:
        super().__init__(JSONTranscoder())
        self.versions = {
            topic: one if isinstance(one, Version) else Version(one, one, _unchanged, _unchanged)
            for topic, one in topics.items()
        }
        self._topics = {topic: topic for topic in topics}  # so that all records of a topic share one string
        self._decoders: dict[str, msgspec.json.Decoder[Envelope[Any]]] = {
            topic: msgspec.json.Decoder(Envelope[version.stored])  # type: ignore[name-defined]
            for topic, version in self.versions.items()
        }
        self._topics_of: dict[type, list[str]] = defaultdict(list)
        for topic, version in self.versions.items():
            self._topics_of[version.working].append(topic)

    def seal(self, stream: UUID, previous: str, unsealed: Envelope[Struct]) -> StoredEvent:
        """A new event as a row, chained to the hash before it."""
        topic, written = self._oldest_that_holds(unsealed.data)
        state = msgspec.json.encode(replace(unsealed, hash=NO_HASH, data=written))
        digest = chain_hash(previous, stream, unsealed.position, topic, state)
        return StoredEvent(stream, unsealed.position, topic, state.replace(NO_HASH.encode(), digest.encode(), 1))

    def to_stored_event(self, domain_event: DomainEventProtocol[UUID]) -> StoredEvent:
        """A record names its own topic, so this works for one of any kind of stream."""
        record = cast("Record[Struct]", domain_event)
        envelope = Envelope(record.hash, record.position, record.last, record.recorded_at, record.actor, record.written)
        return StoredEvent(record.originator_id, record.position, record.topic, msgspec.json.encode(envelope))

    def to_domain_event(self, stored_event: StoredEvent) -> Record[Any]:
        """Refuses a topic or a field that it does not know: skipping either would misread a newer log."""
        position, topic = stored_event.originator_version, self._topics.get(stored_event.topic)
        if topic is None:
            raise DamagedStream(position, f"the topic {stored_event.topic!r} is unknown to this version")
        version = self.versions[topic]
        try:
            read = self._decoders[topic].decode(stored_event.state)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise DamagedStream(position, f"it cannot be read by this version: {error}") from error
        stream, event = cast(UUID, stored_event.originator_id), version.upcast(read.data)
        return Record(
            read.hash, read.position, read.last, read.recorded_at, read.actor, event, stream, topic, read.data
        )

    def _oldest_that_holds(self, event: Struct) -> tuple[str, Struct]:
        """A club that uses nothing new keeps a log that older versions can read."""
        for topic in self._topics_of[type(event)]:
            version = self.versions[topic]
            written = version.downcast(event)
            if written is event or (written is not None and version.upcast(written) == event):
                return topic, written
        raise TypeError(f"no topic can hold {event!r}")


def _unchanged(event: Stored) -> Stored:
    return event
