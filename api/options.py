"""Answers OPTIONS. Litestar's own answer names only the methods of the first handler at an address."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from functools import cache

from litestar import Litestar, Response
from litestar.handlers import HTTPRouteHandler
from litestar.routes import HTTPRoute


def register_with_options(app: Litestar, handlers: Sequence[HTTPRouteHandler]) -> None:
    """As `app.register` for each, which would go through all routes again for every one: a second of each start."""
    at_path: dict[str, list[HTTPRouteHandler]] = defaultdict(list)

    def adopt(handler: HTTPRouteHandler) -> HTTPRouteHandler:
        handler = copy(handler)  # registering changes it, and a process may make more than one app
        handler.owner = app
        handler.on_registration(app)
        return handler

    for handler in map(adopt, handlers):
        for path in handler.paths:
            at_path[path].append(handler)
    options = cache(lambda methods: adopt(_handler(methods)))
    for path, own in at_path.items():
        methods = frozenset(method for handler in own for method in handler.http_methods)
        route = HTTPRoute(path=path, route_handlers=own if "OPTIONS" in methods else [*own, options(methods)])
        route.create_handler_map()
        app.routes.append(route)
    app.asgi_router.construct_routing_trie()


def _handler(methods: frozenset[str]) -> HTTPRouteHandler:
    async def options() -> Response[bytes]:
        return Response(b"", status_code=204, headers={"Allow": ", ".join(sorted({*methods, "OPTIONS"}))})

    return HTTPRouteHandler(http_method="OPTIONS")(options)
