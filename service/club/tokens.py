"""A club's tokens, and telling callers who theirs shows them to be."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec.structs import asdict

from domain.club import erasing, members, parts, tokens
from domain.club.state import Club, ClubRole, Role
from domain.club.tokens import TokenForm, TokenIssued
from domain.core.fields import about
from domain.core.glossary import ROLE
from domain.core.staleness import nothing, rests_on
from domain.season.state import Season
from journal.streams import Stream
from projections.club.views import IssuedToken, TokenList, token_view
from projections.core.views import View
from service.core.access import ClubAccess, HostAccess
from service.core.credentials import new_token, no_token
from service.core.rights import Right, needs
from service.core.texts import write_erasing
from service.core.transactions import Transaction
from service.season.seasons import season_access


@needs(Right.BOARD)
def list_tokens(access: ClubAccess) -> TokenList:
    """List the club's tokens, without their secrets."""
    return TokenList([token_view(token, access.localizer) for token in access.state.tokens.values()], access.position)


@needs(Right.BOARD)
def issue_token(access: ClubAccess, body: TokenForm) -> IssuedToken:
    """Issue a token for one role, or a member's card."""
    return issue_tokens(access, [body])[0]


@needs(Right.BOARD)
def issue_tokens(access: ClubAccess, forms: Sequence[TokenForm]) -> list[IssuedToken]:
    """All of them, or none. No two may be for the same member."""
    made = [new_token(access.state.id) for _ in forms]

    def plan(tx: Transaction) -> None:
        club, context = tx.latest(access.stream).state, access.context(tx)
        issued = (
            tokens.issue_token(club, context, form, new.id, new.secret_hash)
            for form, new in zip(forms, made, strict=True)
        )
        tx.add(access.stream, [event for events in issued for event in events])

    done = access.transact(rests_on(parts.TOKENS), plan)
    after = done.after
    secrets = {} if done.written.repeated or access.request.dry_run else {new.id: new.token for new in made}
    ids = (event.token for event in done.written.events if isinstance(event, TokenIssued))
    views = (token_view(after.state.tokens[one], after.localizer) for one in ids)
    return [IssuedToken(**asdict(view), token=secrets.get(view.id), position=after.position) for view in views]


@needs(Right.BOARD)
def revoke_token(access: ClubAccess, token: str) -> None:
    """Revoke a token, and with it every browser that signed in with it."""
    own = is_own_token(access, token)
    access.despite_closing().write(
        rests_on(parts.TOKENS), lambda club, context: tokens.revoke_token(club, context, token, own)
    )


@needs(Right.BOARD)
def erase_token_label(access: ClubAccess, token: str) -> TokenList:
    """Erase a token's label for good. The token itself stays as it is."""
    done = write_erasing(
        access.despite_closing(), nothing, lambda club: erasing.erase_label(club, tokens.find_token(club, token))
    )
    return list_tokens(done.after)


def is_own_token(access: ClubAccess, token: str) -> bool:
    return access.localizer.actor(access.caller.actor).token == token


class Me(View, frozen=True):
    role: Annotated[Role, ROLE]
    club: Annotated[str | None, about("The club's id, or null for the host.", "de-troef")]
    member: Annotated[int | None, about("The member whose own token this is, or null.", 3)]
    season: Annotated[str | None, about("The one season that a pass reaches.", "2026-2027")]
    boompje: Annotated[int | None, about("The one boompje that a table pass reaches.", 7)]


def get_me(access: HostAccess) -> Me:
    """Ask whose token or pass this is."""
    caller = access.caller
    if caller.role == "public":
        raise no_token()
    if caller.club and caller.season:
        season_access(access.request, caller.club, caller.season)  # refuses a pass that has run out
    return Me(caller.role, caller.club, caller.member, caller.season, caller.boompje)


@needs(Right.BOARD)
def card_holders(access: ClubAccess) -> set[int]:
    return {member for member in access.state.members if access.state.cards_of(member)}


@needs(Right.BOARD)
def cards_of(access: ClubAccess, member: int) -> list[str]:
    """The ids of a member's cards that still work."""
    members.find_member(access.state, member)
    return [card.id for card in access.state.cards_of(member)]


@needs(Right.BOARD)
def role_of_token(access: ClubAccess, token: str) -> ClubRole:
    return tokens.find_token(access.state, token).role


def actors_of(club: Club, tables: Iterable[str]) -> set[str]:
    """Those whose receipts are the club's. The host's receipts do not say which club they are of."""
    return {*(f"{one.role}:{one.id}" for one in club.tokens.values()), *(f"table:{club.id}/{one}" for one in tables)}


def tables_of(season: Stream[Season]) -> set[str]:
    """As `season/boompje`: those that are there, and those that wrote before their round was taken back."""
    wrote = {one.actor.partition("/")[2] for one in season.records() if one.actor.startswith("table:")}
    return wrote | {f"{season.state.id}/{number}" for number in season.state.boompjes}
