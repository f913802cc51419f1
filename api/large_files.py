"""Large files pass through a `Spool` both ways, so that a slow client holds no memory, thread or database."""

from collections.abc import Awaitable, Mapping
from typing import TypeVar, cast

from litestar import Response
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.response import Stream

from service.club_files import too_large_to_send
from service.core.downloads import Content

T = TypeVar("T")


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
