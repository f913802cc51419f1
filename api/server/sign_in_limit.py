"""Answers 429 to an address that keeps offering bad tokens, on the API and the pages alike.

Only an answer that was a 401 anyway is replaced. So a good token always gets in,
however many mistakes are made behind the same router.
"""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from litestar import Request, Response
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from api.languages import preferred
from api.server.problems import problem
from domain.core.refusals import TooManyAttempts
from projections.core.localizer import Localizer

WINDOW_SECONDS = 60
MAX_ADDRESSES = 50_000

_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


@dataclass
class Failures:
    """This worker's count for each address, over the minute since its first failure."""

    limit: int
    clock: Callable[[], float] = time.monotonic
    _windows: OrderedDict[str, tuple[float, int]] = field(default_factory=OrderedDict)

    def add(self, address: str) -> int:
        """Returns the seconds to wait, or 0 within the limit."""
        now, windows = self.clock(), self._windows
        while windows and (next(iter(windows.values()))[0] <= now or len(windows) > MAX_ADDRESSES):
            windows.popitem(last=False)
        ends, count = windows.get(address, (now + WINDOW_SECONDS, 0))
        windows[address] = ends, count + 1
        return math.ceil(ends - now) if count >= self.limit else 0


@dataclass(frozen=True)
class SignInLimit:
    app: ASGIApp
    failures: Failures

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        replaced = False

        async def limiting(message: Message) -> None:
            nonlocal replaced
            if message["type"] == "http.response.start" and message["status"] == 401:
                request: Request[Any, Any, Any] = Request(scope)
                address = request.client.host if request.client else ""
                if _offers_a_token(request) and (seconds := self.failures.add(address)):
                    replaced = True
                    await _refusal(request, seconds).to_asgi_response(None, request)(scope, receive, send)
            if not replaced:
                await send(message)

        await self.app(scope, receive, limiting)


def _offers_a_token(request: Request[Any, Any, Any]) -> bool:
    """Someone who only comes by without one must still be shown where to sign in."""
    in_address = "bpj_" in request.scope["path"] or b"bpj_" in request.scope["query_string"]
    return in_address or "authorization" in request.headers or request.content_type[0] in _FORMS


def _refusal(request: Request[Any, Any, Any], seconds: int) -> Response[bytes]:
    refusal = TooManyAttempts(
        "too_many_attempts", "Too many wrong tokens were tried from here. Check yours, and try again in a minute."
    )
    localizer = Localizer(preferred(request.headers.get("accept-language", "")))
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/v1/"):
        response = Response(
            localizer.say(refusal.message).encode(), status_code=refusal.status, media_type="text/plain"
        )
    else:
        response = problem(refusal, localizer)
    response.set_header("Retry-After", str(seconds))
    return response
