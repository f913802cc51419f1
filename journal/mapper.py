"""Between events and stored rows: which topic holds which type, and how an old version becomes today's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast
from uuid import UUID

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from msgspec import Struct
from msgspec.structs import replace

from journal.errors import DamagedStream
from journal.records import NO_HASH, Envelope, Record, chain_hash

Fields = dict[str, Any]
"""An event as plain JSON values."""


@dataclass(frozen=True)
class Version:
    """A topic's frozen stored type, and the type that the rules work with.

    Fields pass between them by name, and one that was not stored takes its default. `reshape` upcasts the rest.
    """

    stored: type[Struct]
    working: type[Struct]
    reshape: Callable[[Fields], Fields] = dict

    def upcast(self, event: Struct) -> Struct:
        if self.stored is self.working:
            return event
        return msgspec.convert(self.reshape(fields_of(event)), self.working, dec_hook=lambda kind, text: kind(text))

    def to_stored(self, event: Struct) -> Struct:
        """For an event's newest topic. It fails if the working type has outgrown that."""
        return event if self.stored is self.working else msgspec.convert(fields_of(event), self.stored)


def fields_of(event: Struct) -> Fields:
    """A fraction, which JSON lacks, becomes text such as "26/5"."""
    return cast(Fields, msgspec.to_builtins(event, enc_hook=str))


Topics = Mapping[str, type[Struct] | Version]
"""By topic, the versions of one event oldest first. A plain type is stored as it is worked with."""


class TopicMapper(Mapper[UUID]):
    """Topics come from a table and not from class names, so that code can move freely."""

    def __init__(self, topics: Topics) -> None:
        super().__init__(JSONTranscoder())
        self.versions = {topic: one if isinstance(one, Version) else Version(one, one) for topic, one in topics.items()}
        self._topics = {topic: topic for topic in topics}  # so that all records of a topic share one string
        self._decoders: dict[str, msgspec.json.Decoder[Envelope[Any]]] = {
            topic: msgspec.json.Decoder(Envelope[version.stored])  # type: ignore[name-defined]
            for topic, version in self.versions.items()
        }
        self.newest = {version.working: topic for topic, version in self.versions.items()}

    def seal(self, stream: UUID, previous: str, unsealed: Envelope[Struct]) -> StoredEvent:
        """A new event as a row of its newest topic, chained to the hash before it."""
        topic = self.newest[type(unsealed.data)]
        written = self.versions[topic].to_stored(unsealed.data)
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
