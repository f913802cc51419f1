"""A club's file of any age goes out and comes back in, and is never all in memory."""

import errno
import gzip
import re
import tempfile
import tracemalloc
from base64 import b64encode
from hashlib import sha256
from random import Random

import pytest

from journal.backups import extracts
from journal.backups.consistent_read import ConsistentRead
from journal.backups.file import ReceiptLine
from journal.database import Receipt, SideWrites
from service.core.downloads import CHUNK_BYTES, Spool
from service.core.transactions import Transaction
from tests.operation.test_club_files import file_of, lines_in, played_club
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN, Server
from tests.support.storage import all_rows, running_app
from tests.support.wire import answer, connect, head

MIB = 1024 * 1024
COOKIE = {"Cookie": f"boompje_token={HOST_TOKEN}"}
BEARER = {"Authorization": f"Bearer {HOST_TOKEN}"}


def database_of(client):
    return client.http.app.state.runtime.journal.database


@pytest.fixture(scope="module")
def large_file(tmp_path_factory):
    """Larger than any other upload may be. Receipts are the quickest way to fill it."""
    with running_app(f"sqlite:///{tmp_path_factory.mktemp('large') / 'old.db'}") as old:
        club, lot = played_club(old), Random(1)
        actor = f"board:{club.post('/tokens', {'role': 'board'})['id']}"
        receipts = [Receipt(actor, f"{n:04}", b64encode(lot.randbytes(12_000)).decode(), 1, 1) for n in range(1000)]
        database_of(old).insert_events([], SideWrites(receipts=receipts))
        file = file_of(club)
    assert len(file) > 11 * MIB
    return file


def test_a_large_file_restores_and_comes_out_the_same(large_file, database_url):
    with running_app(database_url) as new:
        new.post("/v1/restores", large_file)
        again = new.send("GET", "/v1/clubs/de-troef/backup")
    assert again.content == large_file
    assert again.headers["content-length"] == str(len(large_file))
    assert again.headers["etag"] == f'"{sha256(large_file).hexdigest()[:32]}"'


def test_a_large_file_restores_from_the_page(large_file, sqlite_url):
    with Server(sqlite_url) as new:
        new.http.cookies.set("boompje_token", HOST_TOKEN)
        page = new.http.get("/restore").text
        form = re.search(r'<form method="post" action="/restore".*?</form>', page, re.DOTALL)[0]
        assert "data-plain" in form  # or the script would give up after 20 seconds
        hidden = dict(re.findall(r'name="(_\w+)" value="([^"]*)"', form))
        for _ in "a tap", "and another":
            sent = new.http.post("/restore", data=hidden, files={"file": ("troef.backup", large_file)})
            assert (sent.status_code, sent.headers["location"]) == (303, "/clubs/de-troef")
        assert new.http.get("/clubs/de-troef/backups/file").content == large_file


def test_a_file_beyond_the_limit_is_refused_unread_with_what_to_do(sqlite_url):
    announced = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": 513 * MIB}
    with Server(sqlite_url) as new:
        for path, caller in ("/v1/restores", BEARER), ("/restore", COOKIE):
            with connect(new) as connection:
                connection.sendall(head("POST", path, caller | announced))
                refused = answer(connection)
                assert (refused.status, b"boompje restore" in refused.body) == (413, True)
        assert Client(new.http).get("/v1/clubs")["clubs"] == []


def test_a_full_temporary_folder_is_named_as_the_cause(large_file, sqlite_url, monkeypatch):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with running_app(sqlite_url) as new:
        monkeypatch.setattr(tempfile, "TemporaryFile", full)
        assert new.refused("POST", "/v1/restores", large_file) == (503, "no_room")
    assert all_rows(sqlite_url)["stored_events"] == []


def test_memory_does_not_grow_with_the_number_of_streams(tmp_path, monkeypatch):
    monkeypatch.setattr(extracts, "_ROWS_AT_ONCE", 10)
    padding = "x" * (MIB // 4)  # it packs to nothing, so the test client's copy of the file does not count

    def peak(request):
        tracemalloc.start()
        try:
            return request(), tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    with running_app(f"sqlite:///{tmp_path / 'old.db'}") as old, running_app(f"sqlite:///{tmp_path / 'new.db'}") as new:
        club = found_club(old, members=3)
        with monkeypatch.context() as patch:
            patch.setattr(Transaction, "keep", lambda self, _, keep=Transaction.keep: keep(self, padding))
            for number in range(40):
                club.post("/kratzen", {"id": f"game-{number}", "players": [1, 2, 3], "name": "Freitag"})
        file, out = peak(lambda: file_of(club))
        _, back = peak(lambda: new.post("/v1/restores", file))

    assert len(gzip.decompress(file)) > 10 * MIB
    assert max(out, back) < 5 * MIB


def test_only_the_receipts_that_are_asked_for_are_read(database_url):
    actors = [f"table:de-troef/2026-2027/{number}" for number in range(450)]
    wanted = [Receipt(actor, key, "digest", 1, 1) for actor in actors for key in "ab"]
    others = [one._replace(actor=one.actor.replace("troef", "troef-2")) for one in wanted]
    fetched = []
    with running_app(database_url) as host:
        database_of(host).insert_events([], SideWrites(receipts=[*wanted, *others]))
        with database_of(host).frozen() as select:

            def noting(sql, *values):
                fetched.extend(rows := select(sql, *values))
                return rows

            assert sorted(ConsistentRead(noting).receipts(actors)) == sorted(wanted)
    assert len(fetched) == len(wanted)


def test_the_file_has_the_receipts_of_its_tables_and_of_revoked_tokens(sqlite_url):
    with running_app(sqlite_url) as old:
        club = played_club(old)
        club.expect(204, "DELETE", f"/tokens/{(token := club.post('/tokens', {'role': 'scorer'})['id'])}")
        own = {f"scorer:{token}", "table:de-troef/2026-2027/1"}
        receipts = [Receipt(actor, "key", "digest", 1, 1) for actor in (*own, "table:de-troef-2/2026-2027/1")]
        database_of(old).insert_events([], SideWrites(receipts=receipts))
        assert {line.actor for line in lines_in(file_of(club)) if isinstance(line, ReceiptLine)} == own


def test_a_spool_gives_all_of_itself_to_readers_who_take_turns():
    content = Random(1).randbytes(2 * CHUNK_BYTES + 1)
    spool = Spool.of([content[:5], content[5:]])
    first, second = zip(*zip(spool, spool, strict=True), strict=True)
    assert b"".join(first) == b"".join(second) == content
