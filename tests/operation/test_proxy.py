"""The manual's Caddyfile, in a real Caddy."""

import os
import re
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from api.server.connections import IDLE_SECONDS
from tests.support.client import Client, found_club
from tests.support.server import Server, free_port
from tests.support.wire import answer, connect, head

MANUAL = (Path(__file__).parents[2] / "docs/hosting/proxy.md").read_text(encoding="utf-8")
CADDYFILE = re.search(r"```caddyfile\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def server(sqlite_url):
    with Server(sqlite_url) as running:
        yield running


@pytest.fixture
def proxy(server, tmp_path):
    caddy, address = shutil.which("caddy") or pytest.skip("caddy is not on PATH"), f"http://127.0.0.1:{free_port()}"
    on_loopback = CADDYFILE.replace("{\n", "{\nadmin off\nauto_https off\n", 1).replace(":8000", f":{server.port}")
    (tmp_path / "Caddyfile").write_text(
        on_loopback.replace("kaarten.example.org {", f"{address} {{\nbind 127.0.0.1\nlog")
    )
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    with (
        (tmp_path / "caddy.log").open("w") as log,
        subprocess.Popen([caddy, "run"], cwd=tmp_path, env=os.environ | folders, stderr=log) as process,
        httpx.Client(base_url=address, timeout=30, trust_env=False) as http,
    ):
        try:
            deadline = time.monotonic() + 60
            while not _answers(http):
                assert process.poll() is None, (tmp_path / "caddy.log").read_text()
                assert time.monotonic() < deadline
                time.sleep(0.05)
            yield http
        finally:
            process.kill()


def _answers(http):
    with suppress(httpx.TransportError):
        return http.get("/health").is_success


def test_caddy_passes_a_live_feed_on_and_logs_no_pass_even_when_the_server_is_down(server, proxy, tmp_path):
    club = found_club(Client(proxy), members=4)
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    season = club.at("/seasons/2026-2027")
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    table, calendar, feed = (
        season.get("/boompjes/1/pass"),
        season.get("/calendar-link"),
        season.post("/events/live-link"),
    )
    addresses = [f"/t/{table['token']}", calendar["path"]]
    with proxy.stream("GET", feed["path"]) as live:
        assert "id: 1" in live.iter_lines()
    assert [proxy.get(address).status_code for address in addresses] == [303, 200]
    server.stop()
    assert {proxy.get(address).status_code for address in [*addresses, feed["path"], "/health"]} == {502}

    log = (tmp_path / "caddy.log").read_text()
    assert re.search(r'"logger":"http.log.error.*"uri":"/t/PASS"', log)
    assert [one["token"] for one in (table, calendar, feed) if one["token"].rpartition(".")[2] in log] == []


def test_the_server_keeps_an_idle_connection_for_longer_than_caddy_does(server):
    caddys_default, uvicorns_default = 120, 5
    assert int(re.search(r"keepalive (\d+)s", CADDYFILE)[1]) < caddys_default < IDLE_SECONDS
    with connect(server) as connection:
        for pause in (0, uvicorns_default + 1.5):
            time.sleep(pause)
            connection.sendall(head("GET", "/health"))
            assert answer(connection).status == 200
