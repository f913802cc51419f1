"""Answers a repeated read from the cache, without admitting it again in a thread of its own."""

import asyncio
from collections.abc import Hashable
from typing import Any

from litestar.concurrency import sync_to_thread

from service.access import Access
from service.rights import Right
from service.runtime import Runtime
from service.stream_heads import StreamHeads

MAX_REMEMBERED = 2000


class RepeatedReads:
    """While a club and its stream are unchanged, a request that was admitted before has the same right and answer."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._admitted: dict[bytes, tuple[StreamHeads, Hashable]] = {}
        self._checks: dict[StreamHeads, asyncio.Task[bool]] = {}

    def remember(self, request: bytes, access: Access[Any], answer_key: Hashable) -> None:
        # Not for the host or a pass: their right can end while the club and the stream stay the same.
        if access.caller.role in Right.RESULTS.value:
            if len(self._admitted) >= MAX_REMEMBERED:
                self._admitted.clear()
            self._admitted[request] = StreamHeads.of(access), answer_key

    async def answer_key(self, request: bytes) -> Hashable | None:
        if (admitted := self._admitted.get(request)) is None:
            return None
        heads, answer_key = admitted
        if (check := self._checks.get(heads)) is None:
            check = self._checks[heads] = asyncio.create_task(self._check(heads))
        return answer_key if await asyncio.shield(check) else None

    async def _check(self, heads: StreamHeads) -> bool:
        # From here on no request may join: a running query may miss a write that came before that request.
        del self._checks[heads]
        return await sync_to_thread(heads.is_current, self._runtime)
