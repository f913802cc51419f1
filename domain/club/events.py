from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from domain.club import parts
from domain.club.state import BankAccount, Club, ClubEvent, ClubRole, Language, Member, Merged, Token
from domain.club.time_zones import usable_time_zone
from domain.core.facts import MemberNumber, Part, Recorded, TextRef
from domain.core.merges import merged, unmerged
from domain.core.messages import Message, Who, say


class ClubFounded(ClubEvent, frozen=True):
    club: str
    name: TextRef
    time_zone: str
    language: Language
    public: bool
    pass_key: TextRef  # signs table passes and calendar links

    def begin(self) -> Club:
        return Club(self.club, self.name, usable_time_zone(self.time_zone), self.language, self.public, self.pass_key)

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        """The club was made of it."""

    def changes(self, club: Club) -> Iterable[Part]:
        return []

    def in_words(self) -> Message:
        return say("The club's settings are saved.")


class ClubChanged(ClubEvent, frozen=True):
    name: TextRef
    time_zone: str
    language: Language
    public: bool

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.name, club.language, club.public = self.name, self.language, self.public
        club.time_zone = usable_time_zone(self.time_zone)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SETTINGS]

    def in_words(self) -> Message:
        return say("The club's settings are saved.")


class MemberAdded(ClubEvent, frozen=True):
    member: MemberNumber
    name: TextRef
    guest: bool

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.members[self.member] = Member(self.member, (self.name,), self.guest)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.MEMBER_LIST, parts.member(self.member)]

    def in_words(self) -> Message:
        return say("{member} is added.", member=Who(self.member))


class MemberRenamed(ClubEvent, frozen=True):
    member: MemberNumber
    name: TextRef

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(one, names=(*one.names, self.name))

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.MEMBER_LIST, parts.member(self.member)]

    def in_words(self) -> Message:
        return say("Member {number} gets another name.", number=self.member)


class MemberStatusChanged(ClubEvent, frozen=True):
    member: MemberNumber
    guest: bool
    retired: bool

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.members[self.member] = replace(club.members[self.member], guest=self.guest, retired=self.retired)
        if self.retired:
            club.end_cards(self.member)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.member(self.member)]

    def in_words(self) -> Message:
        if self.retired:
            return say("{member} leaves the club.", member=Who(self.member))
        if self.guest:
            return say("{member} is now a guest.", member=Who(self.member))
        return say("{member} is now a member.", member=Who(self.member))


class MemberErased(ClubEvent, frozen=True):
    member: MemberNumber

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(one, retired=True, erased=True)
        club.erased_texts |= set(one.texts)
        club.end_cards(self.member)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.MEMBER_LIST, parts.member(self.member)]

    def in_words(self) -> Message:
        return say("The name of member {number} is erased.", number=self.member)


class MergeChange(ClubEvent, frozen=True):
    """`merge` counts the club's merges. The seasons and games that follow one name it by that number."""

    merge: int
    member: MemberNumber
    into: MemberNumber
    reason: TextRef

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.MEMBER_LIST, parts.member(self.member), parts.member(self.into)]


class MembersMerged(MergeChange, frozen=True):
    """They are one person, who goes on as `into`."""

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(one, retired=True, merged=Merged(self.merge, self.into, one.retired))
        club.merges_made = self.merge
        club.end_cards(self.member)

    def in_words(self) -> Message:
        return merged(self.member, self.into)


class MergeUndone(MergeChange, frozen=True):
    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(
            one,
            retired=one.erased or bool(one.merged and one.merged.was_retired),
            merged=None,
            was_merged_into=(*one.was_merged_into, one.merged.into) if one.merged else one.was_merged_into,
        )

    def in_words(self) -> Message:
        return unmerged(self.member, self.into)


class RemarksErased(ClubEvent, frozen=True):
    texts: tuple[str, ...]

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.erased_texts |= set(self.texts)

    def changes(self, club: Club) -> Iterable[Part]:
        return []

    def in_words(self) -> Message:
        return say("A remark is erased.")


class TokenIssued(ClubEvent, frozen=True):
    token: str
    role: ClubRole
    label: TextRef | None
    secret_hash: str
    member: MemberNumber | None = None  # whose card it is

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.tokens[self.token] = Token(
            self.token, self.role, self.label, self.secret_hash, record.recorded_at, self.member
        )

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.TOKENS] if self.member is None else [parts.TOKENS, parts.member(self.member)]

    def in_words(self) -> Message:
        return say("A token is issued.")


class TokenRevoked(ClubEvent, frozen=True):
    token: str

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.tokens[self.token] = replace(club.tokens[self.token], revoked=True)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.TOKENS]

    def in_words(self) -> Message:
        return say("A token is revoked.")


class StreamOpened(ClubEvent, frozen=True):
    """The club started a season or a game, which has a stream of its own."""

    kind: str
    id: str

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.streams = (*club.streams, self)

    def changes(self, club: Club) -> Iterable[Part]:
        return []

    def in_words(self) -> Message:
        return say("“{name}” is started.", name=self.id)


class SeasonChosen(ClubEvent, frozen=True):
    """The board makes it the club's current season. None leaves that to the date again."""

    season: str | None

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.chosen_season = self.season

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SEASONS]

    def in_words(self) -> Message:
        if self.season is None:
            return say("The current season now follows the date.")
        return say("{season} is now the current season.", season=self.season)


class SeasonPutAway(ClubEvent, frozen=True):
    """It was made by mistake. Its log stays."""

    season: str

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.seasons_put_away |= {self.season}

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SEASONS]

    def in_words(self) -> Message:
        return say("Season {season} is put away.", season=self.season)


class SeasonBroughtBack(ClubEvent, frozen=True):
    season: str

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.seasons_put_away -= {self.season}

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SEASONS]

    def in_words(self) -> Message:
        return say("Season {season} is brought back.", season=self.season)


class BankAccountChanged(ClubEvent, frozen=True):
    iban: TextRef | None
    holder: TextRef | None

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.bank_account = BankAccount(self.iban, self.holder)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.BANK_ACCOUNT]

    def in_words(self) -> Message:
        return say("The club's bank account is changed.")


class ColumnChosen(ClubEvent, frozen=True):
    """What a heading means in this club's files of one kind. A later choice for the same heading replaces it."""

    file: str
    heading: TextRef
    meaning: str

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.columns = (*club.columns, self)

    def changes(self, club: Club) -> Iterable[Part]:
        return []

    def in_words(self) -> Message:
        return say("A choice for reading files is remembered.")


class SpellingChosen(ClubEvent, frozen=True):
    """Another way in which this club's files write a member's name."""

    member: MemberNumber
    spelling: TextRef

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(one, spellings=(*one.spellings, self.spelling))

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.member(self.member)]

    def in_words(self) -> Message:
        return say("A choice for reading files is remembered.")


class PastChampionAdded(ClubEvent, frozen=True):
    """The champion of a season that was not kept here. They need not be a member."""

    entry: int
    start_year: int
    name: TextRef

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.past_champions[self.entry], club.past_champions_added = self, self.entry

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.PAST_CHAMPIONS]

    def in_words(self) -> Message:
        return say("A champion of {season} is added to the honours.", season=season_name(self.start_year))


class PastChampionRemoved(ClubEvent, frozen=True):
    """Their name is erased with it."""

    entry: int

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.erased_texts |= {club.past_champions.pop(self.entry).name.text_id}

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.PAST_CHAMPIONS]

    def in_words(self) -> Message:
        return say("A past champion is taken off the honours.")


def season_name(start_year: int) -> str:
    return f"{start_year}-{start_year + 1}"
