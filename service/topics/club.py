from functools import lru_cache
from typing import Literal, TypeVar

from domain.bank.account import BankAccountChanged
from domain.club import hosting, state
from domain.club.closing import ClubClosed, ClubDeleted, ClubReopened
from domain.club.emails import EmailChanged
from domain.club.erasing import MemberErased, RemarksErased
from domain.club.honours import PastChampionAdded, PastChampionRemoved
from domain.club.mail import MailClaimed, MailFailed, MailSent
from domain.club.members import MemberAdded, MemberRenamed, MemberStatusChanged
from domain.club.plays import PlaysChosen
from domain.club.seasons import SeasonBroughtBack, SeasonChosen, SeasonNamed, SeasonPutAway
from domain.club.settings import ClubChanged, ClubFounded, StreamOpened
from domain.club.tokens import TokenIssued, TokenRevoked
from domain.core.facts import EventPart, MemberNumber, TextRef
from domain.games.running_balance import BalancePaid, BalancePaymentWithdrawn
from domain.imports.choices import ColumnChosen, SpellingChosen
from domain.merging.club import MembersMerged, MergeUndone
from journal.mapper import TopicMapper, Version
from journal.streams import StreamAddress, StreamKind

S = TypeVar("S")


class TokenIssuedV1(EventPart, frozen=True):
    token: str
    role: Literal["board", "kassier", "scorer", "reader"]
    label: TextRef | None
    secret_hash: str


class ColumnChosenV1(EventPart, frozen=True):
    file: str
    heading: TextRef
    meaning: str


class SpellingChosenV1(EventPart, frozen=True):
    member: MemberNumber
    spelling: TextRef


HOST = StreamKind(
    "host",
    TopicMapper({"host_token.issued.v1": hosting.HostTokenIssued, "club.registered.v1": hosting.ClubRegistered}),
    hosting.evolve,
)
CLUB = StreamKind(
    "clubs",
    TopicMapper(
        {
            "club.founded.v1": ClubFounded,
            "club.changed.v1": ClubChanged,
            "club.closed.v1": ClubClosed,
            "club.reopened.v1": ClubReopened,
            "club.deleted.v1": ClubDeleted,
            "plays.chosen.v1": PlaysChosen,
            "member.added.v1": MemberAdded,
            "member.renamed.v1": MemberRenamed,
            "member.status_changed.v1": MemberStatusChanged,
            "member.email_changed.v1": EmailChanged,
            "member.erased.v1": MemberErased,
            "mail.claimed.v1": MailClaimed,
            "mail.sent.v1": MailSent,
            "mail.failed.v1": MailFailed,
            "members.merged.v1": MembersMerged,
            "merge.undone.v1": MergeUndone,
            "remarks.erased.v1": RemarksErased,
            "token.issued.v1": Version(TokenIssuedV1, TokenIssued),
            "token.issued.v2": TokenIssued,
            "token.revoked.v1": TokenRevoked,
            "book.opened.v1": StreamOpened,
            "season.named.v1": SeasonNamed,
            "season.chosen.v1": SeasonChosen,
            "season.put_away.v1": SeasonPutAway,
            "season.brought_back.v1": SeasonBroughtBack,
            "bank_account.changed.v1": BankAccountChanged,
            "column.chosen.v1": Version(ColumnChosenV1, ColumnChosen),
            "column.chosen.v2": ColumnChosen,
            "spelling.chosen.v1": Version(SpellingChosenV1, SpellingChosen),
            "spelling.chosen.v2": SpellingChosen,
            "past_champion.added.v1": PastChampionAdded,
            "past_champion.removed.v1": PastChampionRemoved,
            "balance.paid.v1": BalancePaid,
            "balance_payment.withdrawn.v1": BalancePaymentWithdrawn,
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
