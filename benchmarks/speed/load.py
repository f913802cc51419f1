"""A client light enough to leave the cores to the server. It speaks only to loopback, for a bounded count."""

import asyncio
import json
import re
import secrets
import socket
import statistics
import time
from contextlib import asynccontextmanager, closing

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def request(path, token=None, body=None, etag=None, headers=()):
    lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: 127.0.0.1", *headers]
    is_file = isinstance(body, bytes)
    content = body if is_file else b"" if body is None else json.dumps(body).encode()
    if token:
        lines.append(f"Authorization: Bearer {token}")
    if etag:
        lines.append(f"If-None-Match: {etag}")
    if body is not None:
        lines += [f"Content-Type: {'text/csv' if is_file else 'application/json'}", f"Content-Length: {len(content)}"]
        lines.append(f"Idempotency-Key: {secrets.token_hex(8)}")
    return "\r\n".join([*lines, "", ""]).encode() + content


@asynccontextmanager
async def connection(port):
    """Gives a function that sends one request, and returns the head of its answer once all of that has come."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def send(one, *statuses):
        writer.write(one)
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(_body_size(head, *statuses))
        return head

    with closing(writer):
        yield send


def _body_size(head, *statuses):
    assert int(head[9:12]) in statuses, head
    length = _LENGTH.search(head)
    return int(length[1]) if length else 0


def per_second(port, clients, status):
    """Each client sends its own requests, one after the other."""

    async def send(requests):
        async with connection(port) as exchange:
            for one in requests:
                await exchange(one, status)

    async def send_all():
        await asyncio.wait_for(asyncio.gather(*map(send, clients)), timeout=120)

    began = time.perf_counter()
    asyncio.run(send_all())
    return sum(map(len, clients)) / (time.perf_counter() - began)


def milliseconds(port, one, status):
    with socket.create_connection(("127.0.0.1", port), timeout=120) as client, client.makefile("rb") as answer:
        began = time.perf_counter()
        client.sendall(one)
        answer.read(_body_size(b"".join(iter(answer.readline, b"\r\n")), status))
        return 1000 * (time.perf_counter() - began)


def medians(samples):
    """Samples are taken in pairs, turn about, so that drift in the machine hits both alike."""
    return [statistics.median(side) for side in zip(*samples, strict=True)]
