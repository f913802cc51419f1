"""What only the host does: its own token, and founding clubs."""

import secrets
from dataclasses import dataclass

from domain.club.host import Host, HostTokenIssued, register_club
from domain.club.settings import ClubForm, found_club
from domain.club.state import Club
from domain.context import Context
from journal.streams import Stream
from projections.club import ClubList, ClubView, club_view
from projections.voice import Voice
from service.calls import Call
from service.credentials import OPERATOR, Caller, new_token
from service.office import Office
from service.paging import PAGE, page
from service.rights import Right, needs
from service.topics.club import HOST_ADDRESS, club_address
from service.transactions import Transaction, transact


@dataclass(frozen=True)
class HostVisit:
    call: Call
    caller: Caller
    stream: Stream[Host]

    @property
    def voice(self) -> Voice:
        return Voice(self.call.language)


def visit_host(call: Call) -> HostVisit:
    caller, (stream,) = call.identify(HOST_ADDRESS)
    return HostVisit(call, caller, stream)


@needs(Right.HOST)
def create_club(visit: HostVisit, body: ClubForm) -> ClubView:
    """Found a club."""
    journal = visit.call.office.journal
    club = Stream(club_address(body.id))

    def plan(tx: Transaction) -> None:
        host = tx.latest(journal.load_one(HOST_ADDRESS))
        tx.add(host, register_club(host.folded or Host(), body.id))
        tx.add(club, found_club(Context(tx.now, 0, "host", {}, tx.keep), body, secrets.token_hex(32)))

    return _view(transact(visit.call, visit.caller.actor, club, plan).after)


@needs(Right.HOST)
def list_clubs(visit: HostVisit, *, after: str = "", limit: int = PAGE) -> ClubList:
    """List the clubs, by id."""
    slugs, following = page(
        (slug for slug in sorted((visit.stream.folded or Host()).clubs) if slug > after), limit, str
    )
    return ClubList([_view(visit.call.office.journal.load_one(club_address(slug))) for slug in slugs], following)


def issue_host_token(office: Office, *, only_if_none: bool = False) -> str | None:
    """Make a host token, which ends the one before it."""
    token, stream = new_token(None), office.journal.load_one(HOST_ADDRESS)

    def plan(tx: Transaction) -> None:
        keep = only_if_none and (tx.latest(stream).folded or Host()).token
        tx.add(stream, [] if keep else [HostTokenIssued(token.id, token.secret_hash)])

    return token.token if transact(Call(office), OPERATOR.actor, stream, plan).events else None


def _view(club: Stream[Club]) -> ClubView:
    return club_view(club.state, club.position, Voice(club=club.state, club_texts=club.texts))
