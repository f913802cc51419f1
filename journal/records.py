"""An event in its envelope, the hash that chains it to the one before, and the erasable texts beside it."""

import secrets
from datetime import datetime
from hashlib import sha256
from typing import Generic, NamedTuple, Self, TypeVar
from uuid import UUID

from msgspec import Struct

E = TypeVar("E", covariant=True)

NO_HASH = "0" * 64


class Envelope(Struct, Generic[E], frozen=True, gc=False, forbid_unknown_fields=True):
    """The stored bytes of an event, field for field."""

    hash: str
    position: int
    last: int  # the last position that its command wrote
    recorded_at: datetime
    actor: str
    data: E


class Record(Envelope[E], frozen=True):
    """An event in memory. `data` is its working type, and `written` the same event in its topic's stored type."""

    originator_id: UUID
    topic: str
    written: Struct

    @property
    def originator_version(self) -> int:
        """The position, by the name that eventsourcing has for it."""
        return self.position


class Head(NamedTuple):
    """The last event of a stream. The position alone is not enough: a database that went back in time fills it anew."""

    position: int = 0
    hash: str = NO_HASH


def hash_member(digest: str) -> bytes:
    """How every stored event begins."""
    return f'{{"hash":"{digest}",'.encode()


_HASH_MEMBER_SIZE = len(hash_member(NO_HASH))


def chain_hash(previous: str, stream: UUID | str, position: int, topic: str, state: bytes) -> str:
    """Hash the stored bytes themselves: a later version might not encode the event to the same ones."""
    heading = f"{previous}\n{stream}\n{position}\n{topic}\n".encode()
    return sha256(heading + state[_HASH_MEMBER_SIZE:]).hexdigest()


class Text(NamedTuple):
    id: str
    salt: str
    body: str

    @classmethod
    def new(cls, body: str) -> Self:
        return cls(secrets.token_hex(12), secrets.token_hex(16), body)

    @property
    def digest(self) -> str:
        """What the event holds. Once the salt is erased, no guess can be checked against it."""
        return sha256(f"{self.salt}\n{self.body}".encode()).hexdigest()
