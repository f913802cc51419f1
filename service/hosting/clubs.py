"""What only the host does: its own token, and founding clubs."""

import secrets

from msgspec.structs import replace

from domain.club.context import Context
from domain.club.hosting import Host, HostTokenIssued, register_club
from domain.club.settings import ClubForm, found_club
from domain.club.state import Club
from journal.integrity import envelope
from journal.streams import Stream
from projections.club.views import ClubList, ClubUsage, ClubView, club_view
from projections.core.localizer import Localizer
from service.core.access import HostAccess
from service.core.credentials import OPERATOR, new_token
from service.core.paging import PAGE, page
from service.core.request_context import RequestContext
from service.core.rights import Right, needs
from service.core.runtime import Runtime
from service.core.transactions import Transaction, transact
from service.topics import addresses_of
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
    """List the clubs by id, each with its size and last activity."""
    runtime, slugs = access.request.runtime, sorted((access.stream.folded or Host()).clubs)
    clubs = (runtime.journal.load_one(club_address(slug)) for slug in slugs if slug > after)
    shown, following = page((club for club in clubs if not club.state.deleted), limit, lambda club: club.state.id)
    return ClubList([replace(view_of(club), usage=_usage(runtime, club)) for club in shown], following)


def _usage(runtime: Runtime, club: Stream[Club]) -> ClubUsage:
    """It loads no season or game."""
    rows = runtime.journal.database.last_events_of([address.id for address in addresses_of(club.state)])
    last = [one for one in map(envelope, rows) if one]
    return ClubUsage(
        last_written_at=max((one.recorded_at for one in last), default=club.record(club.position).recorded_at),
        events=sum(one.position for one in last),
        members=sum(not (one.guest or one.retired) for one in club.state.members.values()),
    )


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
