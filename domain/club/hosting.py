"""The one stream above all clubs: which exist, and the host's own token."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct

from domain.core.facts import Event, Part, Recorded, StreamEvent, check_slug, private_copy
from domain.core.messages import Message, say
from domain.core.refusals import Conflict


class Host(Struct):
    token: "HostTokenIssued | None" = None
    clubs: tuple[str, ...] = ()


class HostEvent(StreamEvent[Host], frozen=True):
    def changes(self, host: Host) -> Iterable[Part]:
        """No write of the host's rests on what was read."""
        return []


class HostTokenIssued(HostEvent, frozen=True):
    """Takes the place of the host token before it."""

    token: str
    secret_hash: str

    def apply(self, host: Host, record: Recorded[Self]) -> None:
        host.token = self

    def in_words(self) -> Message:
        return say("A token is issued.")


class ClubRegistered(HostEvent, frozen=True):
    club: str

    def apply(self, host: Host, record: Recorded[Self]) -> None:
        host.clubs = (*host.clubs, self.club)

    def in_words(self) -> Message:
        return say("{club} is founded.", club=self.club)


def evolve(host: Host | None, records: Sequence[Recorded[HostEvent]]) -> Host:
    host = Host() if host is None else private_copy(host)
    for record in records:
        record.data.apply(host, record)
    return host


def register_club(host: Host, club: str) -> list[Event]:
    check_id_free(club, host.clubs)
    return [ClubRegistered(club)]


def check_id_free(slug: str, taken: Sequence[str]) -> None:
    check_slug(slug)
    if slug in taken:
        raise Conflict("id_taken", "The id “{id}” is taken. Choose another.", field="id", id=slug).plainly(
            say("This name is taken. Choose another.")
        )
