"""Requests byte by byte, for what an ordinary client would never send."""

import json
import socket
from http.client import HTTPResponse


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def head(method, path, headers=None):
    lines = [f"{name}: {value}" for name, value in ({"Host": "127.0.0.1"} | (headers or {})).items()]
    return "\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode()


def answer(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        response.body = response.read()
    return response


def refusal(connection):
    response = answer(connection)
    return response.status, json.loads(response.body)["code"]


def is_closed(connection):
    """Waits until the server closes it or sends something."""
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True
