"""A hall full of phones asks for the same standings again and again. That needs no thread of its own each time."""

import asyncio
from collections.abc import Hashable
from typing import Any, NamedTuple

from litestar.concurrency import sync_to_thread

from journal.store import Journal
from journal.streams import Address
from service.rights import Right
from service.visits import Visit

MAX_REMEMBERED = 2000

Addresses = tuple[Address[Any], ...]
Hashes = tuple[str, ...]


class _Admitted(NamedTuple):
    addresses: Addresses
    hashes: Hashes
    answer_key: Hashable


class Repeats:
    """A read that was let in before is let in again, to the same answer, while its club and its book are unchanged."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._admitted: dict[bytes, _Admitted] = {}
        self._looks: dict[Addresses, asyncio.Task[Hashes]] = {}

    def remember(self, request: bytes, visit: Visit[Any], answer_key: Hashable) -> None:
        # The host's token lives outside the club, and a pass may end with the clock.
        if visit.caller.role in Right.RESULTS.value:
            if len(self._admitted) >= MAX_REMEMBERED:
                self._admitted.clear()
            addresses, hashes = (visit.club.address, visit.stream.address), (visit.club.hash, visit.stream.hash)
            self._admitted[request] = _Admitted(addresses, hashes, answer_key)

    async def answer_key(self, request: bytes) -> Hashable | None:
        before = self._admitted.get(request)
        if before is None:
            return None
        if before.addresses not in self._looks:
            self._looks[before.addresses] = asyncio.create_task(self._look(before.addresses))
        unchanged = await asyncio.shield(self._looks[before.addresses]) == before.hashes
        return before.answer_key if unchanged else None

    async def _look(self, addresses: Addresses) -> Hashes:
        """Requests share only a look that has not begun, so each still sees every write that came before it."""
        del self._looks[addresses]
        return tuple(stream.hash for stream in await sync_to_thread(self._journal.load, *addresses))
