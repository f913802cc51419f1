"""The events of a season or a game, as clients read them."""

from datetime import datetime
from typing import Annotated, Any, Protocol

import msgspec

from domain import glossary as g
from domain.facts import E, Recorded, TextRef
from domain.fields import about
from projections.localizer import Localizer
from projections.views import ActorView, View


class WithTopic(Recorded[E], Protocol[E]):
    """An event with the topic that it is stored under."""

    @property
    def topic(self) -> str: ...


class EventView(View, frozen=True):
    position: g.Position
    type: str
    recorded_at: g.RecordedAt
    actor: Annotated[ActorView, g.ACTOR]
    data: dict[str, Any]
    hash: g.Hash


class EventList(View, frozen=True):
    events: list[EventView]
    next: g.Next | None
    position: g.Position


class LiveLink(View, frozen=True):
    token: Annotated[str, about("The pass.")]
    path: Annotated[str, about("The address that it opens.")]
    expires_at: Annotated[datetime, about("When the feed ends, and a new address is needed.")]
    position: g.Position


class Erasure(View, frozen=True):
    event: int
    erased: int
    position: g.Position


def event_type(topic: str) -> str:
    """A topic without its format version: `deal.recorded.v1` is `deal.recorded`."""
    return topic.rpartition(".v")[0]


def event_view(record: WithTopic[object], localizer: Localizer) -> EventView:
    """In today's shape, whichever version was stored."""
    data = _with_texts(msgspec.to_builtins(record.data, enc_hook=str), localizer)
    actor = localizer.actor(record.actor)
    return EventView(record.position, event_type(record.topic), record.recorded_at, actor, data, record.hash)


def _with_texts(value: Any, localizer: Localizer) -> Any:
    if isinstance(value, dict):
        if "text_id" in value:
            return localizer.text(TextRef(**value))
        return {key: _with_texts(item, localizer) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_texts(item, localizer) for item in value]
    return value
