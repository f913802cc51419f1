from typing import Any, NamedTuple, Self

from journal.streams import StreamAddress
from service.access import Access
from service.runtime import Runtime


class StreamHeads(NamedTuple):
    """The last hashes of the club and the stream that a request read. Unlike a snapshot, it keeps no events alive."""

    addresses: tuple[StreamAddress[Any], ...]
    hashes: tuple[str, ...]

    @classmethod
    def of(cls, access: Access[Any]) -> Self:
        return cls((access.club.address, access.stream.address), (access.club.hash, access.stream.hash))

    def is_current(self, runtime: Runtime) -> bool:
        return tuple(stream.hash for stream in runtime.journal.load(*self.addresses)) == self.hashes
