"""The bytes of a stored event, and the hash that chains it to the one before."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache
from hashlib import sha256
from typing import Any, Generic, TypeVar
from uuid import UUID

import msgspec
from eventsourcing.persistence import StoredEvent

from journal.errors import DamagedStream

E = TypeVar("E")

NO_HASH = "0" * 64


class Record(msgspec.Struct, Generic[E], frozen=True, gc=False):
    """An event in its envelope, field for field as it is stored."""

    hash: str
    position: int
    last: int  # the last position that its command wrote
    recorded_at: datetime
    actor: str
    data: E


def hash_member(digest: str) -> bytes:
    """How every stored event begins."""
    return f'{{"hash":"{digest}",'.encode()


_HASH_MEMBER_SIZE = len(hash_member(NO_HASH))


def chain_hash(previous: str, stream: UUID | str, position: int, topic: str, state: bytes) -> str:
    """Hash the stored bytes themselves: encoding an event again might not give them back."""
    heading = f"{previous}\n{stream}\n{position}\n{topic}\n".encode()
    return sha256(heading + state[_HASH_MEMBER_SIZE:]).hexdigest()


@cache
def _decoder(event_type: type) -> msgspec.json.Decoder[Record[Any]]:
    return msgspec.json.Decoder(Record[event_type])  # type: ignore[valid-type]


class Topics:
    """Maps events to rows and back through an explicit table, so that code can move freely."""

    def __init__(self, table: Mapping[str, type]) -> None:
        self.table = table
        self._topics = {event_type: topic for topic, event_type in table.items()}

    def of(self, event: object) -> str:
        return self._topics[type(event)]

    def seal(self, stream: UUID, previous: str, unsealed: Record[Any]) -> StoredEvent:
        topic = self.of(unsealed.data)
        state = msgspec.json.encode(unsealed)
        digest = chain_hash(previous, stream, unsealed.position, topic, state)
        return StoredEvent(stream, unsealed.position, topic, state.replace(NO_HASH.encode(), digest.encode(), 1))

    def open(self, row: StoredEvent) -> Record[Any]:
        event_type = self.table.get(row.topic)
        if event_type is None:
            raise DamagedStream(row.originator_version, f"the topic {row.topic!r} is unknown to this version")
        try:
            return _decoder(event_type).decode(row.state)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise DamagedStream(row.originator_version, f"it cannot be read: {error}") from error
