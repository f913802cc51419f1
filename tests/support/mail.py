"""A real SMTP server on loopback, which can refuse, stall and break down."""

import asyncio
import threading
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from service.core.settings import MailServer
from tests.support.server import free_port

SENDER = "troef@example.org"


class PostOffice:
    """`options` are aiosmtpd's."""

    def __init__(self, **options):
        self.port, self.options = free_port(), options
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.received = []  # each with the recipients of its envelope in `to`
        self.unknown = set()  # addresses that it refuses
        self.breaks_after = None  # with this many messages, it drops the connection at the next
        self.stalls_after = None  # with this many messages, it holds the next until this is None again
        self.stalled = threading.Event()

    def __enter__(self):
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="post", ready_timeout=60, **self.options
        )
        self._controller.start()
        return self

    def __exit__(self, *_):
        self.stalls_after = None
        self._controller.stop()

    @property
    def settings(self):
        return MailServer.at(self.url, SENDER)

    @property
    def recipients(self):
        return sorted(address for message in self.received for address in message.to)

    def serves(self, server):
        server.environment |= {"BOOMPJE_SMTP_URL": self.url, "BOOMPJE_MAIL_FROM": SENDER}
        return server

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.unknown:
            return f"550 {address} is unknown"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        while self.stalls_after == len(self.received):
            self.stalled.set()
            await asyncio.sleep(0.02)
        if self.breaks_after == len(self.received):
            server.transport.abort()
            return "421 Going down"
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        self.received[-1].to = envelope.rcpt_tos
        return "250 OK"
