"""A stored summary saves loading its stream, and nothing that happens to it can change or fail a read."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import psycopg
import pytest

from journal import summaries
from journal.backups.automatic import AutomaticBackups
from journal.backups.copying import back_up, restore
from journal.database import HEADS_A_QUERY
from journal.location import connect, sqlite_path
from journal.schema import migrate
from journal.sqlite.files import WriteLock
from journal.store import Journal
from journal.summaries import SummaryCache
from service.core.runtime import source_digest
from service.topics.club import club_address
from tests.contract import demo
from tests.contract.releases import RELEASES
from tests.support.client import found_club
from tests.support.storage import all_rows, command, is_sqlite, running_app, sql

CLUB = club_address("de-troef")
NOW = datetime(2026, 9, 28, tzinfo=UTC)


class Size(NamedTuple):
    members: int
    texts: int


def size_of(stream) -> Size:
    return Size(len(stream.state.members), len(stream.texts))


def if_any(stream) -> Size | None:
    return size_of(stream) if stream.folded else None


@pytest.fixture
def club(database_url):
    with running_app(database_url) as host:
        yield found_club(host, members=4)


@pytest.fixture
def read(runtime, club):
    """The number of members, and whether the club was loaded for it. By a new worker, unless one is given."""

    def members(worker=None):
        journal = Journal(runtime.journal.database)
        [(_, size)] = (worker or SummaryCache("code")).read(journal, [CLUB], size_of)
        return size.members, journal.cache.events > 0

    return members


def stored(url):
    return sql(url, "SELECT code, digest FROM summaries")


def test_it_outlives_its_worker_but_not_its_head(read, club):
    assert [read(), read()] == [(4, True), (4, False)]
    club.post("/members", {"name": "Anna"})
    assert [read(), read()] == [(5, True), (5, False)]


def test_it_is_made_without_the_texts(runtime, club):
    assert runtime.journal.load_one(CLUB).texts
    assert SummaryCache("code").read(runtime.journal, [CLUB], size_of)[0][1] == Size(4, 0)


def test_functions_that_could_share_a_name_are_refused(runtime):
    with pytest.raises(TypeError, match="name"):
        SummaryCache("code").read(runtime.journal, [CLUB], lambda stream: 1)


def test_other_code_makes_it_again_and_clears_what_the_old_code_made(read, runtime, database_url):
    read()
    SummaryCache("code").read(runtime.journal, [CLUB], if_any)
    assert read(SummaryCache("newer")) == (4, True)
    assert [code for code, _ in stored(database_url)] == ["newer"]


@pytest.mark.parametrize("package", ["domain", "journal", "projections", "service"])
def test_any_change_of_the_source_is_other_code(package, tmp_path):
    (source := tmp_path / package / "kas" / "book.py").parent.mkdir(parents=True)
    source.write_text("FEE = 20")
    before = source_digest(tmp_path)
    assert source_digest(Path(shutil.copytree(tmp_path / package, tmp_path / "moved" / package)).parent) == before
    source.write_text("FEE = 25")
    assert source_digest(tmp_path) != before


@pytest.mark.parametrize("body", [b"", b"\xc1", b"\x92\x05\x00"], ids=["empty", "undecodable", "another number"])
def test_a_damaged_one_is_made_again(read, database_url, body):
    read()
    sql(database_url, "UPDATE summaries SET body = ?", body)
    assert [read(), read()] == [(4, True), (4, False)]


@pytest.mark.parametrize("loss", ["DELETE FROM summaries", "DROP TABLE summaries"])
def test_they_can_be_thrown_away(read, database_url, loss):
    read()
    sql(database_url, loss)
    assert read() == (4, True)


def test_a_stream_in_play_is_stored_once_a_minute(read, club, database_url, monkeypatch):
    worker, now = SummaryCache("code"), 0
    monkeypatch.setattr(summaries, "monotonic", lambda: now)
    read(worker)
    first = stored(database_url)
    club.post("/members", {"name": "Anna"})
    now = 59
    assert (read(worker), stored(database_url)) == ((5, True), first)
    now = 60
    assert [read(worker), read()] == [(5, False), (5, False)]


@contextmanager
def another_writer(url):
    if is_sqlite(url):
        with closing(sqlite3.connect(sqlite_path(url), isolation_level=None)) as connection:
            yield connection.execute("BEGIN IMMEDIATE")
    else:
        with psycopg.connect(url) as connection:
            yield connection.execute("LOCK TABLE summaries IN EXCLUSIVE MODE")


def test_a_busy_database_gets_it_from_a_later_read(read, database_url, monkeypatch):
    monkeypatch.setattr(summaries, "STORE_EVERY_SECONDS", 0)
    worker = SummaryCache("code")
    with another_writer(database_url):
        assert (read(worker), stored(database_url)) == ((4, True), [])
    assert [read(worker), read()] == [(4, False), (4, False)]


def test_a_database_that_takes_no_summary_is_read_all_the_same(club, database_url):
    if path := sqlite_path(database_url):
        refusing, url = closing(lock := WriteLock(path, 0)), database_url
        with refusing, lock.held(), closing(connect(url)) as database:
            made = SummaryCache("code").read(Journal(database), [CLUB], size_of)
    else:
        name = database_url.rpartition("/")[2]
        sql(database_url, f'ALTER DATABASE "{name}" SET default_transaction_read_only = on')
        with closing(connect(database_url)) as database:
            made = SummaryCache("code").read(Journal(database), [CLUB], size_of)
    assert (made[0][1].members, stored(database_url)) == (4, [])


def test_it_is_in_no_backup_and_makes_none_owed(read, runtime, new_database, tmp_path):
    database, backups = runtime.journal.database, AutomaticBackups(tmp_path / "backups")
    backups.make(database, NOW)
    before = backups.progress().newest
    read()
    backups.keep_up(database, NOW.replace(hour=1), set, at_once=True)
    assert backups.progress().newest == before

    back_up(database, tmp_path / "backup", NOW)
    migrate(url := new_database())
    with closing(connect(url)) as restored:
        restore(restored, tmp_path / "backup")
    assert stored(url) == []


def test_more_streams_than_a_query_or_the_memory_holds(runtime, club):
    addresses = [*(club_address(f"none-{number}") for number in range(3 * HEADS_A_QUERY)), CLUB]
    for _ in ("made", "stored"):
        journal = Journal(runtime.journal.database)
        made = SummaryCache("code", most=3).read(journal, addresses, if_any)
        assert [size for _, size in made] == [*[None] * (3 * HEADS_A_QUERY), Size(4, 0)]
    assert journal.cache.events == 0


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_a_released_database_is_backed_up_as_it_is_and_then_gains_the_table(release, database_url, tmp_path):
    if path := sqlite_path(database_url):
        release.copy_sqlite_file(path)
    else:  # a release left no dump of PostgreSQL, so its rows go into the schema that it had
        release.restore(database_url)
        sql(database_url, "DROP TABLE summaries")
        sql(database_url, "UPDATE alembic_version SET version_num = '0001'")
    before = all_rows(database_url)
    assert command(database_url, "backup", tmp_path / "backup").exit_code == 0
    assert sql(database_url, "SELECT version_num FROM alembic_version") == [("0001",)]

    with running_app(database_url) as host:
        made = host.get(f"{demo.CLUB}/honours")
    assert made["honours"]
    assert stored(database_url)
    with running_app(database_url) as host:
        assert host.get(f"{demo.CLUB}/honours") == made
        assert all_rows(database_url) == before
        host.post(f"{demo.SEASON}/payments", {"member": 2, "amount": 20})
    assert command(database_url, "verify").exit_code == 0
