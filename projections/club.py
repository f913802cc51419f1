from datetime import datetime

from domain.club.state import Club, ClubRole, Language, Member, Token
from projections.localizer import Localizer
from projections.views import View


class ClubView(View, frozen=True):
    id: str
    name: str | None
    time_zone: str
    language: Language
    public: bool
    position: int


class ClubList(View, frozen=True):
    clubs: list[ClubView]
    next: str | None


class MemberView(View, frozen=True):
    number: int
    name: str | None
    guest: bool
    retired: bool
    erased: bool
    position: int
    merged_into: int | None
    display_name: str | None
    short_name: str | None


class MemberList(View, frozen=True):
    members: list[MemberView]
    position: int


class TokenView(View, frozen=True):
    id: str
    role: ClubRole
    label: str | None
    issued_at: datetime
    revoked: bool
    member: int | None


class IssuedToken(TokenView, frozen=True):
    """`token` is shown this once: it is null when an idempotency key repeats the answer."""

    token: str | None
    position: int


class TokenList(View, frozen=True):
    tokens: list[TokenView]
    position: int


def club_view(club: Club, position: int, localizer: Localizer) -> ClubView:
    return ClubView(club.id, localizer.club_text(club.name), club.time_zone, club.language, club.public, position)


def member_view(member: Member, position: int, localizer: Localizer) -> MemberView:
    name = localizer.name(member.number)
    return MemberView(
        member.number,
        name,
        member.guest,
        member.retired,
        member.erased,
        position,
        member.merged.into if member.merged else None,
        localizer.display_name(member.number),
        localizer.short_name(member.number),
    )


def token_view(token: Token, localizer: Localizer) -> TokenView:
    label = localizer.club_text(token.label)
    return TokenView(token.id, token.role, label, token.issued_at, token.revoked, token.member)
