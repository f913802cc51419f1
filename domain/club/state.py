from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.club.naming import MemberNames
from domain.core.facts import Recorded, StreamEvent, TextRef, private_copy
from domain.core.messages import Who
from domain.core.refusals import Conflict

if TYPE_CHECKING:
    from domain.club.honours import PastChampionAdded
    from domain.club.seasons import SeasonNamed
    from domain.club.settings import StreamOpened
    from domain.games.running_balance import BalancePaid
    from domain.imports.choices import ColumnChosen


Language = Literal["nl", "en", "de", "fr"]
CardGame = Literal["wiezen", "kleurenwiezen", "rikken", "kratzen", "boston"]
ClubRole = Literal["board", "kassier", "scorer", "reader", "member"]
Role = Literal["host", "board", "kassier", "scorer", "reader", "member", "table", "calendar", "public"]


class Merged(Struct, frozen=True):
    merge: int
    into: int
    was_retired: bool


class Member(Struct, frozen=True):
    number: int
    names: tuple[TextRef, ...]  # every name they have had, since erasing must reach them all
    guest: bool
    retired: bool = False
    erased: bool = False
    spellings: tuple[TextRef, ...] = ()  # by which imports know them too
    merged: Merged | None = None  # it counts as retired for as long as it is
    was_merged_into: tuple[int, ...] = ()  # by merges that were undone

    @property
    def texts(self) -> list[str]:
        return [one.text_id for one in (*self.names, *self.spellings)]

    def check_not_merged(self, field: str | None = None) -> None:
        if self.merged:
            raise Conflict(
                "member_merged",
                "Number {number} was merged into {member}, number {into}.",
                field=field,
                number=self.number,
                member=Who(self.merged.into),
                into=self.merged.into,
            )


def remaining(members: Mapping[int, Member], number: int) -> int:
    """The number that this one goes by after all merges."""
    while merged := members[number].merged:
        number = merged.into
    return number


class Token(Struct, frozen=True):
    id: str
    role: ClubRole
    label: TextRef | None
    secret_hash: str
    issued_at: datetime
    member: int | None = None
    revoked: bool = False


class BankAccount(Struct, frozen=True):
    iban: TextRef | None = None
    holder: TextRef | None = None


class Delivery(Struct, frozen=True):
    at: datetime
    sent: bool  # or else only claimed


class Club(Struct, dict=True):
    id: str
    name: TextRef
    time_zone: str
    language: Language
    public: bool
    pass_key: TextRef
    members: dict[int, Member] = {}
    tokens: dict[str, Token] = {}
    streams: tuple["StreamOpened", ...] = ()
    erased_texts: frozenset[str] = frozenset()
    plays: tuple[CardGame, ...] = ()  # as the board said it
    chosen_season: str | None = None
    seasons_put_away: frozenset[str] = frozenset()
    season_names: dict[str, "SeasonNamed"] = {}
    bank_account: BankAccount = BankAccount()
    columns: tuple["ColumnChosen", ...] = ()
    past_champions: dict[int, "PastChampionAdded"] = {}
    past_champions_added: int = 0  # so that the number of one who was removed is not used again
    merges_made: int = 0
    emails: dict[int, TextRef | None] = {}  # None where it was taken away, so that no import brings it back
    balance_payments: dict[tuple[str, int], "BalancePaid"] = {}  # by kind of game and number
    balance_payments_withdrawn: frozenset[tuple[str, int]] = frozenset()
    deliveries: dict[Hashable, Delivery] = {}
    closed_because: TextRef | None = None
    deleted: bool = False

    def member_names(self, read: Callable[[TextRef], str | None]) -> MemberNames:
        """Worked out once for this state. A copy, which a fold goes on with, does not take them along."""
        kept: dict[str, MemberNames] = vars(self)
        if "names" not in kept:
            names = {one.number: name for one in self.members.values() if (name := read(one.names[-1]))}
            kept["names"] = MemberNames(names, {one.number for one in self.members.values() if one.merged})
        return kept["names"]

    def cards_of(self, member: int) -> list[Token]:
        """Those that still work: one at most."""
        return [token for token in self.tokens.values() if token.member == member and not token.revoked]

    def end_cards(self, member: int) -> None:
        for card in self.cards_of(member):
            self.tokens[card.id] = replace(card, revoked=True)

    def set_email(self, member: int, email: TextRef | None) -> None:
        if before := self.emails.get(member):
            self.erased_texts |= {before.text_id}
        self.emails[member] = email

    def stream_ids(self, kind: str) -> list[str]:
        return [opened.id for opened in self.streams if opened.kind == kind]


class ClubEvent(StreamEvent[Club], frozen=True):
    def begin(self) -> Club:
        raise TypeError(f"a club cannot begin with {type(self).__name__}")


def evolve(club: Club | None, records: Sequence[Recorded[ClubEvent]]) -> Club:
    club = records[0].data.begin() if club is None else private_copy(club)
    for record in records:
        record.data.apply(club, record)
    return club
