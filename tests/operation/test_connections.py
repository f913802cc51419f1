"""Clients that are too large, too slow, silent or gone must not keep a table out."""

import json
import select
import socket
import time
from contextlib import ExitStack

import psutil
import pytest

from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN, Server, boompje_after
from tests.support.wire import answer, connect, head, is_closed, refusal

CLUB = "/v1/clubs/de-troef"
API_UPLOAD, PAGE_UPLOAD = f"{CLUB}/imports/members", "/clubs/de-troef/seasons/2026-2027/import"
BEARER = {"Authorization": f"Bearer {HOST_TOKEN}"}
COOKIE = {"Cookie": f"boompje_token={HOST_TOKEN}"}
JSON = {"Content-Type": "application/json"}
MULTIPART = {"Content-Type": "multipart/form-data; boundary=x"}
FILE_PART = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
MIB = 1024 * 1024


def serving(tmp_path_factory, preparation):
    url = f"sqlite:///{tmp_path_factory.mktemp('connections') / 'boompje.db'}"
    with Server(url, command=boompje_after(preparation)) as running:
        found_club(Client(running.http), members=0).post("/seasons", {"id": "2026-2027", "start_year": 2026})
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With as few open files as macOS gives, and no way to get more."""
    yield from serving(tmp_path_factory, "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))")


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    yield from serving(tmp_path_factory, "import api.server.connections as c; c.PAUSE_SECONDS = 2; c.IDLE_SECONDS = 3")


@pytest.mark.parametrize(
    ("path", "length", "status"),
    [(API_UPLOAD, 10 * MIB, 401), (f"{CLUB}/members", 20, 401), (PAGE_UPLOAD, 10 * MIB, 303), ("/sign-in", MIB, 413)],
)
def test_a_stranger_is_refused_without_sending_the_body(server, path, length, status):
    with connect(server) as connection:
        connection.sendall(head("POST", path, MULTIPART | {"Content-Length": length}))
        assert answer(connection).status == status


def test_the_wrong_role_is_not_invited_to_send_its_file(server):
    reader = Client(server.http, CLUB).as_role("reader")
    asking = {"Authorization": f"Bearer {reader.token}", "Content-Length": MIB, "Expect": "100-continue"}
    with connect(server) as connection:
        connection.sendall(head("POST", API_UPLOAD, asking))
        assert connection.recv(12) == b"HTTP/1.1 403"


def test_a_client_that_sends_all_before_it_listens_still_gets_its_refusal(server):
    with connect(server) as connection:
        connection.sendall(head("POST", API_UPLOAD, {"Content-Length": 10 * MIB, "Connection": "close"}))
        connection.sendall(bytes(10 * MIB))
        assert refusal(connection) == (401, "token_required")
        assert is_closed(connection)


def test_a_token_that_is_revoked_during_its_upload_stores_nothing(server):
    club, body = Client(server.http, CLUB), b'{"name": "Te Laat"}'
    issued = club.post("/tokens", {"role": "board"})
    asking = {"Authorization": f"Bearer {issued['token']}", "Content-Length": len(body), "Expect": "100-continue"}
    with connect(server) as connection:
        connection.sendall(head("POST", f"{CLUB}/members", JSON | asking))
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        club.expect(204, "DELETE", f"/tokens/{issued['id']}")
        connection.sendall(body)
        assert refusal(connection) == (401, "invalid_token")


def test_unfinished_uploads_of_strangers_take_no_memory(server):
    memory = psutil.Process(server.process.pid).memory_info
    before = memory().rss
    with ExitStack() as stack:
        for path in [API_UPLOAD, PAGE_UPLOAD] * 25:
            connection = stack.enter_context(connect(server))
            connection.sendall(head("POST", path, {"Content-Length": 10 * MIB}) + bytes(10 * MIB - 1))
        assert memory().rss - before < 50 * MIB


@pytest.mark.parametrize(("size", "status"), [(63 * 1024, 200), (64 * 1024, 431), (100 * MIB, 431)])
def test_headers_take_64_kib_at_most(server, size, status):
    with connect(server) as connection:
        connection.sendall(head("GET", "/health", {"X-Filler": "x" * size}))
        assert answer(connection).status == status


def test_the_address_counts_as_a_header_and_a_body_does_not(server):
    with connect(server) as connection:
        for _ in range(3):
            filled = BEARER | JSON | {"X-Filler": "x" * 60_000, "Content-Length": 200_000}
            connection.sendall(head("PATCH", CLUB, filled) + b"{}".ljust(200_000))
            assert answer(connection).status == 200
        connection.sendall(head("GET", "/health?" + "x" * 70_000))
        assert refusal(connection) == (431, "headers_too_large")


@pytest.mark.parametrize(("ahead", "answered"), [(20, True), (500, False)])
def test_only_so_many_requests_can_be_sent_ahead(server, ahead, answered):
    with connect(server) as connection:
        connection.sendall(head("GET", "/health") * ahead + head("GET", "/health", {"Connection": "close"}))
        if answered:
            assert connection.makefile("rb").read().count(b"200 OK") == ahead + 1
        else:
            assert is_closed(connection)


def test_silent_connections_give_way_to_a_table_and_leave_its_live_feed_open(server):
    club = Client(server.http, CLUB)
    with (
        server.http.stream("GET", f"{CLUB}/seasons/2026-2027/events/live", headers=BEARER) as live,
        ExitStack() as stack,
    ):
        silent = [stack.enter_context(connect(server)) for _ in range(400)]
        club.post("/seasons/2026-2027/days", {"date": "2026-10-05"})
        assert any("2026-10-05" in line for line in live.iter_lines())
        assert is_closed(silent[0])
    assert '"level":"error"' not in server.output


@pytest.mark.parametrize(("path", "headers"), [(API_UPLOAD, BEARER), (PAGE_UPLOAD, COOKIE | MULTIPART)])
def test_an_upload_that_is_broken_off_is_no_fault_of_the_server(server, path, headers):
    refused = server.output.count('"status":400')
    with connect(server) as connection:
        connection.sendall(head("POST", path, headers | {"Content-Length": MIB}) + FILE_PART + b"naam\nAn\n")
    server.wait_for_output('"status":400', refused + 1)
    assert '"level":"error"' not in server.output
    assert Client(server.http, CLUB).get("/members")["members"] == []


def test_a_request_that_stalls_is_refused_and_a_connection_that_is_idle_or_unread_is_closed(impatient):
    with ExitStack() as stack:
        in_headers, in_body, silent, used, refused = (stack.enter_context(connect(impatient)) for _ in range(5))
        in_headers.sendall(head("GET", "/health")[:-2])
        in_body.sendall(head("POST", API_UPLOAD, BEARER | {"Content-Length": MIB}) + bytes(MIB - 1))
        used.sendall(head("GET", "/health"))
        refused.sendall(head("POST", API_UPLOAD, {"Content-Length": 2}))
        assert (answer(used).status, answer(refused).status) == (200, 401)
        refused.sendall(b"ab")
        unread = stack.enter_context(socket.socket())
        unread.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        unread.connect(("127.0.0.1", impatient.port))
        unread.sendall(head("GET", "/docs/swagger-ui-bundle.js") * 20)

        assert [refusal(in_headers), refusal(in_body)] == [(408, "too_slow")] * 2
        assert all(map(is_closed, (in_headers, in_body, silent, used, refused)))
        deadline, process = time.monotonic() + 30, psutil.Process(impatient.process.pid)
        while any(one.raddr for one in process.net_connections()):
            assert time.monotonic() < deadline, "the server still holds a connection"
            time.sleep(0.1)
    assert '"level":"error"' not in impatient.output


def test_a_trickle_is_refused_while_a_slow_upload_and_a_quiet_live_feed_go_on(impatient):
    body = b'{"date": "2026-10-05"}'.ljust(40_000)
    with ExitStack() as stack:
        trickle, slow = (stack.enter_context(connect(impatient)) for _ in range(2))
        live = stack.enter_context(
            impatient.http.stream("GET", f"{CLUB}/seasons/2026-2027/events/live", headers=BEARER)
        )
        trickle.sendall(b"GET /")
        slow.sendall(head("POST", f"{CLUB}/seasons/2026-2027/days", BEARER | JSON | {"Content-Length": len(body)}))
        sent, refused = 0, None
        while sent < 20_000 or not refused:
            assert sent < len(body), "the trickle was never refused"
            if not refused and select.select([trickle], [], [], 0)[0]:
                refused = refusal(trickle)  # at once, since the server soon closes the connection
            elif not refused:
                trickle.sendall(b"x")
            slow.sendall(body[sent : sent + 1000])
            sent += 1000
            time.sleep(0.25)
        slow.sendall(body[sent:])
        assert (refused, answer(slow).status) == ((408, "too_slow"), 201)
        assert any("2026-10-05" in line for line in live.iter_lines())


H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABkAAQAAP__"}


def new_member(name, headers, chunked):
    body = json.dumps({"name": name}).encode()
    framing = {"Transfer-Encoding": "chunked"} if chunked else {"Content-Length": len(body)}
    sent = b"3\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (body[:3], len(body) - 3, body[3:]) if chunked else body
    return head("POST", f"{CLUB}/members", BEARER | JSON | headers | framing), sent


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("offer", [H2C, {"Connection": "upgrade", "Upgrade": "websocket"}], ids=["h2c", "websocket"])
def test_requests_that_offer_an_upgrade_are_carried_out_with_their_bodies(server, offer, chunked):
    def name(how):
        return f"{how} {offer['Upgrade']} {chunked}"

    with connect(server) as connection:
        connection.sendall(b"".join(new_member(name("At once"), offer, chunked)))
        assert json.loads(answer(connection).body)["name"] == name("At once")

        connection.sendall(head("GET", "/health", offer))
        assert answer(connection).status == 200

        headers, body = new_member(name("After asking"), offer | {"Expect": "100-continue"}, chunked)
        connection.sendall(headers)
        assert connection.recv(25) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(body)
        assert json.loads(answer(connection).body)["name"] == name("After asking")

    with connect(server) as connection:
        last = offer | {"Connection": "upgrade, close"}
        connection.sendall(
            b"".join([*new_member(name("Ahead"), offer, chunked), *new_member(name("Last"), last, chunked)])
        )
        with connection.makefile("rb") as answers:
            assert answers.read().count(b"HTTP/1.1 201") == 2


@pytest.mark.parametrize("offer", [{}, H2C], ids=["plain", "h2c"])
@pytest.mark.parametrize("framing", [{"Content-Length": 16}, {"Transfer-Encoding": "chunked"}], ids=str)
def test_a_body_that_never_comes_is_not_taken_for_an_empty_one(impatient, offer, framing):
    with connect(impatient) as connection:
        connection.sendall(head("PATCH", CLUB, BEARER | JSON | offer | framing))
        assert refusal(connection) == (408, "too_slow")
