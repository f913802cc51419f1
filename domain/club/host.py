"""The one stream above all clubs: which exist, and the host's own token."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct

from domain.facts import Event, Recorded, check_slug
from domain.messages import say
from domain.refusals import Conflict


class HostTokenIssued(Event, frozen=True):
    """Takes the place of the host token before it."""

    token: str
    secret_hash: str


class ClubRegistered(Event, frozen=True):
    club: str


HostEvent = HostTokenIssued | ClubRegistered


class Host(Struct, frozen=True):
    token: HostTokenIssued | None = None
    clubs: tuple[str, ...] = ()


def evolve(host: Host | None, records: Sequence[Recorded[HostEvent]]) -> Host:
    host = host or Host()
    token, clubs = host.token, list(host.clubs)
    for record in records:
        match event := record.data:
            case HostTokenIssued():
                token = event
            case ClubRegistered(club):
                clubs.append(club)
            case _:
                assert_never(event)
    return Host(token, tuple(clubs))


def register_club(host: Host, club: str) -> list[Event]:
    check_id_free(club, host.clubs)
    return [ClubRegistered(club)]


def check_id_free(slug: str, taken: Sequence[str]) -> None:
    check_slug(slug)
    if slug in taken:
        raise Conflict("id_taken", "The id “{id}” is taken. Choose another.", field="id", id=slug).plainly(
            say("This name is taken. Choose another.")
        )
