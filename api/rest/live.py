"""Server-sent events. They poll the log, so they see what any worker writes."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from itertools import count, takewhile
from typing import Any

import msgspec
from litestar import Response
from litestar.concurrency import sync_to_thread
from litestar.response import ServerSentEvent, ServerSentEventMessage

from api.rest.request import RestRequest
from domain.refusals import Malformed, Refusal
from projections.feed import EventList
from service.runtime import JournalError

POLL_SECONDS = 0.5
POLLS_PER_KEEPALIVE = 30

Messages = AsyncIterator[ServerSentEventMessage]


async def stream(rest_request: RestRequest) -> Response[Any]:
    # The first read comes before the stream starts, so that a refusal gets its proper status.
    if rest_request.route.is_feed:
        resume = rest_request.request.headers.get("last-event-id")
        first = await sync_to_thread(_page, rest_request, None if resume is None else _position(resume))
        messages = _events(rest_request, first)
    else:
        messages = _signals(rest_request, await _content(rest_request))
    return ServerSentEvent(_while_allowed(rest_request, messages))


async def _while_allowed(rest_request: RestRequest, messages: Messages) -> Messages:
    if rest_request.request.method == "HEAD":
        return
    try:
        async for message in messages:
            yield message
    except (Refusal, JournalError):
        return  # the token was revoked or the database is away: reconnecting tells the client which


async def _events(rest_request: RestRequest, page: EventList) -> Messages:
    for poll in _polls(rest_request):
        if poll % POLLS_PER_KEEPALIVE == 0:
            yield ServerSentEventMessage(data=None, comment="listening")
        for event in page.events:
            yield ServerSentEventMessage(msgspec.json.encode(event).decode(), id=event.position)
        if page.next is None:
            await asyncio.sleep(POLL_SECONDS)
        page = await sync_to_thread(_page, rest_request, page.next or page.position)


async def _signals(rest_request: RestRequest, content: bytes) -> Messages:
    """One at the start too, since a client that comes back cannot know what it missed."""
    signalled = None
    for poll in _polls(rest_request):
        if poll % POLLS_PER_KEEPALIVE == 0:
            yield ServerSentEventMessage(data=None, comment="listening")
        if content != signalled:
            signalled = content
            yield ServerSentEventMessage("changed")
        # All listeners wake at the same moment, and so share one query as repeated reads do.
        await asyncio.sleep(POLL_SECONDS - time.monotonic() % POLL_SECONDS)
        content = await _content(rest_request)


def _polls(rest_request: RestRequest) -> Iterator[int]:
    return takewhile(lambda _: not rest_request.request.app.state.stopping.is_set(), count())


async def _content(rest_request: RestRequest) -> bytes:
    return (await rest_request.repeated() or await sync_to_thread(rest_request.read)).content


def _page(rest_request: RestRequest, after: int | None) -> EventList:
    access, arguments = rest_request.admit()
    if after is not None:
        arguments["after"] = after
    page: EventList = rest_request.route.operation(access, **arguments)
    return page


def _position(last_event_id: str) -> int:
    try:
        return msgspec.convert(last_event_id, int, strict=False)
    except msgspec.ValidationError as error:
        raise Malformed(
            "invalid_field", "“{field}” is wrong: {cause}.", field="Last-Event-ID", cause=str(error)
        ) from error
