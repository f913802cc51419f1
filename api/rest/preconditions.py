"""If-Match and If-None-Match, as RFC 9110 has them."""

from collections.abc import Callable, Mapping
from typing import Any

from api.rest.route import Route
from api.rest.routes import ROUTES
from api.server.answers import names_etag, precondition_failed
from service.core.access import Access
from service.core.pinned import is_retry, pinned

_READS: dict[str, Route] = {route.path: route for route in ROUTES if route.method == "GET" and not route.live}


def guard_write(headers: Mapping[str, str], route: Route, access: Any, etag_of: Callable[[Route], str]) -> Any:
    """The access to write with."""
    must_match, must_differ = headers.get("if-match"), headers.get("if-none-match")
    if (must_match is None and must_differ is None) or is_retry(access):
        return access
    read = _nearest_read(route.path)
    if must_match is not None and not (read and names_etag(must_match, etag_of(read), weak=False)):
        raise precondition_failed()
    if (
        must_differ is not None
        and read
        and read.path == route.path
        and names_etag(must_differ, etag_of(read), weak=True)
    ):
        raise precondition_failed()
    return pinned(access, precondition_failed()) if isinstance(access, Access) else access


def _nearest_read(path: str) -> Route | None:
    """Most writes have an address that cannot be read. A deal, for one, goes by the ETag of its boompje."""
    while path and path not in _READS:
        path = path.rpartition("/")[0]
    return _READS.get(path)
