"""One route as an OpenAPI operation."""

import inspect

import msgspec

from api.rest.decoding import UNKNOWN_PARAMETERS
from api.rest.openapi.descriptions import PARAMETER_BOUNDS, description_of_parameter
from api.rest.openapi.page import FIRST_OPERATIONS, FIRST_STEPS
from api.rest.openapi.schemas import Json, Schemas
from api.rest.route import Parameter, Route
from api.server.problems import MEDIA_TYPE, Problem
from service.core.credentials import PUBLIC
from service.core.downloads import Download

_FILE = {"schema": {"type": "string", "format": "binary"}}
_PROBLEMS = {
    400: "Broken JSON, a wrong type or an unknown field",
    401: "No token, or a bad one",
    403: "The token's role may not do this",
    404: "No such thing, or it is another club's",
    409: "The present state refuses it, or a warning blocks it",
    412: "It is not as If-Match or If-None-Match expects",
    413: "Too large",
    415: "The body is not sent as JSON",
    422: "It could never be right",
    429: "Too many bad tokens from this address; see Retry-After",
    503: "The database is away, or too much is waiting; see Retry-After",
}
_ONLY_FOR_WRITES = (413, 415)
_HEADERS_OF_A_READ = {
    "ETag": "For If-None-Match on the next read, or If-Match on a write.",
    UNKNOWN_PARAMETERS: "The query parameters that were ignored, if any.",
}
_OPTIONAL_TEXT = Parameter(str, None)


def problem_responses(schemas: Schemas) -> Json:
    content = {MEDIA_TYPE: {"schema": schemas.of(Problem)}}
    return {f"Problem{status}": {"description": meaning, "content": content} for status, meaning in _PROBLEMS.items()}


def operation(route: Route, schemas: Schemas) -> Json:
    summary, _, description = (inspect.getdoc(route.operation) or "").partition("\n\n")
    if route.is_feed:
        description = f"As server-sent events, each one of `events`, resuming from `Last-Event-ID`. {description}"
    described: Json = {
        "operationId": route.id,
        # Generators file an operation under its first tag.
        "tags": [route.tag, *([FIRST_STEPS["name"]] if route.id in FIRST_OPERATIONS else [])],
        "summary": summary.rstrip("."),
        "description": f"{description}\n\n{_who_may(route)}".strip(),
        "parameters": _parameters(route, schemas),
        "responses": _responses(route, schemas),
    }
    if _is_public(route) or route.takes_pass:
        described["security"] = [{}, {"token": []}]
    if route.is_upload:
        described["requestBody"] = {"required": True, "content": {"application/octet-stream": _FILE}}
    elif route.body is not None:
        content = {"application/json": {"schema": schemas.of(route.body)}}
        described["requestBody"] = {"required": _needs_body(route), "content": content}
    return described


def _is_public(route: Route) -> bool:
    return route.right is not None and route.right.allows(PUBLIC)


def _who_may(route: Route) -> str:
    if route.right is None:
        return "Roles: any."
    roles = f"Roles: {', '.join(role for role in dict.fromkeys(('host', *route.right.value)) if role != PUBLIC.role)}."
    if not _is_public(route):
        return roles
    present_only = "as_of" in route.query_parameters and not route.public_past
    return f"{roles} A public club needs no token{', except for `as_of`' if present_only else ''}."


def _needs_body(route: Route) -> bool:
    try:
        msgspec.json.decode(b"{}", type=route.body)
    except msgspec.ValidationError:
        return True
    return False


def _parameters(route: Route, schemas: Schemas) -> list[Json]:
    by_place = {
        "path": dict.fromkeys(route.scope.names, Parameter(str)) | route.path_parameters,
        "query": route.query_parameters | ({"pass": _OPTIONAL_TEXT} if route.takes_pass else {}),
        "header": {} if route.method == "GET" else {"Idempotency-Key": _OPTIONAL_TEXT},
    }
    return [_parameter(name, place, one, schemas) for place, named in by_place.items() for name, one in named.items()]


def _parameter(name: str, place: str, parameter: Parameter, schemas: Schemas) -> Json:
    schema = schemas.of(parameter.type)
    # In an address, leaving a parameter out is the only way to say null.
    if options := [option for option in schema.pop("anyOf", ()) if option != {"type": "null"}]:
        schema |= options[0] if len(options) == 1 else {"anyOf": options}
    if not parameter.required and parameter.default is not None:
        schema["default"] = parameter.default
    schema |= PARAMETER_BOUNDS.get(name, {})
    described = {"description": text} if (text := description_of_parameter(place, name)) else {}
    return {"name": name, "in": place, "required": parameter.required, "schema": schema, **described}


def _responses(route: Route, schemas: Schemas) -> Json:
    done: Json = {"description": "Done"}
    if route.live:
        done["content"] = {"text/event-stream": {"schema": {"type": "string"}}}
    elif route.answer is Download:
        done["content"] = {route.media_type: _FILE}
    elif route.status != 204:
        done["content"] = {"application/json": {"schema": schemas.response_schema(route)}}
    responses = {str(route.status): done}
    if route.status == 201:
        responses["200"] = done | {"description": "What a dry run would do"}
    if route.method == "GET" and not route.live:
        done["headers"] = {
            name: {"description": meaning, "schema": {"type": "string"}} for name, meaning in _HEADERS_OF_A_READ.items()
        }
        responses["304"] = {"description": "Unchanged since the ETag in If-None-Match"}
    for status in _PROBLEMS:
        if route.method != "GET" or status not in _ONLY_FOR_WRITES:
            responses[str(status)] = {"$ref": f"#/components/responses/Problem{status}"}
    return responses
