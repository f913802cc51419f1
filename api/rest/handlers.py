"""Litestar handlers for the routes, and the three addresses outside /v1."""

from functools import cache
from importlib.resources import files
from typing import Any, Literal

import msgspec
from litestar import Request, Response, get
from litestar.concurrency import sync_to_thread
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath

from api.rest.decoding import MAX_JSON_BYTES, MAX_UPLOAD_BYTES
from api.rest.live import stream_feed
from api.rest.openapi import openapi_document
from api.rest.request import RestRequest
from api.rest.route import Route
from api.rest.routes import ROUTES
from domain.refusals import nothing_here

_DOCS_ASSETS = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}
_DOCS_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Boompje API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="docs"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({url: "/openapi.json", dom_id: "#docs", validatorUrl: null, docExpansion: "none"})</script>
</html>
"""


def _handler(route: Route) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        if route.live:
            return await stream_feed(RestRequest(route, request))
        rest_request = RestRequest(route, request, b"" if route.body is None else await request.body())
        if route.method == "GET" and (repeated := await rest_request.repeat()):
            return repeated
        return await sync_to_thread(rest_request.respond)

    method: Any = route.method
    limit = MAX_UPLOAD_BYTES if route.body is bytes else MAX_JSON_BYTES
    path = route.path.replace("}", ":str}")
    return HTTPRouteHandler(path, http_method=method, name=route.id, status_code=200, request_max_body_size=limit)(
        handle
    )


@get("/health", sync_to_thread=True)
def health(request: Request[Any, Any, Any]) -> dict[str, Literal["ok"]]:
    request.app.state.runtime.check_health()
    return {"status": "ok"}


@cache
def _openapi() -> bytes:
    return msgspec.json.encode(openapi_document(ROUTES))


@get("/openapi.json", media_type="application/json", sync_to_thread=True)
def openapi() -> bytes:
    return _openapi()


@get("/docs", media_type="text/html")
async def docs() -> str:
    return _DOCS_PAGE


@get("/docs/{name:str}", sync_to_thread=True)
def docs_asset(name: FromPath[str]) -> Response[bytes]:
    if name not in _DOCS_ASSETS:
        raise nothing_here()
    return Response((files("swagger_ui") / "static" / name).read_bytes(), media_type=_DOCS_ASSETS[name])


def rest_handlers() -> list[HTTPRouteHandler]:
    return [*map(_handler, ROUTES), health, openapi, docs, docs_asset]
