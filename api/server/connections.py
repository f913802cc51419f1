"""What one connection may cost. uvicorn itself limits neither headers, nor slow clients, nor silent connections."""

import asyncio
import logging
import sys
from collections import OrderedDict, deque
from functools import cache
from http import HTTPStatus
from itertools import islice
from typing import Any

from httptools import HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from api.server.problems import MEDIA_TYPE, HeadersTooLarge, TooSlow, problem
from domain.core.refusals import Refusal
from projections.core.localizer import Localizer

MAX_HEADER_BYTES = 64 * 1024
PAUSE_SECONDS = 30
SLOWEST_BYTES_A_SECOND = 1024
IDLE_SECONDS = 130  # a proxy must be the first to close, and Caddy does so after 120
MAX_CONNECTIONS = 2000
MAX_PIPELINED = 100
ARRIVED = "arrived"  # in a request's state, once all of its body is here

_OTHER_FILES = 128  # for the database, templates and the log
_ON_WINDOWS = 500  # its select() fails beyond 512 sockets, and the loop has some of its own
_CHECK_SECONDS = 1

log = logging.getLogger("boompje")

_by_last_heard: "OrderedDict[LimitedConnection, None]" = OrderedDict()


def event_loop() -> str:
    """Windows' usual loop stops listening for good when one connection drops as it is accepted (CPython bug 93821)."""
    return "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"


@cache
def room() -> int:
    """How many connections this process can hold, once it has asked the system for enough open files."""
    if sys.platform == "win32":
        return _ON_WINDOWS
    import resource

    wanted = MAX_CONNECTIONS + _OTHER_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, ceiling = (wanted if limit == resource.RLIM_INFINITY else limit for limit in limits)
    if allowed < wanted:
        allowed = min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, limits[1]))
    return min(MAX_CONNECTIONS, max(allowed - _OTHER_FILES, allowed // 2))


class _Parser(HttpRequestParser):
    """httptools ends a request that offers an upgrade at its headers, and skips its body.

    We take up no such offer, so a new parser reads that request again without it.
    """

    def __init__(self, connection: "LimitedConnection") -> None:
        super().__init__(connection)
        self.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn's own
        self._connection = connection

    def feed_data(self, data: bytes | bytearray | memoryview) -> None:  # type: ignore[override]
        connection = self._connection
        while True:
            try:
                return HttpRequestParser.feed_data(connection.parser, data)
            except HttpParserUpgrade as upgrade:
                if not connection.offers_upgrade:  # CONNECT
                    raise
                data = connection.head_without_upgrade() + data[upgrade.args[0] :]
                connection.parser = _Parser(connection)


class LimitedConnection(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.parser = _Parser(self)
        self._unanswered: deque[RequestResponseCycle] = deque()
        self._header_bytes = self._unsent = 0
        self._receiving = self._refused = self._last_request = False
        self._due = self.loop.time() + IDLE_SECONDS
        self._timer = self.loop.call_later(_CHECK_SECONDS, self._check)
        if len(_by_last_heard) >= room():
            _make_room()
        _by_last_heard[self] = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        _by_last_heard.pop(self, None)
        for cycle in self._unanswered:  # uvicorn tells only the last of those that were sent ahead
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    @property
    def answering(self) -> bool:
        return bool(self._unanswered)

    @property
    def offers_upgrade(self) -> bool:
        return self.parser.should_upgrade() and any(name == b"upgrade" for name, _ in self.headers)

    def head_without_upgrade(self) -> bytes:
        start = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        headers = (b"%s: %s" % header for header in self.headers if header[0] != b"upgrade")
        return b"\r\n".join([start, *headers, b"", b""])

    def data_received(self, data: bytes) -> None:
        if self._refused or self not in _by_last_heard:
            return
        _by_last_heard.move_to_end(self)
        if self._receiving:
            self._due = min(self._due + len(data) / SLOWEST_BYTES_A_SECOND, self.loop.time() + PAUSE_SECONDS)
        # The parser keeps a header until it ends, so it is never given more than headers may take.
        while data and not (self._refused or self.transport.is_closing()):
            allowed = MAX_HEADER_BYTES - self._header_bytes
            piece, data = data[:allowed], data[allowed:]
            self._header_bytes += len(piece)
            super().data_received(piece)
            if len(self.pipeline) > MAX_PIPELINED:
                self.transport.abort()
            elif self._header_bytes >= MAX_HEADER_BYTES:
                self._refuse(HeadersTooLarge("headers_too_large", "The address and headers can take 64 KiB at most."))

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._receiving, self._due = True, self.loop.time() + PAUSE_SECONDS

    def on_headers_complete(self) -> None:
        if self.offers_upgrade:
            return
        super().on_headers_complete()
        self._unanswered.append(self.cycle)
        self._header_bytes = 0
        # Closing on a client that is still sending would cost it an early refusal, so that waits for the body's end.
        # One that asks before it sends will send nothing after a refusal.
        self._last_request = self.expect_100_continue or not self.cycle.keep_alive
        self.cycle.keep_alive = not self.expect_100_continue

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self._header_bytes = 0

    def on_message_complete(self) -> None:
        if self.offers_upgrade:
            return
        super().on_message_complete()
        self.scope["state"][ARRIVED] = True
        self._header_bytes, self._receiving, self._due = 0, False, self.loop.time() + IDLE_SECONDS
        if self._last_request:
            self.cycle.keep_alive = False
            if not self.answering:
                self.transport.close()

    def on_response_complete(self) -> None:
        self._unanswered.popleft().body = bytearray()  # of a request that was refused unread
        if not self._receiving:
            self._due = self.loop.time() + IDLE_SECONDS
        super().on_response_complete()

    def _check(self) -> None:
        self._timer = self.loop.call_later(_CHECK_SECONDS, self._check)
        now, unsent_before, self._unsent = self.loop.time(), self._unsent, self.transport.get_write_buffer_size()
        if self._unsent < unsent_before or (not self._unsent and self._waits_for_us()):
            self._due = now + (PAUSE_SECONDS if self._receiving else IDLE_SECONDS)
        elif now >= self._due:
            if self._receiving and not self._refused:
                self._refuse(TooSlow("too_slow", "The request took too long to arrive. Send it again."))
            else:
                self.transport.abort()

    def _waits_for_us(self) -> bool:
        if self._refused or not self.answering:
            return False
        return not self._receiving or self.flow.read_paused or self.cycle.waiting_for_100_continue

    def _refuse(self, refusal: Refusal) -> None:
        """Answers if no other answer is in the way, and leaves the client a moment to read that."""
        fields: dict[str, Any] = {"status": refusal.status, "client": self.client and self.client[0]}
        log.info("request refused unread", extra={"fields": fields})
        in_body = self.cycle is not None and self.cycle.scope is self.scope
        in_the_way = (self.cycle.response_started or self.pipeline) if in_body else self.answering
        if in_the_way or self.transport.is_closing():
            self.transport.abort()
            return
        if in_body:
            self.cycle.disconnected = True
            self.cycle.message_event.set()
        self._refused, self._due = True, self.loop.time() + PAUSE_SECONDS
        self.transport.write(_written_out(refusal))
        self.transport.write_eof()


def _make_room() -> None:
    """The connection that was silent longest gives way. A live stream is silent too, and goes only if many are."""
    older_half = islice(_by_last_heard, len(_by_last_heard) // 2)
    leaving = next((one for one in older_half if not one.answering), next(iter(_by_last_heard)))
    del _by_last_heard[leaving]
    leaving.transport.abort()


def _written_out(refusal: Refusal) -> bytes:
    body: bytes = problem(refusal, Localizer()).content
    head = (
        f"HTTP/1.1 {refusal.status} {HTTPStatus(refusal.status).phrase}",
        f"content-type: {MEDIA_TYPE}",
        f"content-length: {len(body)}",
        "access-control-allow-origin: *",
        "connection: close",
    )
    return "\r\n".join([*head, "", ""]).encode() + body
