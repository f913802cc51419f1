"""`serve --open`: from a double-click to a browser that is signed in."""

import os
import secrets
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import click

from api.server.origin import EVERY_NETWORK
from service.core.settings import START_KEY, Settings

_PATIENCE_SECONDS = 120


def own_address(host: str, port: int) -> str:
    """Where a browser on this computer finds a server that listens there."""
    host = {EVERY_NETWORK: "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def open_running(address: str) -> bool:
    """A second double-click shows the Boompje that the first one started."""
    if running := _answers(address):
        click.echo(f"Boompje is running already, at {address}")
        webbrowser.open(address)
    return running


def open_when_ready(address: str, settings: Settings) -> None:
    """Call it before the workers start. The key, and the host token that it is traded for, end with this run."""
    os.environ[START_KEY] = key = secrets.token_urlsafe(32)
    os.environ["BOOMPJE_ADMIN_TOKEN"] = settings.admin_token or secrets.token_urlsafe(32)

    def wait_and_open() -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not _answers(address) and time.monotonic() < deadline:
            time.sleep(0.2)
        if not webbrowser.open(f"{address}/start/{key}"):
            way_in = f"{address}/start/{key}" if sys.stdout.isatty() else address  # the key stays out of logs
            click.echo(f"No browser could be opened. Go to {way_in}")

    threading.Thread(target=wait_and_open, daemon=True).start()


def _answers(address: str) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(address.removeprefix("http://"), timeout=5)) as http:
        http.request("GET", "/static/mark.svg")
        return http.getresponse().getheader("content-type", "").startswith("image/svg")
    return False
