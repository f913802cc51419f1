"""Opens the API to scripts on any site. That is safe because it takes no cookies: a script must bring its own token.

The pages do take cookies, and stay closed. Litestar's own setting for this would open them too.
"""

from dataclasses import dataclass

from litestar.types import ASGIApp, Message, Receive, Scope, Send

_ON_EVERY_ANSWER = [
    (b"access-control-allow-origin", b"*"),
    (
        b"access-control-expose-headers",
        b"Allow, Boompje-Unknown-Parameters, Boompje-Warnings, Content-Disposition, ETag, Location, Retry-After, "
        b"WWW-Authenticate, X-Request-ID",
    ),
]


@dataclass(frozen=True)
class CrossOrigin:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (scope["path"].startswith("/v1/") or scope["path"] in ("/v1", "/openapi.json")):
            return await self.app(scope, receive, send)

        async def opening(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_ON_EVERY_ANSWER]
            await send(message)

        if scope.get("method") == "OPTIONS" and b"access-control-request-method" in (asked := dict(scope["headers"])):
            # Also where there is no route: the script should get the 404 or 405, not a failure without a cause.
            allowed = [
                (b"access-control-allow-methods", b"GET, HEAD, POST, PUT, PATCH, DELETE"),
                (b"access-control-allow-headers", asked.get(b"access-control-request-headers", b"authorization")),
                (b"access-control-max-age", b"86400"),
            ]
            await opening({"type": "http.response.start", "status": 204, "headers": allowed})
            return await send({"type": "http.response.body", "body": b"", "more_body": False})
        return await self.app(scope, receive, opening)
