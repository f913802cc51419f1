"""Answers OPTIONS. Litestar's own answer names only the methods of the first handler at an address."""

from collections import defaultdict
from collections.abc import Sequence

from litestar import Response
from litestar.handlers import HTTPRouteHandler


def with_options(handlers: Sequence[HTTPRouteHandler]) -> list[HTTPRouteHandler]:
    methods: dict[str, set[str]] = defaultdict(set)
    for handler in handlers:
        for path in handler.paths:
            methods[path].update(handler.http_methods)
    # These come first, or Litestar would add its own.
    return [*(_handler(path, taken) for path, taken in methods.items() if "OPTIONS" not in taken), *handlers]


def _handler(path: str, methods: set[str]) -> HTTPRouteHandler:
    async def options() -> Response[bytes]:
        return Response(b"", status_code=204, headers={"Allow": ", ".join(sorted({*methods, "OPTIONS"}))})

    return HTTPRouteHandler(path, http_method="OPTIONS")(options)
