"""What the routes of the API and of the pages share: scopes, methods, and the answer to OPTIONS."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from litestar import Response
from litestar.handlers import HTTPRouteHandler


@dataclass(frozen=True)
class Scope:
    """Where routes hang, and how a caller gets in: `enter(call, *the prefix's parameters)`."""

    prefix: str
    enter: Callable[..., Any]
    has_history: bool = False  # its reads take ?as_of=

    @cached_property
    def names(self) -> list[str]:
        return path_names(self.prefix)

    def names_in(self, params: Mapping[str, str]) -> tuple[str, ...]:
        """Which club, season or game a path is in."""
        return tuple(params[name] for name in self.names)


def path_names(path: str) -> list[str]:
    return re.findall(r"\{(\w+)\}", path)


def http_methods(method: str) -> list[Any]:
    return [method, "HEAD"] if method == "GET" else [method]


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
