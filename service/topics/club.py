from functools import lru_cache
from typing import Literal, TypeVar

from domain.club import events as e
from domain.club import hosting, state
from domain.core.facts import EventPart, TextRef
from journal.mapper import TopicMapper, Version
from journal.streams import StreamAddress, StreamKind

S = TypeVar("S")


class TokenIssuedV1(EventPart, frozen=True):
    token: str
    role: Literal["board", "kassier", "scorer", "reader"]
    label: TextRef | None
    secret_hash: str


HOST = StreamKind(
    "host",
    TopicMapper({"host_token.issued.v1": hosting.HostTokenIssued, "club.registered.v1": hosting.ClubRegistered}),
    hosting.evolve,
)
CLUB = StreamKind(
    "clubs",
    TopicMapper(
        {
            "club.founded.v1": e.ClubFounded,
            "club.changed.v1": e.ClubChanged,
            "member.added.v1": e.MemberAdded,
            "member.renamed.v1": e.MemberRenamed,
            "member.status_changed.v1": e.MemberStatusChanged,
            "member.erased.v1": e.MemberErased,
            "members.merged.v1": e.MembersMerged,
            "merge.undone.v1": e.MergeUndone,
            "remarks.erased.v1": e.RemarksErased,
            "token.issued.v1": Version(TokenIssuedV1, e.TokenIssued),
            "token.issued.v2": e.TokenIssued,
            "token.revoked.v1": e.TokenRevoked,
            "book.opened.v1": e.StreamOpened,
            "season.chosen.v1": e.SeasonChosen,
            "season.put_away.v1": e.SeasonPutAway,
            "season.brought_back.v1": e.SeasonBroughtBack,
            "bank_account.changed.v1": e.BankAccountChanged,
            "column.chosen.v1": e.ColumnChosen,
            "spelling.chosen.v1": e.SpellingChosen,
            "past_champion.added.v1": e.PastChampionAdded,
            "past_champion.removed.v1": e.PastChampionRemoved,
        }
    ),
    state.evolve,
)

HOST_ADDRESS = StreamAddress(HOST, "host")


@lru_cache(maxsize=1024)
def club_address(club: str) -> StreamAddress[state.Club]:
    return StreamAddress(CLUB, f"clubs/{club}")


@lru_cache(maxsize=1024)
def stream_address(kind: StreamKind[S], club: str, slug: str) -> StreamAddress[S]:
    """Of a season or a game."""
    return StreamAddress(kind, f"clubs/{club}/{kind.name}/{slug}")
