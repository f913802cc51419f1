"""A request's body is waited for only once its caller is admitted, and it may never come."""

from collections.abc import Awaitable, Mapping
from typing import Any, TypeVar, cast

from litestar import Request, Response
from litestar.concurrency import sync_to_thread
from litestar.exceptions import InternalServerException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.response import Stream

from api.server.connections import ARRIVED
from domain.core.refusals import Malformed
from service.backups.club_files import too_large_to_send
from service.core.downloads import Content, Spool

T = TypeVar("T")
Body = TypeVar("Body", bytes, Spool)

MAX_JSON_BYTES = 256 * 1024
MAX_UPLOAD_BYTES = 10 * 1024 * 1024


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


def sending(content: Content, media_type: str, headers: Mapping[str, str], status: int = 200) -> Response[bytes]:
    if isinstance(content, bytes):
        return Response(content, status_code=status, media_type=media_type, headers=headers)
    sized = {**headers, "Content-Length": str(len(content))}
    return cast(Response[bytes], Stream(content, status_code=status, media_type=media_type, headers=sized))


async def receiving_backup(reading: Awaitable[T]) -> T:
    """The usual refusal would name the limit of other uploads."""
    try:
        return await reading
    except RequestEntityTooLarge as error:
        raise too_large_to_send() from error


def _as_announced(request: Request[Any, Any, Any], body: Body) -> Body:
    """An empty body means “all as by default”, so one that was lost on its way must not pass for that."""
    if len(body) < (request.content_length or 0):
        raise _cut_short()
    return body


def _cut_short() -> Malformed:
    return Malformed("bad_request", "The request cannot be read.")
