"""Real servers on loopback, and things going wrong around them."""

import random
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from tests.support.client import Client, found_club
from tests.support.faults import FAULTS, Evening, Tally, wait_until
from tests.support.hall import MEMBERS, Hall, kill_during_play
from tests.support.postgres import Cluster, Pair
from tests.support.server import Server
from tests.support.storage import all_rows, command, running_app, sql


def deals_stored(url):
    return sql(url, "SELECT COUNT(*) FROM stored_events WHERE topic LIKE ?", "deal.recorded.%")[0][0]


def test_kill_9_during_writes_loses_and_doubles_nothing(database_url):
    with Server(database_url) as server:
        hall = Hall.open(found_club(Client(server.http), members=MEMBERS), "2026-2027", rounds=2)
        kill_during_play(server, hall, after_deals=40)
    assert deals_stored(database_url) == hall.answered > 40
    assert command(database_url, "verify").exit_code == 0


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
@pytest.mark.parametrize("database", FAULTS)
def test_two_nodes_come_through_every_kind_of_fault(database, tmp_path, sqlite_url, request):
    """The short version of scripts/kill_test.py."""
    with ExitStack() as stack:
        pair = stack.enter_context(Pair(request.getfixturevalue("postgres_programs"))) if database != "sqlite" else None
        tally = Tally()
        Evening(pair.new_database() if pair else sqlite_url, tmp_path, random.Random(1), tally, pair).run(
            FAULTS[database]
        )
    assert tally.faults.total() == 5
    assert tally.kept > 0 < tally.taken


def test_eight_tables_with_retries_on_several_workers_lose_and_double_nothing(database_url):
    with Server(database_url, "--workers", "2") as server:
        hall = Hall.open(found_club(Client(server.http), members=MEMBERS), "2026-2027", rounds=1, resend=0.3)
        hall.play()
        hall.check()
        assert [row["played"] for row in hall.season.get("/standings")["standings"]] == [1] * MEMBERS
    assert deals_stored(database_url) == 8 * 16
    assert command(database_url, "verify").exit_code == 0


class TestTwoServersOnOnePostgreSQL:
    @pytest.fixture(scope="class")
    @staticmethod
    def own_cluster(postgres_programs):
        with Cluster(postgres_programs) as cluster:
            yield cluster

    @pytest.fixture(scope="class")
    @staticmethod
    def url(own_cluster):
        return own_cluster.new_database()

    @pytest.fixture(scope="class")
    @staticmethod
    def nodes(url):
        """One club, by way of each server."""
        with Server(url) as first, Server(url) as second:
            club = found_club(Client(first.http), members=MEMBERS)
            yield club, replace(club, http=second.http)

    def test_a_write_on_one_is_seen_by_the_next_read_on_the_other(self, nodes):
        token = nodes[0].as_role("reader").token
        for turn in range(10):
            writer, reader = nodes[turn % 2], nodes[1 - turn % 2].using(token)
            writer.patch("/members/1", {"name": f"Jef {turn}"})
            assert reader.get("/members/1")["name"] == f"Jef {turn}"

    def test_racing_requests_with_one_key_store_one_event(self, nodes):
        together, before = threading.Barrier(8), nodes[0].get()["position"]

        def race(racer):
            together.wait(30)
            key = {"Idempotency-Key": f"race {racer // 8}"}
            return nodes[racer % 2].post("/members", {"name": "Jef", "namesake": True}, headers=key)["position"]

        with ThreadPoolExecutor(8) as pool:
            positions = list(pool.map(race, range(40)))
        assert positions == [before + 1 + racer // 8 for racer in range(40)]
        assert nodes[1].get()["position"] == before + 5

    def test_a_restart_of_postgresql_between_requests_fails_none(self, nodes, own_cluster):
        own_cluster.stop()
        own_cluster.start()
        for node in nodes:
            assert {node.send("GET").status_code for _ in range(20)} == {200}

    def test_with_postgresql_frozen_requests_get_503_and_do_not_hang(self, nodes, own_cluster):
        with own_cluster.frozen(), ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(lambda node: node.refused("POST", "/members", {"name": "Mia"}), nodes * 4))
        assert set(answers) == {(503, "database_unavailable")}
        for node in nodes:
            assert "Mia" not in [member["name"] for member in node.get("/members")["members"]]

    def test_with_postgresql_stopped_all_get_503_and_then_play_goes_on(self, nodes, own_cluster, url):
        hall = Hall.open(nodes[0], "2026-2027", rounds=1, servers=[node.http for node in nodes])

        def ask(number):
            # A request that hangs fails the test with this client's timeout.
            return nodes[number % 2].http.get("/health", timeout=15)

        with hall.playing():
            hall.wait_for(30)
            own_cluster.stop()
            try:
                with ThreadPoolExecutor(60) as pool:
                    answers = list(pool.map(ask, range(120)))
            finally:
                own_cluster.start()

        assert {(one.status_code, one.json()["code"], one.headers["retry-after"]) for one in answers} == {
            (503, "database_unavailable", "2")
        }
        hall.check()
        assert {ask(number).status_code for number in range(40)} == {200}
        assert deals_stored(url) == 8 * 16
        assert command(url, "verify").exit_code == 0


def test_a_read_only_postgresql_serves_reads_and_says_why_it_takes_no_writes(cluster):
    url = cluster.new_database()
    with running_app(url) as host:
        found_club(host, members=1)
    setting = f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only ="
    sql(cluster.url("postgres"), f"{setting} on")

    with running_app(url) as host:
        members = host.at("/v1/clubs/de-troef/members")
        assert len(members.get()["members"]) == 1
        assert command(url, "verify").exit_code == 0
        assert host.expect(503, "GET", "/health")["code"] == "database_unwritable"
        assert members.refused("POST", "", {"name": "Jef"}) == (503, "database_unwritable")
        sql(cluster.url("postgres"), f"{setting} off")
        wait_until(lambda: host.send("GET", "/health").status_code == 200, "a connection that may write")
        assert members.post("", {"name": "Jef"})["number"] == 2


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
def test_a_full_disk_gives_a_clear_error_and_service_resumes_when_there_is_room(sqlite_url):
    with Server(sqlite_url) as server:
        club, process = found_club(Client(server.http)), psutil.Process(server.process.pid)
        before, usual = all_rows(sqlite_url), process.rlimit(resource.RLIMIT_FSIZE)
        write_ahead_log = Path(f"{sqlite_url.removeprefix('sqlite:///')}-wal")
        process.rlimit(resource.RLIMIT_FSIZE, (write_ahead_log.stat().st_size, usual[1]))

        assert club.refused("POST", "/members", {"name": "Jef"}) == (503, "database_unwritable")

        assert server.http.get("/health").status_code == 503
        assert "the database cannot be written" in server.output
        assert all_rows(sqlite_url) == before
        process.rlimit(resource.RLIMIT_FSIZE, usual)
        assert club.post("/members", {"name": "Jef"})["number"] == 13
    assert command(sqlite_url, "verify").exit_code == 0
