"""Litestar handlers for the routes, and the three addresses outside /v1."""

from functools import cache
from importlib.resources import files
from typing import Any

import litestar
import msgspec
from litestar import Request, Response
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath

from api.rest.decoding import ignored_parameters
from api.rest.live import stream
from api.rest.openapi import openapi_document
from api.rest.openapi.page import DOCS_PAGE
from api.rest.request import RestRequest
from api.rest.route import Route
from api.rest.routes import ROUTES
from api.server.bodies import MAX_JSON_BYTES, MAX_UPLOAD_BYTES, has_arrived, receiving_backup, spooled_body, whole_body
from api.server.pools import pools_of
from api.server.routing import http_methods
from domain.core.refusals import nothing_here
from service.backups.club_files import MOST_SENT_BYTES
from service.core.downloads import Spool

_DOCS_ASSETS = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}
_MOST_BYTES = {bytes: MAX_UPLOAD_BYTES, Spool: MOST_SENT_BYTES}
_READ = http_methods("GET")


def _handler(route: Route) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        return await (_read if route.method == "GET" else _write)(
            RestRequest(route, request, request.app.state.runtime)
        )

    return HTTPRouteHandler(
        route.path.replace("}", ":str}"),
        http_method=http_methods(route.method),
        name=route.id,
        status_code=200,
        request_max_body_size=_MOST_BYTES.get(route.body, MAX_JSON_BYTES),
    )(handle)


async def _read(rest_request: RestRequest) -> Response[Any]:
    request, pools = rest_request.request, pools_of(rest_request.request)
    if rest_request.route.live:
        response = await stream(rest_request)
    elif rest_request.is_heavy:
        access, _ = await pools.reads.run(rest_request.lane, rest_request.enter)
        response = await pools.heavy_read(request, access.caller, rest_request.fingerprint, rest_request.respond)
    elif rest_request.route.cacheable:
        response = await pools.reads.share(rest_request.lane, rest_request.fingerprint, rest_request.respond)
    else:
        response = await pools.reads.run(rest_request.lane, rest_request.respond)
    if rest_request.query:
        response.headers.update(ignored_parameters(rest_request.route, rest_request.query))
    return response


async def _write(rest_request: RestRequest) -> Response[Any]:
    route, request, pools = rest_request.route, rest_request.request, pools_of(rest_request.request)
    if route.body is not None:
        if route.is_upload or route.mails or not has_arrived(request):
            await pools.writes.run(rest_request.lane, rest_request.enter)
        rest_request.body = await (
            receiving_backup(spooled_body(request)) if route.body is Spool else whole_body(request)
        )
    if route.mails:
        return await pools.send_mail(request, rest_request.respond)
    if route.is_upload:
        return await pools.upload(request, rest_request.respond)
    return await pools.writes.run(rest_request.lane, rest_request.respond)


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
    return DOCS_PAGE


@litestar.route("/docs/{name:str}", http_method=_READ, sync_to_thread=True)
def docs_asset(name: FromPath[str]) -> Response[bytes]:
    if name not in _DOCS_ASSETS:
        raise nothing_here()
    return Response((files("swagger_ui") / "static" / name).read_bytes(), media_type=_DOCS_ASSETS[name])


def rest_handlers() -> list[HTTPRouteHandler]:
    return [*map(_handler, ROUTES), health, openapi, docs, docs_asset]
