from typing import Literal

from domain.facts import Event, TextRef

ClubRole = Literal["board", "kassier", "scorer", "reader"]
Language = Literal["nl", "en", "de", "fr"]


class ClubFounded(Event, frozen=True):
    club: str
    name: TextRef
    time_zone: str
    language: Language
    public: bool
    pass_key: TextRef  # signs table passes and calendar links


class ClubChanged(Event, frozen=True):
    name: TextRef
    time_zone: str
    language: Language
    public: bool


class MemberAdded(Event, frozen=True):
    member: int
    name: TextRef
    guest: bool


class MemberRenamed(Event, frozen=True):
    member: int
    name: TextRef


class MemberStatusChanged(Event, frozen=True):
    member: int
    guest: bool
    retired: bool


class MemberErased(Event, frozen=True):
    member: int


class RemarksErased(Event, frozen=True):
    texts: tuple[str, ...]


class TokenIssued(Event, frozen=True):
    token: str
    role: ClubRole
    label: TextRef | None
    secret_hash: str


class TokenRevoked(Event, frozen=True):
    token: str


class StreamOpened(Event, frozen=True):
    """The club started a season or a game, which has a stream of its own."""

    kind: str
    id: str
