"""A real server whose CSV exports go on for as long as a file exists."""

import itertools
import select
import time
from contextlib import ExitStack, closing

import pytest

from api.rest.live import POLL_SECONDS
from tests.support import wire
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN, Server, boompje_after

_numbers = itertools.count()

WATCHED = """
import os, time
from api.exports import as_csv
from journal.database import Database

def note(letter):
    with open({notes!r}, "a") as notes:
        notes.write(letter)

def endless(rows, cancellable=as_csv.cancellable):
    note("b")
    try:
        for _ in cancellable(iter(lambda: os.path.exists({hold!r}), False)):
            time.sleep(0.01)
    finally:
        note("e")
    return rows

def counted(database, streams, heads=Database.heads):
    note("q")
    return heads(database, streams)

as_csv.cancellable, Database.heads = endless, counted
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("heavy")
    watched = boompje_after(WATCHED.format(notes=str(folder / "notes"), hold=str(folder / "hold")))
    with Server(f"sqlite:///{folder / 'boompje.db'}", command=watched) as running:
        running.notes, running.hold = folder / "notes", folder / "hold"
        yield running


@pytest.fixture
def season(server):
    club = found_club(Client(server.http), f"club-{next(_numbers)}", members=4)
    club.patch("", {"public": True})
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    season = club.at("/seasons/2026-2027")
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    server.notes.write_text("")
    server.hold.touch()
    yield season
    server.hold.unlink(missing_ok=True)


@pytest.fixture
def ask(server):
    """Sends a GET on a connection of its own, and does not wait for the answer."""
    with ExitStack() as stack:

        def send(path, headers=None):
            connection = stack.enter_context(closing(wire.connect(server)))
            connection.sendall(wire.head("GET", path, headers))
            return connection

        yield send


def wait_for(server, letter):
    deadline = time.monotonic() + 60
    while letter not in server.notes.read_text():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_exports_hold_up_nothing_else_and_one_too_many_is_told_when_to_come_back(server, season, ask):
    exports = [ask(f"{season.path}/lines.csv?through=2026-10-01")]
    wait_for(server, "b")
    exports += [ask(f"{season.path}/lines.csv?through=2026-10-{day:02}") for day in range(2, 19)]
    [refused], _, _ = select.select(exports, [], [], 60)
    answer = wire.answer(refused)
    assert (answer.status, answer.headers["Retry-After"]) == (503, "2")

    season.post("/boompjes/1/deals", {"contract": "sol5", "players": [2], "tricks": 5})
    assert season.using(None).get("/boompjes/1")["deals"] == 1
    assert server.http.get("/health").status_code == 200
    assert season.send("GET", "/standings.xlsx").status_code == 200, "an officer does not wait behind strangers"

    server.hold.unlink()
    assert [wire.answer(one).status for one in exports if one is not refused] == [200] * 17


@pytest.mark.parametrize("address", ["{season}/lines.csv", "{page}/files/lines.csv"], ids=["REST", "page"])
def test_an_export_stops_when_its_caller_hangs_up(server, season, ask, address):
    export = ask(address.format(season=season.path, page=season.path.removeprefix("/v1")), {"Boompje-Script": "1"})
    wait_for(server, "b")
    assert "e" not in server.notes.read_text()
    export.close()
    wait_for(server, "e")
    assert "Traceback" not in server.output


def test_identical_exports_are_made_once(server, season, ask):
    exports = [ask(f"{season.path}/lines.csv") for _ in range(30)]
    wait_for(server, "b")
    server.hold.unlink()
    assert {wire.answer(one).status for one in exports} == {200}
    assert server.notes.read_text().count("b") in (1, 2), "once, and again only if a minute began"


def test_the_feeds_of_a_season_share_their_queries(server, season, ask):
    def hear(feed, words):
        heard = b""
        while words not in heard:
            heard += feed.recv(65536) or pytest.fail("the feed ended")

    position, signed = season.get()["position"], {"Authorization": f"Bearer {HOST_TOKEN}"}
    feeds = [ask(f"{season.path}/events/live?after={after % position}", signed) for after in range(40)]
    for feed in feeds:
        hear(feed, b"id: %d" % position)
    server.notes.write_text("")
    began = time.monotonic()

    season.post("/boompjes/1/deals", {"contract": "sol5", "players": [2], "tricks": 5})
    for feed in feeds:
        hear(feed, b"id: %d" % (position + 1))

    polls = 1 + (time.monotonic() - began) / POLL_SECONDS
    assert server.notes.read_text().count("q") <= polls + 8, "one for each poll, and a few for the deal"
