"""Answers OPTIONS. Litestar's own answer names only the methods of the first handler at an address."""

from collections import defaultdict
from collections.abc import Sequence

from litestar import Response
from litestar.handlers import HTTPRouteHandler


def with_options(handlers: Sequence[HTTPRouteHandler]) -> list[HTTPRouteHandler]:
    """Ours come first, or Litestar would add its own."""
    methods_at: dict[str, set[str]] = defaultdict(set)
    for handler in handlers:
        for path in handler.paths:
            methods_at[path].update(handler.http_methods)
    paths_with: dict[str, list[str]] = defaultdict(list)
    for path, methods in methods_at.items():
        if "OPTIONS" not in methods:
            paths_with[", ".join(sorted({*methods, "OPTIONS"}))].append(path)
    return [*(_handler(paths, allow) for allow, paths in paths_with.items()), *handlers]


def _handler(paths: list[str], allow: str) -> HTTPRouteHandler:
    async def options() -> Response[bytes]:
        return Response(b"", status_code=204, headers={"Allow": allow})

    return HTTPRouteHandler(paths, http_method="OPTIONS")(options)
