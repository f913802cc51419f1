"""The JSON schemas of all that the routes take and give."""

from collections.abc import Sequence
from typing import Any

import msgspec

from api.rest.openapi.events import REF, event_list
from api.rest.openapi.examples import FORMS
from api.rest.route import Route
from api.server.problems import Problem
from domain.core.fields import BOUNDS
from projections.core.feed import EventList
from projections.core.views import Warnings
from service.core.downloads import Download, Spool

Json = dict[str, Any]

# A union's tag is no field, and so has no annotation.
_TAGS = {"action": "Which correction this is.", "kind": "How it is scored.", "outcome": "Whether anyone played."}
# These repeat the fields of others, and take the descriptions from there.
_MIRRORS = {
    "EntryForm": ["DealForm", "PenaltyForm"],
    "Rules": ["RulesForm"],
    "BostonTariff": ["BostonRulesForm"],
    "BostonPrice": ["BostonPriceForm"],
    "DamesView": ["AccountView"],
    "Prizes": ["ChampionshipView"],
}


class Schemas:
    def __init__(self, routes: Sequence[Route]) -> None:
        types = [Problem, str, Warnings]
        for route in routes:
            parameters = [*route.path_parameters.values(), *route.query_parameters.values()]
            types += [route.body, route.answer, *(parameter.type for parameter in parameters)]
        types = [one for one in dict.fromkeys(types) if one not in (None, type(None), bytes, Spool, Download)]
        schemas, self.components = msgspec.json.schema_components(types, ref_template=REF + "{name}")
        self._by_type: dict[Any, Json] = dict(zip(types, schemas, strict=True))
        for route in routes:
            if route.method != "GET" and route.answer in self._by_type:
                answer = self.components[self.of(route.answer)["$ref"].removeprefix(REF)]
                answer["properties"].setdefault("warnings", self.of(Warnings))
        kinds = dict.fromkeys(_stream_kind(one) for one in routes if one.answer is EventList)
        self._event_lists = {kind: event_list(kind, self.components) for kind in kinds}
        for name, component in self.components.items():
            _explain(name, component)
        for name, originals in _MIRRORS.items():
            for original in originals:
                _describe_like(self.components[original], self.components[name])
        for component in self.components.values():
            for field in component.get("properties", {}).values():
                # It says nothing, and makes generators take the field for one that is always there.
                if field.get("default", ...) is None:
                    del field["default"]
                if field.get("items") is False:  # maxItems says the same, and openapi-python-client cannot read this
                    del field["items"]

    def of(self, type: Any) -> Json:
        return dict(self._by_type[type])

    def response_schema(self, route: Route) -> Json:
        return self._event_lists[_stream_kind(route)] if route.answer is EventList else self.of(route.answer)


def _stream_kind(route: Route) -> str:
    """A stream's address ends in its kind and its id."""
    return route.scope.prefix.split("/")[-2]


def _explain(name: str, component: Json) -> None:
    if "." in name:  # two types share a name, and generators name their classes by the title
        component["title"] = name
    if name in FORMS:
        component["examples"] = FORMS[name]
    # Only a form is closed to other fields, and only what is sent has bounds.
    is_sent = component.get("additionalProperties") is False
    for field, schema in component.get("properties", {}).items():
        value = next((option for option in schema.get("anyOf", ()) if option != {"type": "null"}), schema)
        # Whichever side of `| None` the annotation is on, words go on the field and bounds on its value.
        for key in ("description", "examples"):
            if key in value:
                schema.setdefault(key, value.pop(key))
        bounds = value.pop(BOUNDS, {}) | schema.pop(BOUNDS, {})
        for key, bound in bounds.items() if is_sent else ():
            (value.get("items", value) if key in ("minimum", "maximum") else value)[key] = bound
        if field in _TAGS and len(schema.get("enum", ())) == 1:
            schema.setdefault("description", _TAGS[field])


def _describe_like(original: Json, mirror: Json) -> None:
    for field, schema in mirror["properties"].items():
        if description := original["properties"].get(field, {}).get("description"):
            schema.setdefault("description", description)
