import gzip
import itertools
import json
import threading
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from journal.backups import copying
from journal.backups.consistent_read import ConsistentRead
from journal.errors import JournalError
from service.core.runtime import Runtime
from service.core.settings import Settings
from service.topics.club import club_address
from tests.journal.filling import CLUB, add_member
from tests.support.storage import all_rows, alter_event, command, roll_back, stored_events

EMPTY = {"stored_events": [], "texts": [], "receipts": []}


@pytest.fixture
def backup(filled, tmp_path):
    path = tmp_path / "club.backup"
    assert command(filled, "backup", path).output == f"Wrote 6 events in 2 streams to {path}.\n"
    return path


def kept_beside(backup):
    return sorted(backup.parent.glob("club.kept-*.backup"))


def test_a_backup_that_continues_the_earlier_one_replaces_it(request_context, filled, backup):
    add_member(request_context, "Rita Willems")
    assert command(filled, "backup", backup).output == f"Wrote 7 events in 2 streams to {backup}.\n"
    assert kept_beside(backup) == []


@pytest.mark.parametrize("mishap", ["empty", "another", "rolled back", "refilled", "earlier one broken"])
def test_a_backup_that_does_not_continue_the_earlier_one_keeps_it(
    request_context, filled, backup, new_database, mishap
):
    url = filled
    if mishap in ("empty", "another"):
        command(url := new_database(), "migrate" if mishap == "empty" else "host-token")
    elif mishap == "earlier one broken":
        backup.write_bytes(backup.read_bytes()[:-20])
    else:
        roll_back(url, CLUB, 4)
        for name in ["Rita Willems", "Frans Claes"] * (mishap == "refilled"):
            add_member(request_context, name)
    earlier = backup.read_bytes()

    result = command(url, "backup", backup)

    [kept] = kept_beside(backup)
    assert (result.exit_code, kept.read_bytes(), f"kept as {kept}" in result.stderr) == (0, earlier, True)
    assert command(url, "backup", backup).exit_code == 0
    assert kept_beside(backup) == [kept]


def test_a_backup_moves_every_row_to_postgresql_and_back_to_sqlite(filled, backup, cluster, tmp_path):
    for target in (cluster.new_database(), f"sqlite:///{tmp_path / 'again.db'}"):
        assert command(target, "restore", backup).exit_code == 0
        assert all_rows(target) == all_rows(filled)
        assert command(target, "verify").exit_code == 0
        assert command(target, "backup", backup).exit_code == 0


def test_a_backup_is_the_documented_file(filled, backup):
    *lines, end = gzip.decompress(backup.read_bytes()).splitlines(keepends=True)
    header, *rows = map(json.loads, lines)
    assert (header["format"], header["version"]) == ("boompje-backup", 1)
    assert json.loads(end) == {"type": "end", "sha256": sha256(b"".join(lines)).hexdigest()}
    events = {(row["position"], row["topic"], b64decode(row["state"])) for row in rows if row["type"] == "event"}
    assert events == {*stored_events(filled, "host"), *stored_events(filled, CLUB)}
    assert backup.stat().st_mode & 0o077 == 0


def test_a_snapshot_sees_no_later_write(request_context, filled):
    club = club_address("de-troef").id
    with ConsistentRead.of(request_context.runtime.journal.database) as snapshot:
        assert len(snapshot.events(club)) == 5
        add_member(request_context, "Rita Willems")
        assert (len(snapshot.events(club)), len(snapshot.texts(club)), len(list(snapshot.receipts()))) == (5, 6, 4)


def test_a_backup_made_during_writes_is_whole(request_context, filled, tmp_path):
    stop = threading.Event()

    def write():
        for number in itertools.takewhile(lambda _: not stop.wait(0.002), range(2000)):
            add_member(request_context, f"Speler {number}")

    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        for number in range(3):
            command(filled, "backup", tmp_path / f"{number}.backup")
        stop.set()
        writing.result()

    for number in range(3):
        copy = f"sqlite:///{tmp_path / f'{number}.db'}"
        assert command(copy, "restore", tmp_path / f"{number}.backup").exit_code == 0
        assert command(copy, "verify").exit_code == 0
        restored = stored_events(copy, CLUB)
        assert restored == stored_events(filled, CLUB)[: len(restored)]


def _edited(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


DAMAGE = [
    (lambda packed: packed[:-40], "is damaged"),
    (lambda packed: packed[:600] + bytes([packed[600] ^ 1]) + packed[601:], "is damaged"),
    (_edited(lambda text: text.replace(b"Peeters", b"Pieters")), "does not match its checksum"),
    (_edited(lambda text: text + text), "does not match its checksum"),
    (_edited(lambda text: text[: text.index(b'{"type":"end"')]), "its end is missing"),
    (_edited(lambda text: text.replace(b'"version":1', b'"version":2')), "from a newer version"),
    (lambda _: b"naam;score\n", "is not a Boompje backup"),
    (lambda _: b"", "is not a Boompje backup"),
]


def test_a_damaged_backup_is_refused_before_a_database_is_made(backup, tmp_path):
    whole, target = backup.read_bytes(), tmp_path / "new.db"
    for damage, cause in DAMAGE:
        backup.write_bytes(damage(whole))
        result = command(f"sqlite:///{target}", "restore", backup)
        assert (result.exit_code, cause in result.output, target.exists()) == (1, True, False), result.output


def test_a_restore_that_fails_halfway_leaves_nothing(backup, new_database, monkeypatch):
    monkeypatch.setattr(copying, "_ROWS_AT_ONCE", 2)
    backup.write_bytes(_edited(lambda text: text.replace(b"a digest", b"changed"))(backup.read_bytes()))
    runtime = Runtime.open(Settings(new_database()))
    with pytest.raises(JournalError, match="checksum"):
        copying.restore(runtime.journal.database, backup)
    runtime.close()
    assert all_rows(runtime.settings.database_url) == EMPTY


def test_only_an_empty_database_is_filled(backup, new_database):
    target = new_database()
    command(target, "host-token")
    before = all_rows(target)
    result = command(target, "restore", backup)
    assert (result.exit_code, result.output) == (1, "Error: the database is not empty: restore into a new one\n")
    assert all_rows(target) == before


def test_the_backup_of_a_damaged_database_is_restored_only_on_purpose(filled, backup, new_database):
    alter_event(filled, CLUB, 3, b'"member":2', b'"member":9')
    whole, copied = backup.read_bytes(), command(filled, "backup", backup)
    assert (copied.exit_code, f"Damaged: {CLUB}, event 3: it does not match its hash" in copied.output) == (1, True)
    assert [file.read_bytes() for file in kept_beside(backup)] == [whole]
    target = new_database()

    refused = command(target, "restore", backup)

    assert (refused.exit_code, "event 3: it does not match its hash" in refused.output) == (1, True)
    assert command(target, "restore", backup, "--accept-damage").exit_code == 0
    assert all_rows(target) == all_rows(filled)


def test_a_backup_never_replaces_another_kind_of_file(filled, tmp_path):
    minutes = tmp_path / "minutes.txt"
    minutes.write_text("Verslag")
    assert "exists and is not a backup" in command(filled, "backup", minutes).output
    assert "cannot be written" in command(filled, "backup", tmp_path / "nowhere" / "club.backup").output
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(minutes, "Verslag")]
