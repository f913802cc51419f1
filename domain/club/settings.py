"""Founding a club, its settings, its tokens, and the seasons and games that it opens."""

from typing import Annotated

from domain.club import events as e
from domain.club.hosting import check_id_free
from domain.club.state import Club, ClubRole, Language, Token
from domain.club.time_zones import checked_time_zone
from domain.context import Context
from domain.core.facts import Event, Form
from domain.core.glossary import LANGUAGE, ROLE, Member, NewId, NewName, Public, TimeZone, TokenLabel
from domain.core.messages import say
from domain.core.refusals import Conflict, Impossible, NotFound

MAX_TOKENS = 1000


class ClubForm(Form, frozen=True):
    id: NewId
    name: NewName
    time_zone: TimeZone = "Europe/Brussels"
    language: Annotated[Language, LANGUAGE] = "nl"
    public: Public = False


class ClubChangeForm(Form, frozen=True):
    """What is left out stays as it is."""

    name: NewName | None = None
    time_zone: TimeZone | None = None
    language: Annotated[Language | None, LANGUAGE] = None
    public: Public | None = None


class TokenForm(Form, frozen=True):
    """The role `member` makes the card of that `member`, and ends their earlier one."""

    role: Annotated[ClubRole, ROLE]
    label: TokenLabel | None = None
    member: Member | None = None


def found_club(context: Context, form: ClubForm, pass_key: str) -> list[Event]:
    name, time_zone = context.name(form.name), checked_time_zone(form.time_zone)
    return [e.ClubFounded(form.id, name, time_zone, form.language, form.public, context.keep(pass_key))]


def change_club(club: Club, context: Context, form: ClubChangeForm) -> list[Event]:
    changed = e.ClubChanged(
        club.name if form.name is None else context.name(form.name),
        club.time_zone if form.time_zone in (None, club.time_zone) else checked_time_zone(form.time_zone or ""),
        form.language or club.language,
        club.public if form.public is None else form.public,
    )
    return [] if changed == e.ClubChanged(club.name, club.time_zone, club.language, club.public) else [changed]


def issue_token(club: Club, context: Context, form: TokenForm, token: str, secret_hash: str) -> list[Event]:
    label = context.name(form.label, "label") if form.label else None
    issued = e.TokenIssued(token, form.role, label, secret_hash, form.member)
    if (form.role == "member") != (form.member is not None):
        raise Impossible("invalid_member", "A member's card names its member, and no other token does.", field="member")
    if form.member is not None:
        return [*_end_earlier_card(club, form.member), issued]
    if sum(not other.revoked and other.member is None for other in club.tokens.values()) >= MAX_TOKENS:
        raise Conflict("too_many_tokens", "A club can have {most} tokens. Revoke some first.", most=MAX_TOKENS)
    return [issued]


def _end_earlier_card(club: Club, number: int) -> list[Event]:
    if number not in club.members:
        raise Impossible("unknown_member", "The club has no member {number}.", field="member", number=number)
    if club.members[number].retired:
        raise Conflict("member_retired", "Member {number} is retired and gets no card.", field="member", number=number)
    return [e.TokenRevoked(card.id) for card in club.cards_of(number)]


def find_token(club: Club, token: str) -> Token:
    if token not in club.tokens:
        raise NotFound("not_found", "The club has no such token.")
    return club.tokens[token]


def revoke_token(club: Club, context: Context, token: str, own: bool) -> list[Event]:
    if (revoked := find_token(club, token)).revoked:
        return []
    if own:
        context.warn("own_token", say("This is the token that you are signed in with. You will be signed out."))
    if [one for one in club.tokens.values() if one.role == "board" and not one.revoked] == [revoked]:
        context.warn(
            "last_board_token",
            say("This is the board's last token. Without it, only the host can let the board in again."),
        )
    return [e.TokenRevoked(token)]


def open_stream(club: Club, kind: str, slug: str) -> list[Event]:
    check_id_free(slug, club.stream_ids(kind))
    return [e.StreamOpened(kind, slug)]
