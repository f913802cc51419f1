"""The address at which other devices find this server, for whatever is printed or copied."""

from ipaddress import ip_address
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

import segno
from litestar import Request

from service.core.settings import Settings
from service.core.this_computer import network_addresses

EVERY_NETWORK = "0.0.0.0"


class Origin(NamedTuple):
    url: str
    # "given" by a setting or by the browser, "found" among this computer's addresses, or why there is none.
    source: Literal["given", "found", "not_listening", "no_network"] = "given"
    others: tuple[str, ...] = ()  # of a computer that is on several networks


def origin_of(request: Request[Any, Any, Any]) -> Origin:
    _, port = request.scope["server"] or (None, None)
    return find_origin(request.app.state.runtime.settings, f"{request.url.scheme}://{request.url.netloc}", port)


def find_origin(settings: Settings, reached_at: str, port: int | None) -> Origin:
    if settings.public_url or not only_this_computer(reached_at):
        return Origin(settings.public_url or reached_at)
    if settings.listens_on != EVERY_NETWORK:
        return Origin(reached_at, "not_listening")
    found = [f"http://{address}:{port}" for address in network_addresses()]
    return Origin(found[0], "found", tuple(found[1:])) if found else Origin(reached_at, "no_network")


def qr_image(address: str) -> str:
    """The address as a QR code, in a data URI."""
    return segno.make_qr(address, error="m").svg_data_uri(light="#fff", omitsize=True)


def only_this_computer(origin: str) -> bool:
    host = ""
    try:
        host = urlsplit(origin).hostname or ""
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def comes_from_this_computer(request: Request[Any, Any, Any]) -> bool:
    client, server = request.scope["client"], request.scope["server"]
    return bool(client and server and client[0] == server[0])
