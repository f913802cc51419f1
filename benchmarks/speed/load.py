"""A client light enough to leave the cores to the server. It speaks only to loopback, for a bounded count."""

import asyncio
import json
import re
import secrets
import socket
import statistics
import time

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def request(path, token=None, body=None, etag=None):
    lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: 127.0.0.1"]
    content = "" if body is None else json.dumps(body)
    if token:
        lines.append(f"Authorization: Bearer {token}")
    if etag:
        lines.append(f"If-None-Match: {etag}")
    if body is not None:
        lines += ["Content-Type: application/json", f"Content-Length: {len(content)}"]
        lines.append(f"Idempotency-Key: {secrets.token_hex(8)}")
    return "\r\n".join([*lines, "", content]).encode()


def _body_size(head, status):
    assert int(head[9:12]) == status, head
    length = _LENGTH.search(head)
    return int(length[1]) if length else 0


def per_second(port, clients, status):
    """Each client sends its own requests, one after the other."""

    async def send(requests):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for one in requests:
            writer.write(one)
            await reader.readexactly(_body_size(await reader.readuntil(b"\r\n\r\n"), status))
        writer.close()

    async def send_all():
        await asyncio.wait_for(asyncio.gather(*map(send, clients)), timeout=120)

    began = time.perf_counter()
    asyncio.run(send_all())
    return sum(map(len, clients)) / (time.perf_counter() - began)


def milliseconds(port, one, status):
    with socket.create_connection(("127.0.0.1", port), timeout=120) as connection, connection.makefile("rb") as answer:
        began = time.perf_counter()
        connection.sendall(one)
        answer.read(_body_size(b"".join(iter(answer.readline, b"\r\n")), status))
        return 1000 * (time.perf_counter() - began)


def medians(samples):
    """Samples are taken in pairs, turn about, so that drift in the machine hits both alike."""
    return [statistics.median(side) for side in zip(*samples, strict=True)]
