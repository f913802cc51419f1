"""Events typed by their `type`, from the table of topics. A new topic appears here by itself."""

from fractions import Fraction
from typing import Any

import msgspec

from domain.core.facts import TextRef
from projections.club.log import SECRETS
from projections.core.feed import EventList, EventView, event_type
from service.topics import CLUB_STREAM_KINDS
from service.topics.club import CLUB

REF = "#/components/schemas/"

_KINDS = {CLUB.name: CLUB, **CLUB_STREAM_KINDS}
_OWN_TYPES: dict[type, dict[str, Any]] = {
    Fraction: {"description": "An exact number, such as `26/5`.", "type": "string"}
}
_TEXT = {
    "description": "A name or a remark. It is null once it has been erased.",
    "anyOf": [{"type": "string"}, {"type": "null"}],
}


def event_list(kind: str, components: dict[str, Any]) -> dict[str, str]:
    """Adds the schemas of one kind of stream to `components`, and refers to its list of events."""
    title = kind.removesuffix("s").title()
    events = {}
    for type, data in _data_by_type(kind, f"{title}Data", components).items():
        name = f"{title}Event{type.title().replace('.', '').replace('_', '')}"
        events[type] = _add(components, name, EventView, type={"type": "string", "enum": [type]}, data=data)
    components[f"{title}Event"] = {
        "title": f"{title}Event",
        "description": "An event. `type` says what `data` holds. Skip a type that you do not know.",
        "oneOf": list(events.values()),
        "discriminator": {"propertyName": "type", "mapping": {type: one["$ref"] for type, one in events.items()}},
    }
    listed = {"type": "array", "items": {"$ref": f"{REF}{title}Event"}}
    return _add(components, f"{title}EventList", EventList, events=listed)


def _data_by_type(kind: str, prefix: str, components: dict[str, Any]) -> dict[str, Any]:
    """Apart from the forms and views and under a prefix, so that an event can never make one change its name."""
    newest = _KINDS[kind].mapper.newest
    schemas, parts = msgspec.json.schema_components(
        newest, ref_template=REF + prefix + "{name}", schema_hook=_OWN_TYPES.__getitem__
    )
    for name, part in parts.items():
        part.pop("additionalProperties", None)  # a later version may have more
        for secret in part.get("properties", {}).keys() & SECRETS:
            del part["properties"][secret]
        part["required"] = list(part["properties"])  # also those with a default
        components[prefix + name] = (_TEXT if name == TextRef.__name__ else part) | {"title": prefix + name}
    return dict(zip(map(event_type, newest.values()), schemas, strict=True))


def _add(components: dict[str, Any], name: str, like: type, **fields: object) -> dict[str, str]:
    plain = components[like.__name__]
    components[name] = plain | {"title": name, "properties": plain["properties"] | fields}
    return {"$ref": REF + name}
