"""A feed as server-sent events. It polls the log, so it sees what any worker writes."""

import asyncio
from collections.abc import AsyncIterator

import msgspec
from litestar.concurrency import sync_to_thread
from litestar.response import ServerSentEvent, ServerSentEventMessage

from api.rest.request import RestRequest
from domain.refusals import Malformed, Refusal
from projections.feed import EventList
from service.runtime import JournalError

POLL_SECONDS = 0.5
POLLS_PER_KEEPALIVE = 30


async def stream_feed(rest_request: RestRequest) -> ServerSentEvent:
    resume = rest_request.request.headers.get("last-event-id")
    # The first page is read before the stream starts, so that a refusal gets its proper status.
    first = await sync_to_thread(_page, rest_request, None if resume is None else _position(resume))
    return ServerSentEvent(_messages(rest_request, first))


async def _messages(rest_request: RestRequest, page: EventList) -> AsyncIterator[ServerSentEventMessage]:
    polls = 0
    while not rest_request.request.app.state.stopping.is_set():
        if polls % POLLS_PER_KEEPALIVE == 0:
            yield ServerSentEventMessage(data=None, comment="listening")
        for event in page.events:
            yield ServerSentEventMessage(msgspec.json.encode(event).decode(), id=event.position)
        if page.next is None:
            await asyncio.sleep(POLL_SECONDS)
        polls += 1
        try:
            page = await sync_to_thread(_page, rest_request, page.next or page.position)
        except (Refusal, JournalError):
            return  # the token was revoked or the database is away: reconnecting tells the client which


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
