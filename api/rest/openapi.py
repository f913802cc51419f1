"""The OpenAPI document, drawn from the same types that decode requests and encode answers."""

import inspect
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from api.rest.problems import MEDIA_TYPE, Problem
from api.rest.route import Parameter, Route
from projections.views import WarningView
from service.downloads import Download
from service.rights import Right

Json = dict[str, Any]

_FILE = {"schema": {"type": "string", "format": "binary"}}
_PROBLEMS = {
    400: "Broken JSON, a wrong type or an unknown field",
    401: "No token, or a bad one",
    403: "The token's role may not do this",
    404: "No such thing, or it is another club's",
    409: "The present state refuses it",
    413: "Too large",
    415: "The body is not sent as JSON",
    422: "It could never be right",
    429: "Too many bad tokens from this address; see Retry-After",
    503: "The database is away; see Retry-After",
}
_ONLY_FOR_WRITES = (409, 413, 415)
_EXPLAINED = {
    "as_of": "Read as of this position or RFC 3339 timestamp.",
    "dry_run": "Answer as the request would, with status 200, and store nothing.",
    "read_at": "The position at which you read this. If what the write rests on has changed since: 409 changed_since.",
    "after": "The `next` of the page before.",
    "through": "Count only play up to this day, with today's corrections.",
    "Idempotency-Key": "Sending the same request again with this key stores nothing and repeats the answer.",
}


def openapi_document(routes: Sequence[Route]) -> Json:
    types = [Problem, str, list[WarningView]]
    for route in routes:
        parameters = [*route.path_parameters.values(), *route.query_parameters.values()]
        types += [route.body, route.answer, *(parameter.type for parameter in parameters)]
    types = [one for one in dict.fromkeys(types) if one not in (None, type(None), bytes, Download)]
    schemas, components = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    schema_of = dict(zip(types, schemas, strict=True))
    for route in routes:
        if route.method != "GET" and route.answer in schema_of:
            answer = components[schema_of[route.answer]["$ref"].rpartition("/")[2]]
            answer["properties"].setdefault("warnings", schema_of[list[WarningView]])
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schema_of)
    problem = {MEDIA_TYPE: {"schema": schema_of[Problem]}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Boompje",
            "version": version("boompje"),
            "description": "Wiezen seasons, the dames cash, and Kratzen and Boston ledgers for card clubs.",
        },
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": {
                f"Problem{status}": {"description": meaning, "content": problem}
                for status, meaning in _PROBLEMS.items()
            },
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, schema_of: dict[Any, Json]) -> Json:
    summary, _, description = (inspect.getdoc(route.operation) or "").partition("\n\n")
    if route.live:
        description = f"As server-sent events, resuming from `Last-Event-ID`. {description}"
    in_path = dict.fromkeys(route.scope.names, Parameter(str)) | route.path_parameters
    parameters = [_parameter(name, "path", one, schema_of) for name, one in in_path.items()]
    parameters += [_parameter(name, "query", one, schema_of) for name, one in route.query_parameters.items()]
    if route.method != "GET":
        parameters.append(_parameter("Idempotency-Key", "header", Parameter(str, None), schema_of))
    operation: Json = {
        "operationId": route.id,
        "tags": [route.tag],
        "summary": summary.rstrip("."),
        "description": f"{description}\n\nRoles: {', '.join(('host', *(route.right or Right.READ).value))}.".strip(),
        "parameters": parameters,
        "responses": _responses(route, schema_of),
    }
    if route.body is bytes:
        operation["requestBody"] = {"required": True, "content": {"application/octet-stream": _FILE}}
    elif route.body is not None:
        schema = schema_of[route.body]
        operation["requestBody"] = {
            "required": _needs_body(route),
            "content": {"application/json": {"schema": schema}},
        }
    return operation


def _needs_body(route: Route) -> bool:
    try:
        msgspec.json.decode(b"{}", type=route.body)
    except msgspec.ValidationError:
        return True
    return False


def _parameter(name: str, place: str, parameter: Parameter, schema_of: dict[Any, Json]) -> Json:
    schema = dict(schema_of[parameter.type])
    # In an address, leaving a parameter out is the only way to say null.
    if options := [option for option in schema.pop("anyOf", ()) if option != {"type": "null"}]:
        schema |= options[0] if len(options) == 1 else {"anyOf": options}
    if not parameter.required and parameter.default is not None:
        schema["default"] = parameter.default
    described = {"description": _EXPLAINED[name]} if name in _EXPLAINED else {}
    return {"name": name, "in": place, "required": parameter.required, "schema": schema, **described}


def _responses(route: Route, schema_of: dict[Any, Json]) -> Json:
    done: Json = {"description": "Done"}
    if route.live:
        done["content"] = {"text/event-stream": {"schema": {"type": "string"}}}
    elif route.answer is Download:
        done["content"] = {route.media_type: _FILE}
    elif route.status != 204:
        done["content"] = {"application/json": {"schema": schema_of[route.answer]}}
    responses = {str(route.status): done}
    if route.status == 201:
        responses["200"] = done | {"description": "What a dry run would do"}
    if route.method == "GET" and not route.live:
        responses["304"] = {"description": "Unchanged since the ETag in If-None-Match"}
    for status in _PROBLEMS:
        if route.method != "GET" or status not in _ONLY_FOR_WRITES:
            responses[str(status)] = {"$ref": f"#/components/responses/Problem{status}"}
    return responses
