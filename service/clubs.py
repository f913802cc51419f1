"""A club's settings, members and tokens."""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict

from domain.club import erasing, members, parts, settings
from domain.club.events import MemberAdded, TokenIssued
from domain.club.state import Club
from domain.context import Context
from domain.core.facts import Event
from domain.core.staleness import Basis, nothing, rests_on
from projections.club import (
    ClubView,
    IssuedToken,
    MemberList,
    MemberView,
    TokenList,
    club_view,
    member_view,
    token_view,
)
from service.core.access import ClubAccess, CommandResult
from service.core.credentials import new_token
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.erasing import add_erasure, erase_everywhere, texts_about


@needs(Right.RESULTS)
def get_club(access: ClubAccess) -> ClubView:
    """Read the club."""
    return club_view(access.state, access.position, access.localizer)


@needs(Right.BOARD)
def change_club(access: ClubAccess, body: settings.ClubChangeForm) -> ClubView:
    """Change the club's name, time zone or language, or make its results public."""
    return get_club(
        access.write(rests_on(parts.SETTINGS), lambda club, context: settings.change_club(club, context, body)).after
    )


@needs(Right.READ)
def list_members(access: ClubAccess) -> MemberList:
    """List members and guests, by number."""
    listed = [
        member_view(member, access.position, access.localizer) for _, member in sorted(access.state.members.items())
    ]
    return MemberList(listed, access.position)


@needs(Right.READ)
def get_member(access: ClubAccess, member: int) -> MemberView:
    """Read one member."""
    return member_view(members.find_member(access.state, member), access.position, access.localizer)


@needs(Right.BOARD)
def add_member(access: ClubAccess, body: members.MemberForm) -> MemberView:
    """Add a member or a guest."""
    done = write_with_names(
        access, rests_on(parts.MEMBER_LIST), lambda club, context, names: members.add_member(club, context, names, body)
    )
    return get_member(done.after, done.event(MemberAdded).member)


@needs(Right.SCORE)
def add_guest(access: ClubAccess, body: members.GuestForm) -> MemberView:
    """Add a guest who walks in. A scorer may do this too."""
    guest = members.MemberForm(body.name, guest=True, namesake=body.namesake)
    done = write_with_names(
        access,
        rests_on(parts.MEMBER_LIST),
        lambda club, context, names: members.add_member(club, context, names, guest),
    )
    return get_member(done.after, done.event(MemberAdded).member)


@needs(Right.BOARD)
def add_members(access: ClubAccess, typed: Sequence[str]) -> None:
    write_with_names(
        access,
        rests_on(parts.MEMBER_LIST),
        lambda club, context, names: members.add_members(club, context, names, typed),
    )


@needs(Right.BOARD)
def erase_member(access: ClubAccess, member: int) -> MemberView:
    """Erase a member's name for good, and with it their bank transfers' texts and every remark that names them.

    Their results and money stay, under their number.
    """
    return get_member(erase_everywhere(access, member).after, member)


@needs(Right.BOARD)
def traces_of_member(access: ClubAccess, member: int) -> erasing.Traces:
    return erasing.traces_of(access.state, member, access.localizer.club_text)


@needs(Right.BOARD)
def remarks_about_member(access: ClubAccess, member: int) -> list[str]:
    """What goes with their name, besides its traces."""
    traces = traces_of_member(access, member)
    listed = {one.text_id for one in (*traces.labels, *traces.honours)}
    return list(dict.fromkeys(text for one, text in texts_about(access, member).items() if one not in listed))


@needs(Right.BOARD)
def list_tokens(access: ClubAccess) -> TokenList:
    """List the club's tokens, without their secrets."""
    return TokenList([token_view(token, access.localizer) for token in access.state.tokens.values()], access.position)


@needs(Right.BOARD)
def issue_token(access: ClubAccess, body: settings.TokenForm) -> IssuedToken:
    """Issue a token for one role, or a member's card."""
    return issue_tokens(access, [body])[0]


@needs(Right.BOARD)
def issue_tokens(access: ClubAccess, forms: Sequence[settings.TokenForm]) -> list[IssuedToken]:
    """All of them, or none. No two may be for the same member."""
    made = [new_token(access.state.id) for _ in forms]

    def plan(tx: Transaction) -> None:
        club, context = tx.latest(access.stream).state, access.context(tx)
        issued = (
            settings.issue_token(club, context, form, new.id, new.secret_hash)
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
    access.write(rests_on(parts.TOKENS), lambda club, context: settings.revoke_token(club, context, token, own))


@needs(Right.BOARD)
def erase_token_label(access: ClubAccess, token: str) -> TokenList:
    """Erase a token's label for good. The token itself stays as it is."""
    done = write_erasing(access, nothing, lambda club: erasing.erase_label(club, settings.find_token(club, token)))
    return list_tokens(done.after)


def is_own_token(access: ClubAccess, token: str) -> bool:
    return access.localizer.actor(access.caller.actor).token == token


def write_erasing(
    access: ClubAccess, basis: Basis[Club], decide: Callable[[Club], Sequence[Event]]
) -> CommandResult[Club]:
    return access.transact(basis, lambda tx: add_erasure(tx, access.club, decide(tx.latest(access.club).state)))


def write_with_names(
    access: ClubAccess, basis: Basis[Club], decide: Callable[[Club, Context, members.Names], list[Event]]
) -> CommandResult[Club]:
    def plan(tx: Transaction) -> None:
        latest = access.at(tx.latest(access.stream))
        tx.add(access.stream, decide(latest.state, access.context(tx), latest.localizer.names()))

    return access.transact(basis, plan)
