from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self

from journal.snapshot import SnapshotJournal
from journal.streams import StreamAddress
from service.core.runtime import Runtime


class StreamHeads(NamedTuple):
    """The last hashes of the streams that a request read. Unlike a snapshot, it keeps no events alive."""

    addresses: tuple[StreamAddress[Any], ...] = ()
    hashes: tuple[str, ...] = ()

    @classmethod
    def of(cls, hashes: Mapping[StreamAddress[Any], str]) -> Self:
        return cls(tuple(hashes), tuple(hashes.values()))

    def is_current(self, runtime: Runtime) -> bool:
        return not self.addresses or tuple(head.hash for head in runtime.journal.heads(self.addresses)) == self.hashes

    def snapshot(self, runtime: Runtime) -> Runtime:
        """A runtime in which any number of requests read these streams as they are now, without a query."""
        return replace(runtime, journal=SnapshotJournal(runtime.journal, *self.addresses))
