"""A request's body is waited for only once its caller is admitted, and it may never come."""

from collections.abc import Awaitable
from typing import Any, TypeVar

from litestar import Request
from litestar.concurrency import sync_to_thread
from litestar.exceptions import InternalServerException

from api.connections import ARRIVED
from domain.core.refusals import Malformed
from service.core.downloads import Spool

T = TypeVar("T")
Body = TypeVar("Body", bytes, Spool)


def has_arrived(request: Request[Any, Any, Any]) -> bool:
    """If so, reading it takes no more memory or time, and the caller need not be admitted twice."""
    return ARRIVED in request.scope["state"]


async def whole(reading: Awaitable[T]) -> T:
    try:
        return await reading
    except InternalServerException as error:  # Litestar's word for a client that went away
        raise _cut_short() from error


async def whole_body(request: Request[Any, Any, Any]) -> bytes:
    return _as_announced(request, await whole(request.body()))


async def spooled_body(request: Request[Any, Any, Any]) -> Spool:
    async def spool() -> Spool:
        body = Spool()
        async for chunk in request.stream():
            await sync_to_thread(body.write, chunk)
        return body

    return _as_announced(request, await whole(spool()))


def _as_announced(request: Request[Any, Any, Any], body: Body) -> Body:
    """An empty body means “all as by default”, so one that was lost on its way must not pass for that."""
    if len(body) < (request.content_length or 0):
        raise _cut_short()
    return body


def _cut_short() -> Malformed:
    return Malformed("bad_request", "The request cannot be read.")
