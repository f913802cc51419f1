from datetime import datetime
from typing import Annotated

from domain import glossary as g
from domain.club.state import Club, ClubRole, Language, Member, Token
from domain.fields import about
from projections.localizer import Localizer
from projections.views import View


class ClubView(View, frozen=True):
    id: str
    name: g.Name | None
    time_zone: g.TimeZone
    language: Annotated[Language, g.LANGUAGE]
    public: g.Public
    position: g.Position


class ClubList(View, frozen=True):
    clubs: list[ClubView]
    next: Annotated[str | None, about("The `after` for the next page, or null on the last.")]


class MemberView(View, frozen=True):
    number: Annotated[int, about("Never reused or shifted.")]
    name: g.Name | None
    guest: g.Guest
    retired: g.Retired
    erased: Annotated[bool, about("Whether the name was erased.")]
    position: g.Position
    merged_into: Annotated[int | None, about("The member whom this number was merged into, or null.")]
    display_name: Annotated[str | None, about("The name, with the number behind it if another member has the same.")]
    short_name: g.ShortName | None


class MemberList(View, frozen=True):
    members: list[MemberView]
    position: g.Position


class TokenView(View, frozen=True):
    id: str
    role: Annotated[ClubRole, g.ROLE]
    label: g.TokenLabel | None
    issued_at: datetime
    revoked: bool
    member: g.Member | None


class IssuedToken(TokenView, frozen=True):
    """`token` is shown this once: it is null when an idempotency key repeats the answer."""

    token: Annotated[str | None, about("The secret. It is shown only once.")]
    position: g.Position


class TokenList(View, frozen=True):
    tokens: list[TokenView]
    position: g.Position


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
