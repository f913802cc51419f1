"""Work that nobody waits for any more stops. A thread cannot be ended from outside, so long loops look themselves."""

import asyncio
from collections.abc import Coroutine, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from anyio import NoEventLoopError, from_thread
from litestar import Request

from domain.core.refusals import Malformed, Unavailable

T = TypeVar("T")

_LOOK_SECONDS = 0.5


def cancellable(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        with suppress(NoEventLoopError):  # on the command line
            from_thread.check_cancelled()
        yield item


async def cancel_on_disconnect(request: Request[Any, Any, Any], work: Coroutine[Any, Any, T]) -> T:
    """Gives the work up if the caller hangs up or the server stops. For a request whose body is not needed."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, listening = asyncio.create_task(work), asyncio.create_task(hang_up())
    try:
        while not working.done():
            if listening.done():
                raise Malformed("bad_request", "The request cannot be read.")  # for the log only
            if request.app.state.stopping.is_set():
                raise too_busy()
            await asyncio.wait([working, listening], timeout=_LOOK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        return working.result()
    finally:
        working.cancel()
        listening.cancel()


def too_busy() -> Unavailable:
    return Unavailable("too_busy", "The server has too much to do. Try again in a moment.")
