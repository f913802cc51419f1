from collections.abc import Sequence
from datetime import datetime
from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from domain.club import events as e
from domain.club.time_zones import usable_time_zone
from domain.facts import Recorded, TextRef, first_event, private_copy

Role = Literal["host", "board", "kassier", "scorer", "reader", "member", "table", "calendar", "public"]


class Member(Struct, frozen=True):
    number: int
    names: tuple[TextRef, ...]  # every name they have had, since erasing must reach them all
    guest: bool
    retired: bool = False
    erased: bool = False
    spellings: tuple[TextRef, ...] = ()  # by which imports know them too

    @property
    def texts(self) -> list[str]:
        return [one.text_id for one in (*self.names, *self.spellings)]


class Token(Struct, frozen=True):
    id: str
    role: e.ClubRole
    label: TextRef | None
    secret_hash: str
    issued_at: datetime
    member: int | None = None
    revoked: bool = False


class Club(Struct):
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
