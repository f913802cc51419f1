"""If-Match and If-None-Match, as RFC 9110 has them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from api.http_refusals import PreconditionFailed
from api.rest.route import Route
from api.rest.routes import ROUTES
from service.core.access import Access
from service.core.pinned import is_retry, pinned

_READS: dict[str, Route] = {route.path: route for route in ROUTES if route.method == "GET" and not route.live}
_TAG = re.compile(r'(W/)?("[^"]*")')


def is_unchanged(headers: Mapping[str, str], etag: str) -> bool:
    """For a read: whether 304 will do."""
    if "if-match" in headers and not _names(headers["if-match"], etag, weak=False):
        raise _failed()
    return _names(headers.get("if-none-match", ""), etag, weak=True)


def guard_write(headers: Mapping[str, str], route: Route, access: Any, etag_of: Callable[[Route], str]) -> Any:
    """The access to write with."""
    must_match, must_differ = headers.get("if-match"), headers.get("if-none-match")
    if (must_match is None and must_differ is None) or is_retry(access):
        return access
    read = _nearest_read(route.path)
    if must_match is not None and not (read and _names(must_match, etag_of(read), weak=False)):
        raise _failed()
    if must_differ is not None and read and read.path == route.path and _names(must_differ, etag_of(read), weak=True):
        raise _failed()
    return pinned(access, _failed()) if isinstance(access, Access) else access


def _nearest_read(path: str) -> Route | None:
    """Most writes have an address that cannot be read. A deal, for one, goes by the ETag of its boompje."""
    while path and path not in _READS:
        path = path.rpartition("/")[0]
    return _READS.get(path)


def _names(header: str, etag: str, *, weak: bool) -> bool:
    return header == "*" or any(tag == etag and (weak or not mark) for mark, tag in _TAG.findall(header))


def _failed() -> PreconditionFailed:
    return PreconditionFailed(
        "precondition_failed", "This is not as If-Match or If-None-Match expects, so nothing was done. Read it again."
    )
