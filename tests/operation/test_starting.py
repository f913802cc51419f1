import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.core.runtime import migrate
from service.core.settings import Settings
from tests.support.client import Client
from tests.support.server import Server, boompje, boompje_after, free_port
from tests.support.storage import all_rows, command, running_app, sql


def only_line(result):
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    return line


def test_the_host_token_is_shown_once_by_the_first_start_that_succeeds(sqlite_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: Address already in use" in only_line(command(sqlite_url, "serve", "--port", port))

    at_a_terminal = boompje_after("import sys; sys.stdout.isatty = lambda: True")
    with Server(sqlite_url, admin_token=None, command=at_a_terminal) as server:
        [token] = re.findall(r"bpj_host\S+", server.output)
        assert Client(server.http, "/v1/clubs").refused("GET") == (401, "invalid_token")
        server.restart()
        assert "bpj_host" not in server.output
        assert Client(server.http, token=token).get("/v1/clubs")["clubs"] == []
    assert token.rpartition(".")[2] not in str(all_rows(sqlite_url))


def test_a_start_whose_output_is_a_log_says_how_to_get_in_and_shows_no_token(sqlite_url):
    with Server(sqlite_url, admin_token=None) as server:
        assert "bpj_" not in server.output
        assert "boompje host-token" in server.output
        token = command(sqlite_url, "host-token").output.strip()
        assert Client(server.http, token=token).get("/v1/clubs")["clubs"] == []
        server.restart()
        assert "host-token" not in server.output


def test_a_new_host_token_ends_the_one_before_it(database_url):
    first = command(database_url, "host-token").output.strip()
    with running_app(database_url, admin_token=None) as host:
        assert host.using(first).get("/v1/clubs")["clubs"] == []
        second = command(database_url, "host-token").output.strip()
        assert host.using(second).get("/v1/clubs")["clubs"] == []
        assert host.at("/v1/clubs").using(first).refused("GET") == (401, "invalid_token")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://jef:geheim@127.0.0.1/troef", "must be sqlite:///PATH or postgresql://"),
        ("sqlite:///:memory:", "must be sqlite:///PATH or postgresql://"),
        ("postgresql://jef:geheim%zz@127.0.0.1/troef", "URL cannot be read"),
        ("sqlite:///{folder}/notes.txt", "file is not a database"),
        ("sqlite:///{folder}/notes.txt/boompje.db", "cannot be opened"),
        ("postgresql://jef:geheim@127.0.0.1:{port}/troef", "Connection refused"),
    ],
)
def test_a_bad_database_url_gives_one_line_without_the_password(url, cause, tmp_path):
    (tmp_path / "notes.txt").write_text("These are the minutes of the meeting, and no database.")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = url.format(folder=tmp_path, port=deaf.getsockname()[1])
        line = only_line(command(url, "serve", "--port", free_port()))
    assert cause in line
    assert "geheim" not in line


@pytest.mark.parametrize("variable", ["BOOMPJE_LOG_LEVEL", "BOOMPJE_SIGN_IN_LIMIT"])
def test_a_bad_setting_is_named(sqlite_url, variable):
    assert variable in only_line(command(sqlite_url, "serve", "--port", free_port(), **{variable: "plenty"}))


def test_processes_that_start_together_migrate_once(database_url):
    with ThreadPoolExecutor() as pool:
        said = sorted(pool.map(lambda _: boompje(database_url, "migrate").stdout, range(2)))
    assert said == ["The database is up to date.\n", "The database was migrated.\n"]


def test_of_eight_that_find_no_schema_at_the_same_instant_one_migrates(database_url):
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(migrate, [Settings(database_url)] * 8)) == 1


def test_a_database_from_a_newer_version_is_refused(database_url, tmp_path):
    command(database_url, "migrate")
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    for arguments in (["serve", "--port", free_port()], ["migrate"], ["verify"], ["backup", tmp_path / "backup"]):
        assert "schema 9999, from a newer version of Boompje" in only_line(command(database_url, *arguments))


def test_a_postgresql_database_that_cannot_hold_every_name_is_refused(cluster):
    sql(cluster.url("postgres"), "CREATE DATABASE latin TEMPLATE template0 ENCODING LATIN1")
    assert "encoding UTF8" in only_line(command(cluster.url("latin"), "migrate"))
