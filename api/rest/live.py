"""Server-sent events. One poll of the log serves all feeds of a stream, so they see what any worker writes."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import msgspec
from litestar import Response
from litestar.response import ServerSentEvent, ServerSentEventMessage

from api.rest.request import RestRequest
from api.server.pools import pools_of
from api.server.sharing import SharedTasks
from domain.core.refusals import Malformed, Refusal
from projections.core.feed import EventList
from service.core.feed import StreamHeads
from service.core.runtime import JournalError, Runtime

POLL_SECONDS = 0.5
POLLS_PER_KEEPALIVE = 30
_EARLY_SECONDS = 0.02  # a timer may fire this much before its time, and must not poll twice for it


class _Reading(NamedTuple):
    """What a feed has to say at some heads. `mark` is how far it has come, for the next reading to go on from."""

    messages: list[ServerSentEventMessage]
    mark: Any
    heads: StreamHeads
    has_more: bool = False


Read = Callable[[RestRequest, Any], _Reading]


async def stream(rest_request: RestRequest) -> Response[Any]:
    read: Read = _events if rest_request.route.is_feed else _signal
    resume = rest_request.request.headers.get("last-event-id") if rest_request.route.is_feed else None
    # The first read comes before the stream starts, so that a refusal gets its proper status.
    first = await _shared(read, rest_request, None if resume is None else _position(resume))
    return ServerSentEvent(_follow(read, rest_request, first))


async def _follow(read: Read, rest_request: RestRequest, reading: _Reading) -> AsyncIterator[ServerSentEventMessage]:
    request, now = rest_request.request, rest_request
    if request.method == "HEAD":
        return
    watches: SharedTasks = request.app.state.watches
    said_at = float("-inf")
    try:
        while True:
            if time.monotonic() - said_at >= POLL_SECONDS * (POLLS_PER_KEEPALIVE - 1):
                said_at = time.monotonic()
                yield ServerSentEventMessage(data=None, comment="listening")
            for message in reading.messages:
                yield message
            if not reading.has_more:
                runtime = await watches.join(reading.heads, partial(_watch, rest_request, reading.heads))
                if runtime is None:
                    return
                now = replace(rest_request, runtime=runtime)
            reading = await _shared(read, now, reading.mark)
    except (Refusal, JournalError):
        return  # the token was revoked or the database is away: reconnecting tells the client which


async def _watch(rest_request: RestRequest, heads: StreamHeads) -> Runtime | None:
    """The streams once they have changed, or a keepalive is due. None when the server stops."""
    runtime, pools = rest_request.runtime, pools_of(rest_request.request)
    for _ in range(POLLS_PER_KEEPALIVE):
        # All watches wake together, so feeds that began at different heads come to share one.
        await asyncio.sleep(POLL_SECONDS + _EARLY_SECONDS - (time.monotonic() + _EARLY_SECONDS) % POLL_SECONDS)
        if rest_request.request.app.state.stopping.is_set():
            return None
        if not await pools.reads.run(rest_request.lane, partial(heads.is_current, runtime)):
            break
    return await pools.reads.run(rest_request.lane, partial(heads.snapshot, runtime))


async def _shared(read: Read, rest_request: RestRequest, mark: object) -> _Reading:
    same = (rest_request.fingerprint, mark, id(rest_request.runtime))
    return await pools_of(rest_request.request).reads.share(rest_request.lane, same, partial(read, rest_request, mark))


def _events(rest_request: RestRequest, after: int | None) -> _Reading:
    access, arguments = rest_request.admit()
    if after is not None:
        arguments["after"] = after
    page: EventList = rest_request.route.operation(access, **arguments)
    messages = [ServerSentEventMessage(msgspec.json.encode(one).decode(), id=one.position) for one in page.events]
    heads = StreamHeads.of(access.request.admitted_on)
    return _Reading(messages, page.next or page.position, heads, page.next is not None)


def _signal(rest_request: RestRequest, signalled: object) -> _Reading:
    """One at the start too, since a client that comes back cannot know what it missed."""
    access, arguments = rest_request.admit()
    mark = rest_request.route.operation(access, **arguments)
    messages = [] if mark == signalled else [ServerSentEventMessage("changed")]
    return _Reading(messages, mark, StreamHeads.of(access.request.admitted_on))


def _position(last_event_id: str) -> int:
    try:
        return msgspec.convert(last_event_id, int, strict=False)
    except msgspec.ValidationError as error:
        raise Malformed(
            "invalid_field", "“{field}” is wrong: {cause}.", field="Last-Event-ID", cause=str(error)
        ) from error
