"""A club's settings, members and tokens."""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict

from domain.club import members, settings
from domain.club.events import MemberAdded, TokenIssued
from domain.club.state import Club
from domain.context import Context
from domain.facts import Event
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
from service.credentials import new_token
from service.rights import Right, needs
from service.transactions import Transaction
from service.visits import Done, Visit

ClubVisit = Visit[Club]


@needs(Right.RESULTS)
def get_club(visit: ClubVisit) -> ClubView:
    """Read the club."""
    return club_view(visit.state, visit.position, visit.voice)


@needs(Right.BOARD)
def change_club(visit: ClubVisit, body: settings.ClubChangeForm) -> ClubView:
    """Change the club's name, time zone or language, or make its results public."""
    return get_club(visit.write(lambda club, context: settings.change_club(club, context, body)).after)


@needs(Right.READ)
def list_members(visit: ClubVisit) -> MemberList:
    """List members and guests, by number."""
    listed = [member_view(member, visit.position, visit.voice) for _, member in sorted(visit.state.members.items())]
    return MemberList(listed, visit.position)


@needs(Right.READ)
def get_member(visit: ClubVisit, member: int) -> MemberView:
    """Read one member."""
    return member_view(members.find_member(visit.state, member), visit.position, visit.voice)


@needs(Right.BOARD)
def add_member(visit: ClubVisit, body: members.MemberForm) -> MemberView:
    """Add a member or a guest."""
    done = write_with_names(visit, lambda club, context, names: members.add_member(club, context, names, body))
    return get_member(done.after, done.event(MemberAdded).member)


@needs(Right.BOARD)
def add_members(visit: ClubVisit, typed: Sequence[str]) -> None:
    write_with_names(visit, lambda club, context, names: members.add_members(club, context, names, typed))


@needs(Right.BOARD)
def change_member(visit: ClubVisit, member: int, body: members.MemberChangeForm) -> MemberView:
    """Rename, retire or reinstate a member, or make a guest a member."""
    done = write_with_names(
        visit, lambda club, context, names: members.change_member(club, context, names, member, body)
    )
    return get_member(done.after, member)


@needs(Right.BOARD)
def erase_member(visit: ClubVisit, member: int) -> MemberView:
    """Erase a member's name for good.

    Their results and money stay, under their number.
    """

    def plan(tx: Transaction) -> None:
        club = tx.latest(visit.stream).state
        tx.add(visit.stream, members.erase_member(club, member))
        tx.erase += [name.text_id for name in club.members[member].names]

    return get_member(visit.transact(plan).after, member)


@needs(Right.BOARD)
def list_tokens(visit: ClubVisit) -> TokenList:
    """List the club's tokens, without their secrets."""
    return TokenList([token_view(token, visit.voice) for token in visit.state.tokens.values()], visit.position)


@needs(Right.BOARD)
def issue_token(visit: ClubVisit, body: settings.TokenForm) -> IssuedToken:
    """Issue a token for one role."""
    new = new_token(visit.state.id)
    done = visit.write(lambda club, context: settings.issue_token(club, context, body, new.id, new.secret_hash))
    view = token_view(done.after.state.tokens[done.event(TokenIssued).token], done.after.voice)
    secret = None if done.written.repeated or visit.call.dry_run else new.token
    return IssuedToken(**asdict(view), token=secret, position=done.after.position)


@needs(Right.BOARD)
def revoke_token(visit: ClubVisit, token: str) -> None:
    """Revoke a token, and with it every browser that signed in with it."""
    visit.write(lambda club, _: settings.revoke_token(club, token))


def write_with_names(visit: ClubVisit, decide: Callable[[Club, Context, members.Names], list[Event]]) -> Done[Club]:
    def plan(tx: Transaction) -> None:
        latest = visit.at(tx.latest(visit.stream))
        tx.add(visit.stream, decide(latest.state, visit.context(tx), latest.voice.names()))

    return visit.transact(plan)
