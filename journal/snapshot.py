from typing import Any

from journal.store import Journal
from journal.streams import Stream, StreamAddress


class SnapshotJournal(Journal):
    """Shows some streams as they were when it was made, so that any number of live feeds read them without a query."""

    def __init__(self, journal: Journal, *addresses: StreamAddress[Any]) -> None:
        vars(self).update(vars(journal))
        self._streams = dict(zip(addresses, journal.load(*addresses), strict=True))

    def load(self, *addresses: StreamAddress[Any]) -> list[Stream[Any]]:
        if all(address in self._streams for address in addresses):
            return [self._streams[address] for address in addresses]
        return super().load(*addresses)
