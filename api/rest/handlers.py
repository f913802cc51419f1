"""Litestar handlers for the routes, and the three addresses outside /v1."""

from functools import cache
from importlib.resources import files
from typing import Any

import litestar
import msgspec
from litestar import Request, Response
from litestar.concurrency import sync_to_thread
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath

from api.bodies import has_arrived, whole
from api.rest.decoding import MAX_JSON_BYTES, MAX_UPLOAD_BYTES, ignored_parameters
from api.rest.live import stream
from api.rest.openapi import openapi_document
from api.rest.request import RestRequest
from api.rest.route import Route, http_methods
from api.rest.routes import ROUTES
from api.rest.turns import Turns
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
_READ = http_methods("GET")


def _handler(route: Route) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        return await (_read if route.method == "GET" else _write)(RestRequest(route, request))

    return HTTPRouteHandler(
        route.path.replace("}", ":str}"),
        http_method=http_methods(route.method),
        name=route.id,
        status_code=200,
        request_max_body_size=MAX_UPLOAD_BYTES if route.body is bytes else MAX_JSON_BYTES,
    )(handle)


async def _read(rest_request: RestRequest) -> Response[Any]:
    if rest_request.route.live:
        response = await stream(rest_request)
    elif answer := await rest_request.repeated():
        response = rest_request.response_to_read(answer)
    else:
        response = await sync_to_thread(rest_request.respond)
    if rest_request.query:
        response.headers.update(ignored_parameters(rest_request.route, rest_request.query))
    return response


async def _write(rest_request: RestRequest) -> Response[Any]:
    if rest_request.route.body is not None:
        if not has_arrived(rest_request.request):
            await sync_to_thread(rest_request.enter)
        rest_request.body = await whole(rest_request.request.body())
    request = rest_request.request
    turns: Turns = request.app.state.turns
    return await turns.run(
        tuple(request.path_params[name] for name in rest_request.route.scope.names), rest_request.respond
    )


# OPTIONS is what HAProxy asks unless it is told otherwise.
@litestar.route("/health", http_method=[*_READ, "OPTIONS"], sync_to_thread=True)
def health(request: Request[Any, Any, Any]) -> Response[Any]:
    request.app.state.runtime.check_health()
    if request.method == "OPTIONS":
        return Response(b"", status_code=204, headers={"Allow": "GET, HEAD, OPTIONS"})
    return Response({"status": "ok"})


@cache
def _openapi() -> bytes:
    return msgspec.json.encode(openapi_document(ROUTES))


@litestar.route("/openapi.json", http_method=_READ, media_type="application/json", sync_to_thread=True)
def openapi() -> bytes:
    return _openapi()


@litestar.route("/docs", http_method=_READ, media_type="text/html")
async def docs() -> str:
    return _DOCS_PAGE


@litestar.route("/docs/{name:str}", http_method=_READ, sync_to_thread=True)
def docs_asset(name: FromPath[str]) -> Response[bytes]:
    if name not in _DOCS_ASSETS:
        raise nothing_here()
    return Response((files("swagger_ui") / "static" / name).read_bytes(), media_type=_DOCS_ASSETS[name])


def rest_handlers() -> list[HTTPRouteHandler]:
    return [*map(_handler, ROUTES), health, openapi, docs, docs_asset]
