"""Gives every request an id, a line in the log and a count."""

import logging
import re
import secrets
import time
from dataclasses import dataclass
from http import HTTPMethod
from typing import cast

from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send

from api.server.logs import request_id
from api.server.metrics import Metrics

log = logging.getLogger("boompje.requests")

_HEADER = b"x-request-id"
_GIVEN_ID = re.compile(rb"[A-Za-z0-9-]{1,64}")
_METHODS = frozenset(HTTPMethod)


@dataclass(frozen=True)
class Observed:
    app: ASGIApp
    metrics: Metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, identifier = time.perf_counter(), _identifier(scope)

        async def observing(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (_HEADER, identifier.encode())]
                self._record(cast(HTTPScope, scope), message["status"], time.perf_counter() - began)
            await send(message)

        reset = request_id.set(identifier)
        try:
            await self.app(scope, receive, observing)
        finally:
            request_id.reset(reset)

    def _record(self, scope: HTTPScope, status: int, seconds: float) -> None:
        # The template only: a path or a query may hold a pass.
        route = scope.get("path_template") or ("/" if "route_handler" in scope else "unmatched")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        self.metrics.count(method, route, status, seconds)
        fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        if status in (401, 429) and scope["client"]:
            fields["client"] = scope["client"][0]
        level = logging.ERROR if status >= 500 else logging.WARNING if status == 429 else logging.INFO
        if log.isEnabledFor(level):
            # `log.log` would first search the stack for this line, which the log does not show.
            log.handle(log.makeRecord(log.name, level, "", 0, "request", (), None, extra={"fields": fields}))


def _identifier(scope: Scope) -> str:
    """A proxy's id is kept, so that its log and ours can be joined."""
    for name, value in scope["headers"]:
        if name == _HEADER and _GIVEN_ID.fullmatch(value):
            return value.decode()
    return secrets.token_hex(8)
