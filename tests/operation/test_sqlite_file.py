"""What happens to a file on a laptop."""

import resource
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from journal.errors import DatabaseUnavailable
from journal.location import connect
from journal.sqlite import database
from tests.support.client import Client, found_club
from tests.support.server import Server, free_port
from tests.support.storage import command, running_app


@pytest.fixture
def file(sqlite_url):
    return Path(sqlite_url.removeprefix("sqlite:///"))


def refusal(club):
    answer = club.send("POST", "/members", {"name": "Jef"})
    return answer.status_code, answer.json()["code"], club.http.get("/health").status_code


def members_in(url):
    with running_app(url) as host:
        return len(host.get("/v1/clubs/de-troef/members")["members"])


def test_a_file_that_is_moved_while_serving_holds_every_acknowledged_write(sqlite_url, file):
    with Server(sqlite_url) as server:
        club = found_club(Client(server.http), members=3)
        moved = file.rename(file.with_name("moved.db"))
        assert refusal(club) == (503, "database_gone", 503)
        assert club.send("GET").status_code == 503
        assert members_in(f"sqlite:///{shutil.copy(moved, file.with_name('copy.db'))}") == 3

        for arguments in (["serve", "--port", free_port()], ["host-token"]):
            assert "Put the file back" in command(sqlite_url, *arguments).output
        assert not file.exists()

        moved.rename(file)
        assert club.post("/members", {"name": "Jef"})["number"] == 4
    assert members_in(sqlite_url) == 4


@pytest.mark.parametrize("mishap", ["deleted", "replaced", "emptied", "folder deleted"])
def test_a_file_that_is_gone_takes_no_writes(tmp_path, mishap):
    file = tmp_path / "data" / "boompje.db"
    with running_app(f"sqlite:///{file}") as host:
        club = found_club(host, members=1)
        {
            "deleted": file.unlink,
            "replaced": lambda: Path(shutil.copy(file, tmp_path / "copy.db")).replace(file),
            "emptied": lambda: file.write_bytes(b""),
            "folder deleted": lambda: shutil.rmtree(file.parent),
        }[mishap]()
        assert refusal(club) == (503, "database_gone", 503)
    assert file.exists() == (mishap in ("replaced", "emptied"))


def test_a_deleted_write_ahead_log_loses_nothing(sqlite_url, file):
    with Server(sqlite_url) as server:
        club = found_club(Client(server.http), members=3)
        Path(f"{file}-wal").unlink()
        assert refusal(club) == (503, "database_gone", 503)
        server.process.kill()
    assert members_in(sqlite_url) == 3


def test_a_file_of_0_bytes_does_not_start_as_a_new_host(sqlite_url, file, tmp_path):
    command(sqlite_url, "host-token")
    file.write_bytes(b"")
    for arguments in (["serve", "--port", free_port()], ["migrate"], ["verify"], ["backup", tmp_path / "backup"]):
        result = command(sqlite_url, *arguments)
        assert (result.exit_code, "has 0 bytes" in result.output, file.read_bytes()) == (1, True, b"")
    file.unlink()
    assert command(sqlite_url, "migrate").exit_code == 0


def test_a_connection_that_fails_for_want_of_files_does_not_stop_later_writes(sqlite_url):
    command(sqlite_url, "migrate")
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    with closing(connect(sqlite_url)) as database:
        database.probe()
        with database.frozen():  # takes the only connection, so that the write needs another
            resource.setrlimit(resource.RLIMIT_NOFILE, (0, usual[1]))
            try:
                with pytest.raises(DatabaseUnavailable, match="unable to open"):
                    database.probe()
            finally:
                resource.setrlimit(resource.RLIMIT_NOFILE, usual)
        database.probe()


def test_no_other_process_can_write_during_a_commit_or_a_checkpoint(sqlite_url, file, monkeypatch):
    """SQLite checkpoints within COMMIT, after it has let go of its own lock."""
    other = [
        sys.executable,
        "-c",
        f"import sqlite3; sqlite3.connect(r'{file}-lock', timeout=0).execute('BEGIN IMMEDIATE')",
    ]
    watching, locked_out, open_file = [], {}, database.open_file

    def watch(statement):
        if watching and (statement == "COMMIT" or "checkpoint" in statement):
            locked_out[statement] = b"database is locked" in subprocess.run(other, capture_output=True).stderr

    def open_watched(*arguments):
        connection = open_file(*arguments)
        connection.set_trace_callback(watch)
        return connection

    monkeypatch.setattr(database, "open_file", open_watched)
    with running_app(sqlite_url) as host:
        club = found_club(host, members=1)
        watching.append(True)
        assert club.send("POST", "/members/1/erase").is_success
        assert subprocess.run(other).returncode == 0
    assert locked_out == dict.fromkeys(
        ["COMMIT", "PRAGMA wal_checkpoint(PASSIVE)", "PRAGMA wal_checkpoint(TRUNCATE)"], True
    )


def test_a_commit_is_flushed_to_the_disk_itself(sqlite_url):
    command(sqlite_url, "migrate")
    with closing(connect(sqlite_url)) as database:
        assert [database.query(f"PRAGMA {name}") for name in ("fullfsync", "synchronous")] == [[(1,)], [(2,)]]
