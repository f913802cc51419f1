import signal

import psutil
import pytest

from tests.support.client import Client, found_club
from tests.support.faults import wait_until
from tests.support.server import BOOMPJE, HOST_TOKEN, Server


def has_ended(process):
    """In a container, nothing may be there to clear an orphan away."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("stop", "workers"), [(signal.SIGINT, 1), (signal.SIGTERM, 2), (signal.SIGKILL, 2)])
def test_a_server_that_stops_ends_its_live_streams_cleanly_and_leaves_no_worker(sqlite_url, tmp_path, stop, workers):
    server = Server(sqlite_url, "--workers", str(workers), command=BOOMPJE)
    server.environment["TMPDIR"] = str(tmp_path)
    with server:
        club = found_club(Client(server.http), members=0)
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
        feed = f"{club.path}/seasons/2026-2027/events/live"
        children = psutil.Process(server.process.pid).children()

        with server.http.stream("GET", feed, headers={"Authorization": f"Bearer {HOST_TOKEN}"}) as live:
            lines = live.iter_lines()
            assert "id: 1" in lines
            server.process.send_signal(stop)
            list(lines)  # raises if the stream is cut off rather than ended

        assert server.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
        wait_until(lambda: all(map(has_ended, children)), "the workers to end")
        assert '"level":"error"' not in server.output
        assert "Traceback" not in server.output
