from typing import Any, NamedTuple, Self

from journal.streams import Address
from service.office import Office
from service.visits import Visit


class Sighting(NamedTuple):
    """The moment of a club and its book that a visit saw, without holding either in memory."""

    addresses: tuple[Address[Any], ...]
    hashes: tuple[str, ...]

    @classmethod
    def of(cls, visit: Visit[Any]) -> Self:
        return cls((visit.club.address, visit.stream.address), (visit.club.hash, visit.stream.hash))

    def is_current(self, office: Office) -> bool:
        return tuple(stream.hash for stream in office.journal.load(*self.addresses)) == self.hashes
