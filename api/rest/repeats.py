"""A hall full of phones asks for the same standings again and again. That needs no thread of its own each time."""

import asyncio
from collections.abc import Hashable
from typing import Any

from litestar.concurrency import sync_to_thread

from service.office import Office
from service.rights import Right
from service.sightings import Sighting
from service.visits import Visit

MAX_REMEMBERED = 2000


class Repeats:
    """A read that was let in before is let in again, to the same answer, while its club and its book are unchanged."""

    def __init__(self, office: Office) -> None:
        self._office = office
        self._admitted: dict[bytes, tuple[Sighting, Hashable]] = {}
        self._checks: dict[Sighting, asyncio.Task[bool]] = {}

    def remember(self, request: bytes, visit: Visit[Any], answer_key: Hashable) -> None:
        # The host's token lives outside the club, and a pass may end with the clock.
        if visit.caller.role in Right.RESULTS.value:
            if len(self._admitted) >= MAX_REMEMBERED:
                self._admitted.clear()
            self._admitted[request] = Sighting.of(visit), answer_key

    async def answer_key(self, request: bytes) -> Hashable | None:
        if (admitted := self._admitted.get(request)) is None:
            return None
        sighting, answer_key = admitted
        if (check := self._checks.get(sighting)) is None:
            check = self._checks[sighting] = asyncio.create_task(self._check(sighting))
        return answer_key if await asyncio.shield(check) else None

    async def _check(self, sighting: Sighting) -> bool:
        """Requests share only a check that has not begun, so each still sees every write that came before it."""
        del self._checks[sighting]
        return await sync_to_thread(sighting.is_current, self._office)
