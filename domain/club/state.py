from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from domain.club import events as e
from domain.club.naming import MemberNames
from domain.club.time_zones import usable_time_zone
from domain.facts import Recorded, TextRef, first_event, private_copy
from domain.messages import Who
from domain.refusals import Conflict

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
    role: e.ClubRole
    label: TextRef | None
    secret_hash: str
    issued_at: datetime
    member: int | None = None
    revoked: bool = False


class Club(Struct, dict=True):
    id: str
    name: TextRef
    time_zone: str
    language: e.Language
    public: bool
    pass_key: TextRef
    members: dict[int, Member] = {}
    tokens: dict[str, Token] = {}
    streams: tuple[e.StreamOpened, ...] = ()
    erased_texts: frozenset[str] = frozenset()
    chosen_season: str | None = None
    seasons_put_away: frozenset[str] = frozenset()
    bank_account: e.BankAccountChanged = e.BankAccountChanged(None, None)
    columns: tuple[e.ColumnChosen, ...] = ()
    past_champions: dict[int, e.PastChampionAdded] = {}
    past_champions_added: int = 0  # so that the number of one who was removed is not used again
    merges_made: int = 0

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

    def stream_ids(self, kind: str) -> list[str]:
        return [opened.id for opened in self.streams if opened.kind == kind]


def evolve(club: Club | None, records: Sequence[Recorded[e.ClubEvent]]) -> Club:
    if club is None:
        first = first_event(records, e.ClubFounded)
        club = Club(
            first.club, first.name, usable_time_zone(first.time_zone), first.language, first.public, first.pass_key
        )
    else:
        club = private_copy(club)
    for record in records:
        _apply(club, record)
    return club


def _apply(club: Club, record: Recorded[e.ClubEvent]) -> None:
    members, tokens = club.members, club.tokens
    match event := record.data:
        case e.ClubChanged(name, time_zone, language, public):
            club.name, club.language, club.public = name, language, public
            club.time_zone = usable_time_zone(time_zone)
        case e.MemberAdded(number, name, guest):
            members[number] = Member(number, (name,), guest)
        case e.MemberRenamed(number, name):
            members[number] = replace(members[number], names=(*members[number].names, name))
        case e.MemberStatusChanged(number, guest, retired):
            members[number] = replace(members[number], guest=guest, retired=retired)
            if retired:
                _end_cards(club, number)
        case e.MemberErased(number):
            members[number] = replace(members[number], retired=True, erased=True)
            club.erased_texts |= set(members[number].texts)
            _end_cards(club, number)
        case e.MembersMerged(merge, number, into):
            merged = Merged(merge, into, members[number].retired)
            members[number], club.merges_made = replace(members[number], retired=True, merged=merged), merge
            _end_cards(club, number)
        case e.MergeUndone(_, number):
            one = members[number]
            members[number] = replace(
                one,
                retired=one.erased or bool(one.merged and one.merged.was_retired),
                merged=None,
                was_merged_into=(*one.was_merged_into, one.merged.into) if one.merged else one.was_merged_into,
            )
        case e.RemarksErased(texts):
            club.erased_texts |= set(texts)
        case e.TokenIssued(token, role, label, secret_hash, member):
            tokens[token] = Token(token, role, label, secret_hash, record.recorded_at, member)
        case e.TokenRevoked(token):
            tokens[token] = replace(tokens[token], revoked=True)
        case e.StreamOpened() as opened:
            club.streams = (*club.streams, opened)
        case e.SeasonChosen(season):
            club.chosen_season = season
        case e.SeasonPutAway(season):
            club.seasons_put_away |= {season}
        case e.SeasonBroughtBack(season):
            club.seasons_put_away -= {season}
        case e.BankAccountChanged():
            club.bank_account = event
        case e.ColumnChosen():
            club.columns = (*club.columns, event)
        case e.SpellingChosen(number, spelling):
            members[number] = replace(members[number], spellings=(*members[number].spellings, spelling))
        case e.PastChampionAdded(entry):
            club.past_champions[entry], club.past_champions_added = event, entry
        case e.PastChampionRemoved(entry):
            club.erased_texts |= {club.past_champions.pop(entry).name.text_id}
        case e.ClubFounded():
            pass  # the club was made of it
        case _:
            assert_never(event)


def _end_cards(club: Club, member: int) -> None:
    for card in club.cards_of(member):
        club.tokens[card.id] = replace(card, revoked=True)
