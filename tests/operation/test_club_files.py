"""One club, from one host to another."""

import gzip
from io import BytesIO
from uuid import UUID

import msgspec
import pytest

from journal.backups import extracts
from journal.backups.file import EventLine, ReceiptLine, TextLine, pack_club, unpack
from journal.records import NO_HASH, chain_hash
from service.backups import club_files
from tests.contract import demo
from tests.support.client import found_club
from tests.support.storage import all_rows, alter_event, command, running_app, stream_id

DAY = "/seasons/2026-2027/days/2026-09-28"
PAYMENT = {"member": 1, "amount": 100}


def played_club(host, slug="de-troef"):
    club = found_club(host, slug, members=4)
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    club.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    club.post("/seasons/2026-2027/boompjes/1/totals", {"scores": [12, -4, -8, 0], "dames": [8, 0, 0, 0]})
    club.post("/kratzen", {"id": "freitag", "players": [1, 2, 3]})
    return club


def file_of(club):
    response = club.send("GET", "/backup")
    assert response.status_code == 200, response.text
    return response.content


def lines_in(file):
    return list(unpack(BytesIO(file), None))


def packed(lines):
    return b"".join(pack_club(lines))


def rows_but_the_hosts(url):
    return {table: [row for row in rows if stream_id("host") not in row] for table, rows in all_rows(url).items()}


@pytest.fixture
def old(sqlite_url):
    with running_app(sqlite_url) as host:
        yield host


@pytest.fixture
def new(database_url):
    with running_app(database_url) as host:
        yield host


def test_the_demo_arrives_byte_for_byte(sqlite_url, old, new, database_url):
    demo.build(sqlite_url)
    old.post("/v1/clubs/de-laatste-slag/reopen", {"reason": "Verhuist."})  # or the restore would add that event
    for slug in ("de-troef", "hartenvrouw", "de-laatste-slag"):
        restored = new.post("/v1/restores", file_of(old.at(f"/v1/clubs/{slug}")))
        assert [one["club"]["id"] for one in restored["clubs"]] == [slug]

    assert rows_but_the_hosts(database_url) == rows_but_the_hosts(sqlite_url)
    assert new.get(f"{demo.SEASON}/standings") == old.get(f"{demo.SEASON}/standings")
    assert file_of(new.at(demo.CLUB)) == file_of(old.at(demo.CLUB))
    assert command(database_url, "verify").exit_code == 0


def test_tokens_passes_and_retries_go_on_working_beside_another_club(old, new):
    club, neighbour = played_club(old), played_club(new, "de-buren")
    board, revoked = club.as_role("board"), club.post("/tokens", {"role": "reader"})
    club.expect(204, "DELETE", f"/tokens/{revoked['id']}")
    table_pass = club.get("/seasons/2026-2027/boompjes/1/pass")["token"]
    paid = board.post("/seasons/2026-2027/payments", PAYMENT, headers={"Idempotency-Key": "once"})
    before = file_of(neighbour)

    new.post("/v1/restores", file_of(board))

    moved = new.at(club.path).using(board.token)
    assert moved.post("/seasons/2026-2027/payments", PAYMENT, headers={"Idempotency-Key": "once"}) == paid
    assert moved.using(table_pass).get("/seasons/2026-2027/boompjes/1")["number"] == 1
    assert moved.using(revoked["token"]).send("GET").status_code == 401
    assert moved.post("/members", {"name": "Łukasz"})["number"] == 5
    assert file_of(neighbour) == before


def test_the_file_holds_nothing_of_the_host_or_of_another_club(old):
    clubs = [played_club(old, slug) for slug in ("de-troef", "de-troef-2")]
    for club in clubs:
        club.as_role("board").post(
            "/members", {"name": f"Lid van {club.path}!"}, headers={"Idempotency-Key": club.path}
        )
    clubs[1].post("/members", {"name": "Nog een lid"}, headers={"Idempotency-Key": "of the host"})

    lines = lines_in(file_of(clubs[0]))

    names = ["clubs/de-troef", "clubs/de-troef/seasons/2026-2027", "clubs/de-troef/kratzen/freitag"]
    assert {line.stream.hex for line in lines if not isinstance(line, ReceiptLine)} == set(map(stream_id, names))
    assert [line.key for line in lines if isinstance(line, ReceiptLine)] == [clubs[0].path]


def test_an_erased_name_stays_erased(old, new):
    club = played_club(old)
    club.post("/members/2/erase")
    file = file_of(club)
    assert b"Speler 2" not in gzip.decompress(file)
    new.post("/v1/restores", file)
    assert new.get(f"{club.path}/members/2")["name"] is None


def test_a_club_is_never_overwritten(old, new, database_url):
    file = file_of(played_club(old))
    found_club(new, members=1)
    before = all_rows(database_url)
    assert new.refused("POST", "/v1/restores", file) == (409, "club_exists")
    assert all_rows(database_url) == before


def test_a_dry_run_stores_nothing_and_a_retry_gets_the_first_answer(old, new):
    file, key = file_of(played_club(old)), {"Idempotency-Key": "move"}
    foreseen = new.post("/v1/restores", file, dry_run=True)
    assert new.get("/v1/clubs")["clubs"] == []
    assert new.post("/v1/restores", file, headers=key) == foreseen == new.post("/v1/restores", file, headers=key)


def test_a_whole_backup_gives_the_clubs_that_are_missing(sqlite_url, old, new, database_url, tmp_path):
    for slug in ("de-aas", "de-troef"):
        played_club(old, slug)
    found_club(new, "de-aas", members=1)
    command(sqlite_url, "backup", tmp_path / "all.backup")

    restored = new.post("/v1/restores", (tmp_path / "all.backup").read_bytes())

    assert ([one["club"]["id"] for one in restored["clubs"]], restored["already_there"]) == (["de-troef"], ["de-aas"])
    assert len(new.get("/v1/clubs/de-aas/members")["members"]) == 1
    assert command(database_url, "verify").exit_code == 0


def test_the_command_line_adds_a_club_from_its_file(old, database_url, tmp_path):
    (file := tmp_path / "troef.backup").write_bytes(file_of(played_club(old)))
    assert "Restored the club de-troef" in command(database_url, "restore", file).output
    assert command(database_url, "verify").exit_code == 0
    assert "never overwrites" in command(database_url, "restore", file).output


def without(lines, unwanted):
    return packed(line for line in lines if not unwanted(line))


def with_unknown_event(lines):
    last = [line for line in lines if isinstance(line, EventLine)][-1]
    position, previous = last.position + 1, msgspec.json.decode(last.state)
    state = msgspec.json.encode(previous | {"hash": NO_HASH, "position": position, "last": position})
    digest = chain_hash(previous["hash"], last.stream, position, "later.v9", state)
    return packed([*lines, EventLine(last.stream, position, "later.v9", state.replace(b"0" * 64, digest.encode()))])


def with_altered_score(lines):
    for line in lines:
        if isinstance(line, EventLine):
            line.state = line.state.replace(b"12,-4", b"13,-5")
    return packed(lines)


def with_a_club_under_another_id(lines):
    """Whole by its hashes. A stray copy of the first event still gives the id under which it is stored."""
    club, previous = stream_id("clubs/de-troef"), NO_HASH
    events = [line for line in lines if isinstance(line, EventLine) and line.stream.hex == club]
    stray = EventLine(UUID(int=1), 1, events[0].topic, events[0].state)
    for line in events:
        state = line.state.replace(line.state[9:73], NO_HASH.encode(), 1).replace(b'"de-troef"', b'"de-buren"')
        previous = chain_hash(previous, line.stream, line.position, line.topic, state)
        line.state = state.replace(NO_HASH.encode(), previous.encode(), 1)
    return packed([*(line for line in lines if line.stream.hex == club), stray])


def test_a_club_that_calls_itself_by_a_neighbours_id_is_not_restored(old, new):
    found_club(new, "de-buren")
    file = with_a_club_under_another_id(lines_in(file_of(found_club(old, "de-troef"))))
    assert new.refused("POST", "/v1/restores", file) == (422, "backup_damaged")
    assert [club["id"] for club in new.get("/v1/clubs")["clubs"]] == ["de-buren"]


def test_a_bad_file_is_refused_by_its_cause_and_stores_nothing(old, tmp_path, monkeypatch):
    file = file_of(played_club(old))
    lines, game = lines_in(file), stream_id("clubs/de-troef/kratzen/freitag")
    bad = [
        (b"", "not_a_backup"),
        (b"nummer;naam\n1;Jef\n", "not_a_backup"),
        (file[: len(file) // 2], "backup_damaged"),
        (without(lines, lambda line: line.stream.hex == game), "backup_damaged"),
        (without(lines, lambda line: isinstance(line, TextLine) and line.body == "Speler 3"), "backup_damaged"),
        (with_altered_score(lines_in(file)), "backup_damaged"),
        (packed([*lines, lines[0]]), "backup_damaged"),
        (packed([*lines, ReceiptLine("host", "key", "digest", 1, 2**63)]), "backup_damaged"),
        (with_unknown_event(lines), "backup_too_new"),
        (gzip.compress(gzip.decompress(file).replace(b'"version":1', b'"version":2')), "backup_too_new"),
        (packed([]), "no_club_in_file"),
    ]
    with running_app(url := f"sqlite:///{tmp_path / 'new.db'}") as new:
        assert [new.refused("POST", "/v1/restores", content) for content, _ in bad] == [(422, code) for _, code in bad]
        for limit in (club_files, "MOST_UNPACKED_BYTES"), (extracts, "MOST_STREAM_BYTES"):
            with monkeypatch.context() as patch:
                patch.setattr(*limit, 1000)
                assert new.refused("POST", "/v1/restores", file) == (413, "too_large")
    assert all_rows(url) == {"stored_events": [], "texts": [], "receipts": []}


def test_a_damaged_club_gives_no_file_that_could_not_be_restored(old, sqlite_url):
    club = played_club(old)
    alter_event(sqlite_url, "clubs/de-troef/kratzen/freitag", 1, b'"actor":"host"', b'"actor":"hosts"')
    assert club.refused("GET", "/backup") == (500, "stream_damaged")


def test_the_log_of_a_moved_season_holds_the_old_seal_and_is_checked_without_a_database(old, new, tmp_path):
    club, season = played_club(old), "/v1/clubs/de-troef/seasons/2026-2027"
    club.post(f"{DAY}/close")
    seal = old.get(f"{season}/bulletins/1")["hash"]
    new.post("/v1/restores", file_of(club))
    (log := tmp_path / "log.jsonl").write_bytes(new.send("GET", f"{season}/log").content)

    def status(*flags):
        return command("no database", "verify", *flags).exit_code

    assert [status("--log", log), status("--log", log, "--seal", seal)] == [0, 0]
    assert status("--log", log, "--seal", "0" * 16) == 1
    assert [status("--seal", seal), status("--log", log, "--hashes")] == [2, 2]
