"""Work that nobody waits for any more stops. A thread cannot be ended from outside, so long loops look themselves."""

import asyncio
import threading
from collections.abc import Coroutine, Iterable, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

from litestar import Request

from domain.refusals import Malformed

T = TypeVar("T")

unwanted: ContextVar[threading.Event | None] = ContextVar("unwanted", default=None)


class Abandoned(BaseException):
    """Ends a thread's work. It is no failure, so it passes the handlers that log those."""


def while_wanted(items: Iterable[T]) -> Iterator[T]:
    given_up = unwanted.get()
    for item in items:
        if given_up and given_up.is_set():
            raise Abandoned
        yield item


async def unless_hung_up(request: Request[Any, Any, Any], work: Coroutine[Any, Any, T]) -> T:
    """For a request whose body is not needed."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, listening = asyncio.create_task(work), asyncio.create_task(hang_up())
    try:
        await asyncio.wait([working, listening], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Malformed("bad_request", "The request cannot be read.")  # for the log only
        return working.result()
    finally:
        working.cancel()
        listening.cancel()
