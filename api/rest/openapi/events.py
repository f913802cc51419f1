"""Events typed by their `type`, from the table of topics. A new topic appears here by itself."""

from collections import defaultdict
from typing import Any

import msgspec

from api.rest.route import EVENT_LISTS
from domain.facts import TextRef
from projections.club_log import SECRETS
from projections.feed import event_type
from service.topics import CLUB_STREAM_KINDS
from service.topics.club import CLUB

REF = "#/components/schemas/"

_KINDS = {CLUB.name: CLUB, **CLUB_STREAM_KINDS}
_TEXT = {
    "description": "A name or a remark. It is null once it has been erased.",
    "anyOf": [{"type": "string"}, {"type": "null"}],
}


def event_list(kind: str, answer: type, components: dict[str, Any]) -> dict[str, str]:
    """Adds the schemas of one kind of stream to `components`, and refers to its list of events."""
    title = kind.removesuffix("s").title()
    events = {}
    for type, versions in _data_by_type(kind, f"{title}Data", components).items():
        data = versions[0] if len(versions) == 1 else {"anyOf": versions}
        name = f"{title}Event{type.title().replace('.', '').replace('_', '')}"
        events[type] = _add(components, name, EVENT_LISTS[answer], type={"type": "string", "enum": [type]}, data=data)
    components[f"{title}Event"] = {
        "title": f"{title}Event",
        "description": "An event as it was written. `type` says what `data` holds. Skip a type that you do not know.",
        "oneOf": list(events.values()),
        "discriminator": {"propertyName": "type", "mapping": {type: one["$ref"] for type, one in events.items()}},
    }
    listed = {"type": "array", "items": {"$ref": f"{REF}{title}Event"}}
    return _add(components, f"{title}EventList", answer, events=listed)


def _data_by_type(kind: str, prefix: str, components: dict[str, Any]) -> dict[str, list[Any]]:
    """Apart from the forms and views and under a prefix, so that a stored type can never make one change its name."""
    versions = _KINDS[kind].mapper.versions
    stored = [version.stored for version in versions.values()]
    schemas, parts = msgspec.json.schema_components(stored, ref_template=REF + prefix + "{name}")
    for name, part in parts.items():
        part.pop("additionalProperties", None)  # a later version may have more
        for secret in part.get("properties", {}).keys() & SECRETS:
            del part["properties"][secret]
            part["required"].remove(secret)
        components[prefix + name] = (_TEXT if name == TextRef.__name__ else part) | {"title": prefix + name}
    by_type = defaultdict(list)
    for topic, schema in zip(versions, schemas, strict=True):
        by_type[event_type(topic)].append(schema)
    return by_type


def _add(components: dict[str, Any], name: str, like: type, **fields: object) -> dict[str, str]:
    plain = components[like.__name__]
    components[name] = plain | {"title": name, "properties": plain["properties"] | fields}
    return {"$ref": REF + name}
