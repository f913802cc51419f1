"""A club's tokens: issuing one, and taking it back."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec.structs import replace

from domain.club import parts
from domain.club.context import Context
from domain.club.state import Club, ClubEvent, ClubRole, Token
from domain.core.facts import Event, Form, MemberNumber, Part, Recorded, TextRef
from domain.core.glossary import ROLE, Member, TokenLabel
from domain.core.messages import Message, say
from domain.core.refusals import Conflict, Impossible, NotFound

MAX_TOKENS = 1000


class TokenForm(Form, frozen=True):
    """The role `member` makes the card of that `member`, and ends their earlier one."""

    role: Annotated[ClubRole, ROLE]
    label: TokenLabel | None = None
    member: Member | None = None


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


def issue_token(club: Club, context: Context, form: TokenForm, token: str, secret_hash: str) -> list[Event]:
    label = context.name(form.label, "label") if form.label else None
    issued = TokenIssued(token, form.role, label, secret_hash, form.member)
    if (form.role == "member") != (form.member is not None):
        raise Impossible("invalid_member", "A member's card names its member, and no other token does.", field="member")
    if form.member is not None:
        return [*_end_earlier_card(club, form.member), issued]
    if sum(not other.revoked and other.member is None for other in club.tokens.values()) >= MAX_TOKENS:
        raise Conflict("too_many_tokens", "A club can have {most} tokens. Revoke some first.", most=MAX_TOKENS)
    return [issued]


def find_token(club: Club, token: str) -> Token:
    if token not in club.tokens:
        raise NotFound("not_found", "The club has no such token.")
    return club.tokens[token]


class TokenRevoked(ClubEvent, frozen=True):
    token: str

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.tokens[self.token] = replace(club.tokens[self.token], revoked=True)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.TOKENS]

    def in_words(self) -> Message:
        return say("A token is revoked.")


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
    return [TokenRevoked(token)]


def _end_earlier_card(club: Club, number: int) -> list[Event]:
    if number not in club.members:
        raise Impossible("unknown_member", "The club has no member {number}.", field="member", number=number)
    if club.members[number].retired:
        raise Conflict("member_retired", "Member {number} is retired and gets no card.", field="member", number=number)
    return [TokenRevoked(card.id) for card in club.cards_of(number)]
