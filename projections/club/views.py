from datetime import datetime
from typing import Annotated

from domain.club.plays import LEAGUE_GAMES, PLAYS, TABLE_GAMES, played_by
from domain.club.state import CardGame, Club, ClubRole, Language, Member, Token
from domain.core import glossary
from domain.core.fields import about
from domain.core.glossary import LANGUAGE, ROLE, Guest, Name, Position, Public, Retired, ShortName, TimeZone, TokenLabel
from projections.core.localizer import Localizer
from projections.core.views import View


class ClubUsage(View, frozen=True):
    last_written_at: Annotated[datetime, about("Of the latest event in the club, its seasons and its games.")]
    events: Annotated[int, about("How many those have together.")]
    members: Annotated[int, about("Without guests, and without those who have left.")]


class ClubView(View, frozen=True):
    id: str
    name: Name | None
    time_zone: TimeZone
    language: Annotated[Language, LANGUAGE]
    public: Public
    position: Position
    plays: Annotated[tuple[CardGame, ...], PLAYS]
    closed: Annotated[bool, about("Whether it has moved or ended, and takes no more writes.")]
    usage: Annotated[ClubUsage | None, about("Null but in the host's list of clubs.")] = None

    @property
    def league_game(self) -> CardGame | None:
        return next((one for one in self.plays if one in LEAGUE_GAMES), None)

    @property
    def table_games(self) -> list[CardGame]:
        return [one for one in self.plays if one in TABLE_GAMES]


class ClubList(View, frozen=True):
    clubs: list[ClubView]
    next: Annotated[str | None, about("The `after` for the next page, or null on the last.")]


class MemberView(View, frozen=True):
    number: Annotated[int, about("Never reused or shifted.")]
    name: Name | None
    guest: Guest
    retired: Retired
    erased: Annotated[bool, about("Whether the name was erased.")]
    position: Position
    merged_into: Annotated[int | None, about("The member whom this number was merged into, or null.")]
    display_name: Annotated[str | None, about("The name, with the number behind it if another member has the same.")]
    short_name: ShortName | None
    email: glossary.Email


class MemberList(View, frozen=True):
    members: list[MemberView]
    position: Position


class TokenView(View, frozen=True):
    id: str
    role: Annotated[ClubRole, ROLE]
    label: TokenLabel | None
    issued_at: datetime
    revoked: bool
    member: glossary.Member | None


class IssuedToken(TokenView, frozen=True):
    """`token` is shown this once: it is null when an idempotency key repeats the answer."""

    token: Annotated[str | None, about("The secret. It is shown only once.")]
    position: Position


class TokenList(View, frozen=True):
    tokens: list[TokenView]
    position: Position


def club_view(club: Club, position: int, localizer: Localizer) -> ClubView:
    name = localizer.club_text(club.name)
    return ClubView(
        club.id, name, club.time_zone, club.language, club.public, position, played_by(club), bool(club.closed_because)
    )


def member_view(member: Member, email: str | None, position: int, localizer: Localizer) -> MemberView:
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
        email,
    )


def token_view(token: Token, localizer: Localizer) -> TokenView:
    label = localizer.club_text(token.label)
    return TokenView(token.id, token.role, label, token.issued_at, token.revoked, token.member)
