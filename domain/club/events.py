from typing import Literal

from domain.facts import Event, MemberNumber, TextRef

ClubRole = Literal["board", "kassier", "scorer", "reader", "member"]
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


class MergeChange(Event, frozen=True):
    """`merge` counts the club's merges. The seasons and games that follow one name it by that number."""

    merge: int
    member: MemberNumber
    into: MemberNumber
    reason: TextRef


class MembersMerged(MergeChange, frozen=True):
    """They are one person, who goes on as `into`."""


class MergeUndone(MergeChange, frozen=True): ...


class RemarksErased(Event, frozen=True):
    texts: tuple[str, ...]


class TokenIssued(Event, frozen=True):
    token: str
    role: ClubRole
    label: TextRef | None
    secret_hash: str
    member: MemberNumber | None = None  # whose card it is


class TokenRevoked(Event, frozen=True):
    token: str


class StreamOpened(Event, frozen=True):
    """The club started a season or a game, which has a stream of its own."""

    kind: str
    id: str


class SeasonChosen(Event, frozen=True):
    """The board makes it the club's current season. None leaves that to the date again."""

    season: str | None


class SeasonPutAway(Event, frozen=True):
    """It was made by mistake. Its log stays."""

    season: str


class SeasonBroughtBack(Event, frozen=True):
    season: str


class BankAccountChanged(Event, frozen=True):
    iban: TextRef | None
    holder: TextRef | None


class ColumnChosen(Event, frozen=True):
    """What a heading means in this club's files of one kind. A later choice for the same heading replaces it."""

    file: str
    heading: TextRef
    meaning: str


class SpellingChosen(Event, frozen=True):
    """Another way in which this club's files write a member's name."""

    member: MemberNumber
    spelling: TextRef


class PastChampionAdded(Event, frozen=True):
    """The champion of a season that was not kept here. They need not be a member."""

    entry: int
    start_year: int
    name: TextRef


class PastChampionRemoved(Event, frozen=True):
    """Their name is erased with it."""

    entry: int


ClubEvent = (
    ClubFounded
    | ClubChanged
    | MemberAdded
    | MemberRenamed
    | MemberStatusChanged
    | MemberErased
    | MembersMerged
    | MergeUndone
    | RemarksErased
    | TokenIssued
    | TokenRevoked
    | StreamOpened
    | SeasonChosen
    | SeasonPutAway
    | SeasonBroughtBack
    | BankAccountChanged
    | ColumnChosen
    | SpellingChosen
    | PastChampionAdded
    | PastChampionRemoved
)
