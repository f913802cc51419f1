from typing import Literal

from domain.facts import Event, MemberNumber, TextRef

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
    member: MemberNumber
    name: TextRef
    guest: bool


class MemberRenamed(Event, frozen=True):
    member: MemberNumber
    name: TextRef


class MemberStatusChanged(Event, frozen=True):
    member: MemberNumber
    guest: bool
    retired: bool


class MemberErased(Event, frozen=True):
    member: MemberNumber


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


ClubEvent = (
    ClubFounded
    | ClubChanged
    | MemberAdded
    | MemberRenamed
    | MemberStatusChanged
    | MemberErased
    | RemarksErased
    | TokenIssued
    | TokenRevoked
    | StreamOpened
)
