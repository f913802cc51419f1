"""PostgreSQL as hosts really run it."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

from journal.postgres.database import MAX_CONNECTIONS
from tests.support.client import found_club
from tests.support.faults import wait_until
from tests.support.postgres import Pair
from tests.support.server import free_port
from tests.support.storage import all_rows, command, running_app, sql


def plays_and_backs_up(url, backup):
    """Each worker starts with nothing cached."""
    with running_app(url) as host:
        found_club(host, members=2).patch("/members/1", {"retired": True})
    with running_app(url) as host:
        assert host.post("/v1/clubs/de-troef/members", {"name": "Jef"})["number"] == 3
        host.get("/health")
    assert command(url, "backup", backup).output == f"Wrote 6 events in 2 streams to {backup}.\n"


def test_a_url_with_two_hosts_starts_although_the_first_is_silent(cluster, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = cluster.new_database().replace("@", f"@127.0.0.1:{silent.getsockname()[1]},")
        plays_and_backs_up(f"{url}?connect_timeout=3", tmp_path / "backup")


def test_the_search_path_of_the_url_chooses_the_schema(cluster, tmp_path):
    url = cluster.new_database()
    sql(url, "CREATE SCHEMA kaarten")
    plays_and_backs_up(f"{url}?options={quote('-c search_path=kaarten')}", tmp_path / "backup")
    assert sql(url, "SELECT schemaname FROM pg_tables WHERE tablename = 'stored_events'") == [("kaarten",)]


def test_pgbouncer_set_as_the_manual_says_holds_two_of_its_nodes_at_their_busiest(cluster, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/hosting/server.md").read_text(encoding="utf-8")
    advised = "\n".join(re.findall(r"`((?:pool_mode|default_pool_size) = \w+)`", manual))
    [workers] = re.findall(r"serve --host \S+ --workers (\d+)", manual)
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(
        "PgBouncer was not found"
    )
    port, users, settings = free_port(), cluster.folder / "users.txt", cluster.folder / "pgbouncer.ini"
    users.write_text('"boompje" ""\n')
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={cluster.port}\n[pgbouncer]\n{advised}\nquery_wait_timeout = 10\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = trust\nauth_file = {users}\n"
    )
    url = cluster.new_database().replace(f":{cluster.port}/", f":{port}/")

    def answers():
        with suppress(psycopg.OperationalError):
            return sql(url, "SELECT 1")

    with subprocess.Popen([program, "--quiet", settings], user=cluster.user) as bouncer:
        try:
            wait_until(answers, "PgBouncer")
            with ExitStack() as busy:
                for _ in range(2 * int(workers) * MAX_CONNECTIONS):
                    busy.enter_context(psycopg.connect(url)).execute("SELECT 1")
                plays_and_backs_up(url, tmp_path / "backup")
        finally:
            bouncer.kill()


def test_writes_go_on_after_a_dump_is_restored_under_a_running_node(cluster):
    url = cluster.new_database()
    with running_app(url) as host:
        club = found_club(host, members=8)
        club.patch("/members/1", {"retired": True})
        dump = subprocess.run([cluster.programs / "pg_dump", "--clean", url], capture_output=True, check=True).stdout
        club.post("/members", {"name": "Not in the dump"})
        psql = [cluster.programs / "psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", url]
        subprocess.run(psql, input=dump, capture_output=True, check=True)

        assert club.post("/members", {"name": "Jef"})["number"] == 9
        club.patch("/members/2", {"retired": True})
        host.get("/health")
    assert command(url, "verify").exit_code == 0


def test_a_health_check_leaves_no_row_behind(database_url):
    with running_app(database_url) as host:
        host.get("/health")
    assert all_rows(database_url) == {"stored_events": [], "texts": [], "receipts": []}


def test_with_a_synchronous_replica_a_failover_loses_no_acknowledged_write(postgres_programs):
    with Pair(postgres_programs) as pair, running_app(url := pair.new_database()) as host:
        pair.start_replica()
        sql(url, "ALTER SYSTEM SET synchronous_standby_names = '*'")
        sql(url, "SELECT pg_reload_conf()")
        wait_until(lambda: sql(url, "SELECT sync_state FROM pg_stat_replication") == [("sync",)], "the replica")
        club, key = found_club(host, members=3), {"Idempotency-Key": "jef"}
        pair.cut_replica_off()
        assert club.send("POST", "/members", {"name": "Jef"}, key).status_code == 503

        pair.fail_over()

        wait_until(lambda: host.send("GET", "/health").status_code == 200, "the new primary")
        assert len(club.get("/members")["members"]) == 3
        assert club.post("/members", {"name": "Jef"}, headers=key)["number"] == 4
