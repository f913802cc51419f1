"""The events of a club, a season or a game, as clients read them."""

from datetime import datetime
from typing import Annotated, Any, Protocol

import msgspec

from domain.core.facts import E, Recorded, StreamEvent, TextRef
from domain.core.fields import about
from domain.core.glossary import ACTOR, Hash, Next, Position, RecordedAt
from projections.core.localizer import Localizer
from projections.core.views import ActorView, View


class WithTopic(Recorded[E], Protocol[E]):
    """An event with the topic that it is stored under."""

    @property
    def topic(self) -> str: ...


class EventView(View, frozen=True):
    position: Position
    type: str
    recorded_at: RecordedAt
    actor: Annotated[ActorView, ACTOR]
    data: dict[str, Any]
    hash: Hash
    summary: Annotated[str, about("The event in a sentence, in the language asked for. Erased names are left out.")]


class EventList(View, frozen=True):
    events: list[EventView]
    next: Next | None
    position: Position


class StreamView(View, frozen=True):
    path: Annotated[str, about("With `/events` behind it, the address of its feed.", "/v1/clubs/de-troef")]
    position: Position
    hash: Hash


class StreamList(View, frozen=True):
    streams: list[StreamView]


class LiveLink(View, frozen=True):
    token: Annotated[str, about("The pass.")]
    path: Annotated[str, about("The address that it opens.")]
    expires_at: Annotated[datetime, about("When the feed ends, and a new address is needed.")]
    position: Position


class Erasure(View, frozen=True):
    event: int
    erased: int
    position: Position


def event_type(topic: str) -> str:
    """A topic without its format version: `deal.recorded.v1` is `deal.recorded`."""
    return topic.rpartition(".v")[0]


def event_view(record: WithTopic[StreamEvent[Any]], localizer: Localizer) -> EventView:
    """In today's shape, whichever version was stored."""
    data = _with_texts(msgspec.to_builtins(record.data, enc_hook=str), localizer)
    actor, summary = localizer.actor(record.actor), localizer.say(record.data.in_words())
    return EventView(record.position, event_type(record.topic), record.recorded_at, actor, data, record.hash, summary)


def _with_texts(value: Any, localizer: Localizer) -> Any:
    if isinstance(value, dict):
        if "text_id" in value:
            return localizer.text(TextRef(**value))
        return {key: _with_texts(item, localizer) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_texts(item, localizer) for item in value]
    return value
