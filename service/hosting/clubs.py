"""What only the host does: its own token, and founding clubs."""

import secrets

from domain.club.context import Context
from domain.club.hosting import Host, HostTokenIssued, register_club
from domain.club.settings import ClubForm, found_club
from domain.club.state import Club
from journal.streams import Stream
from projections.club.views import ClubList, ClubView, club_view
from projections.core.localizer import Localizer
from service.core.access import HostAccess
from service.core.credentials import OPERATOR, new_token
from service.core.paging import PAGE, page
from service.core.request_context import RequestContext
from service.core.rights import Right, needs
from service.core.runtime import Runtime
from service.core.transactions import Transaction, transact
from service.topics.club import HOST_ADDRESS, club_address


@needs(Right.HOST)
def create_club(access: HostAccess, body: ClubForm) -> ClubView:
    """Found a club."""
    club = Stream(club_address(body.id))

    def plan(tx: Transaction) -> None:
        host = tx.latest(access.stream)
        tx.add(host, register_club(host.folded or Host(), body.id))
        tx.start(club.address, found_club(Context(tx.now, 0, "host", {}, tx.keep), body, secrets.token_hex(32)))

    return view_of(transact(access.request, access.caller.actor, club, plan).after)


@needs(Right.HOST)
def list_clubs(access: HostAccess, *, after: str = "", limit: int = PAGE) -> ClubList:
    """List the clubs, by id."""
    slugs, following = page(
        (slug for slug in sorted((access.stream.folded or Host()).clubs) if slug > after), limit, str
    )
    return ClubList([view_of(access.request.runtime.journal.load_one(club_address(slug))) for slug in slugs], following)


def has_host_token(runtime: Runtime) -> bool:
    return (runtime.journal.load_one(HOST_ADDRESS).folded or Host()).token is not None


def issue_host_token(runtime: Runtime, *, only_if_none: bool = False) -> str | None:
    """Make a host token, which ends the one before it."""
    token, stream = new_token(None), runtime.journal.load_one(HOST_ADDRESS)

    def plan(tx: Transaction) -> None:
        keep = only_if_none and (tx.latest(stream).folded or Host()).token
        tx.add(stream, [] if keep else [HostTokenIssued(token.id, token.secret_hash)])

    return token.token if transact(RequestContext(runtime), OPERATOR.actor, stream, plan).events else None


def view_of(club: Stream[Club]) -> ClubView:
    return club_view(club.state, club.position, Localizer(club=club.state, club_texts=club.texts))
