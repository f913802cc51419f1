"""The OpenAPI document, drawn from the same types that decode requests and encode answers.

A field's description, example and bounds are in its annotation: see `domain/core/fields.py`.
"""

from collections.abc import Sequence
from importlib.metadata import version

from api.rest.openapi.operations import operation, problem_responses
from api.rest.openapi.page import FIRST_STEPS
from api.rest.openapi.schemas import Json, Schemas
from api.rest.route import Route

_ABOUT = """Wiezen seasons, the dames cash, and Kratzen and Boston ledgers for card clubs.

Money is an integer: cents, Rappen or fiches. Answers may gain fields, choices and types of event.
`Accept-Language` picks English, Dutch, German or French. Any origin may call, and no cookies are taken."""


def openapi_document(routes: Sequence[Route]) -> Json:
    schemas = Schemas(routes)
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Boompje", "version": version("boompje"), "description": _ABOUT},
        "security": [{"token": []}],
        "tags": [FIRST_STEPS],
        "paths": paths,
        "components": {
            "schemas": schemas.components,
            "responses": problem_responses(schemas),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
