"""The events of a season or a game, as clients read them."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from domain.facts import Recorded, TextRef
from projections.localizer import Localizer
from projections.views import ActorView, View

_MEMBER_FIELDS = frozenset(
    {
        "member",
        "members",
        "players",
        "won",
        "lost",
        "contenders",
        "drawn_out",
        "kratzer",
        "dealer",
        "payer",
        "payee",
    }
)


class EventView(View, frozen=True):
    position: int
    type: str
    recorded_at: datetime
    actor: ActorView
    data: dict[str, Any]
    hash: str


class EventList(View, frozen=True):
    events: list[EventView]
    next: int | None
    position: int


class Erasure(View, frozen=True):
    event: int
    erased: int
    position: int


def event_type(topic: str) -> str:
    """A topic without its format version: `deal.recorded.v1` is `deal.recorded`."""
    return topic.rpartition(".v")[0]


def event_view(record: Recorded, topic: str, localizer: Localizer) -> EventView:
    data = _with_texts(msgspec.to_builtins(record.data), localizer)
    actor = localizer.actor(record.actor)
    return EventView(record.position, event_type(topic), record.recorded_at, actor, data, record.hash)


def members_named(event: object) -> set[int]:
    return _numbers(event, _MEMBER_FIELDS)


def boompjes_named(event: object) -> set[int]:
    return _numbers(event, frozenset({"boompje", "boompjes"}))


def texts_named(event: object) -> list[TextRef]:
    return [value for _, value in _leaves("", event) if isinstance(value, TextRef)]


def _numbers(event: object, fields: frozenset[str]) -> set[int]:
    return {value for field, value in _leaves("", event) if field in fields and isinstance(value, int)}


def _leaves(field: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, msgspec.Struct) and not isinstance(value, TextRef):
        for name in value.__struct_fields__:
            yield from _leaves(name, getattr(value, name))
    elif isinstance(value, tuple):
        for item in value:
            yield from _leaves(field, item)
    else:
        yield field, value


def _with_texts(value: Any, localizer: Localizer) -> Any:
    if isinstance(value, dict):
        if "text_id" in value:
            return localizer.text(TextRef(**value))
        return {key: _with_texts(item, localizer) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_texts(item, localizer) for item in value]
    return value
