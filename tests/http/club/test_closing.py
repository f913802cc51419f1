"""A club that moves or ends."""

import gzip
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from service.backups.schedule import BackupSchedule
from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.contract import demo
from tests.contract.releases import RELEASES
from tests.support.client import Client, found_club
from tests.support.pages.visitor import Visitor
from tests.support.server import HOST_TOKEN
from tests.support.storage import command, is_sqlite, running_app, sql, stream_id

WHY = {"reason": "Verhuisd naar troef.example.org"}
VRAGEN = {"contract": "vragen", "players": [1, 3], "tricks": 9}


def neighbour(host):
    host.post("/v1/clubs", {"id": "buren", "name": "Naast de deur"})
    club = host.at("/v1/clubs/buren")
    for name in ("Buur Een", "Buur Twee", "Buur Drie", "Buur Vier"):
        club.post("/members", {"name": name})
    board = club.as_role("board")
    board.post("/seasons", {"id": "2026-2027", "start_year": 2026}, headers={"Idempotency-Key": "van-de-buren"})
    board.post("/seasons/2026-2027/payments", {"member": 1, "amount": 20, "note": "Van hiernaast"})
    return board


def test_a_deleted_club_leaves_no_text_and_no_way_in_and_the_others_stay_as_they_were(database_url, tmp_path):
    RELEASES[-1].restore(database_url)
    with running_app(database_url) as host, running_app(database_url) as other_worker:
        club, season = host.at(demo.CLUB), host.at(demo.SEASON)
        others = [
            host.at(f"/v1/clubs/{one['id']}") for one in host.get("/v1/clubs")["clubs"] if one["id"] != "de-troef"
        ]
        club.patch("", {"public": True, "name": "Tweede Naam"})
        board, table = club.as_role("board"), season.get("/boompjes/66/pass")["token"]
        board.patch("/members/2", {"email": "geheim@example.org"}, headers={"Idempotency-Key": "geheim-bestuur"})
        keeper = season.get("/boompjes/66")["seats"][1]["member"]
        season.using(table).post(
            "/boompjes/66/scorekeeper", {"member": keeper}, headers={"Idempotency-Key": "geheim-tafel"}
        )
        season.post("/imports/bank", b"Datum;Bedrag;Naam\n04/10/2026;10,00;Geheime Gever\n", accept="account_unchecked")
        calendar, live = season.get("/calendar-link")["token"], season.post("/events/live-link")["path"]
        reads = [demo.CLUB, f"{demo.SEASON}/standings", f"{demo.CLUB}/records", "/clubs/de-troef"]
        assert all(other_worker.send("GET", path).is_success for path in reads)  # and so they are in its caches
        streams = [stream_id(one["path"].removeprefix("/v1/")) for one in club.get("/streams")["streams"]]
        others.append(neighbour(host))
        asked = ("", "/members", "/seasons", "/records", "/streams", "/events")
        answers = [one.get(path) for one in others for path in asked]

        assert club.refused("DELETE") == (409, "club_open")
        board.post("/close", WHY)
        assert board.refused("DELETE") == (403, "wrong_role")
        file = board.send("GET", "/backup").content
        texts = {
            text for one in streams for text in sql(database_url, "SELECT salt, body FROM texts WHERE stream = ?", one)
        }
        assert any(sql(database_url, "SELECT 1 FROM summaries WHERE stream = ?", one) for one in streams)
        club.expect(204, "DELETE", dry_run=True)
        assert board.get()["closed"]
        club.expect(204, "DELETE")

        tables = ("stored_events", "texts", "receipts", "summaries")
        stored = repr([sql(database_url, f"SELECT * FROM {table}") for table in tables]).encode()
        if is_sqlite(database_url):
            folder = Path(database_url.removeprefix("sqlite:///")).parent
            stored += b"".join(one.read_bytes() for one in folder.glob("boompje.db*"))
        kept = repr(sql(database_url, "SELECT body FROM texts"))
        # A short text, or one that another club has too, could stand there by chance.
        marks = {one for text in texts for one in text if len(one) > 9 and one not in kept}
        assert {"Tweede Naam", "Geheime Gever", "geheim@example.org", "Jef Peeters", WHY["reason"]} < marks
        assert [one for one in marks if one.encode() in stored] == []
        assert [key for (key,) in sql(database_url, "SELECT key FROM receipts")] == ["van-de-buren"]
        for table_name in ("texts", "summaries"):
            assert not any(sql(database_url, f"SELECT 1 FROM {table_name} WHERE stream = ?", one) for one in streams)

        with running_app(database_url) as restarted:
            for worker in (host, other_worker, restarted):
                callers = (worker, worker.using(None))
                assert {one.send("GET", path).status_code for one in callers for path in reads} == {404}
                assert {
                    worker.using(one).send("GET", "/v1/me").status_code for one in (board.token, table, calendar)
                } == {401}
                assert worker.http.get(live).status_code == 401
                assert "de-troef" not in str(worker.get("/v1/clubs"))
        assert [one.get(path) for one in others for path in asked] == answers
        assert club.refused("POST", "/reopen", WHY) == club.refused("DELETE") == (404, "not_found")
        assert host.refused("POST", "/v1/clubs", {"id": "de-troef", "name": "Opnieuw"}) == (409, "id_taken")
        assert host.refused("POST", "/v1/restores", file) == (409, "club_deleted")

    verified = command(database_url, "verify")
    assert verified.exit_code == 0, verified.output
    backup, whole = tmp_path / "all.backup", f"sqlite:///{tmp_path / 'whole.db'}"
    assert command(database_url, "backup", backup).exit_code == command(whole, "restore", backup).exit_code == 0
    with running_app(whole) as same, running_app(f"sqlite:///{tmp_path / 'picked.db'}") as picked:
        picked.post("/v1/restores", backup.read_bytes())
        for one in (same, picked):
            assert {club["id"] for club in one.get("/v1/clubs")["clubs"]} == {club.path[10:] for club in others}
        assert picked.post("/v1/restores", file)["clubs"][0]["club"]["name"] == "Tweede Naam"


def test_the_automatic_backups_that_hold_a_deleted_club_are_gone_within_thirty_days(tmp_path):
    url, now = f"sqlite:///{tmp_path / 'boompje.db'}", datetime.now(UTC)

    def backups_with_names(days):
        with closing(Runtime.open(Settings(url))) as runtime:
            BackupSchedule(replace(runtime, clock=lambda: now + timedelta(days=days))).look(at_once=True)
        return sum(b"Speler 1" in gzip.decompress(one.read_bytes()) for one in tmp_path.rglob("*.backup"))

    with running_app(url) as host:
        found_club(host).post("/close", WHY)
    assert backups_with_names(1)
    with running_app(url) as host:
        host.expect(204, "DELETE", demo.CLUB)
    assert backups_with_names(2)
    assert not backups_with_names(29)


def test_a_club_that_was_closed_to_move_is_open_at_its_new_home_only(database_url, tmp_path):
    with running_app(database_url) as old, running_app(url := f"sqlite:///{tmp_path / 'new.db'}") as new:
        board = found_club(old).as_role("board")
        board.post("/seasons", {"id": "2026-2027", "start_year": 2026})
        board.post("/seasons/2026-2027/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
        sheet = f"{demo.SEASON}/boompjes/1"
        table = old.get(f"{sheet}/pass")["token"]
        assert board.post("/close", WHY)["closed"]
        board.post("/members/12/erase")
        restored = new.post("/v1/restores", board.send("GET", "/backup").content)
        assert restored["clubs"][0]["club"] == new.using(board.token).get(demo.CLUB)
        assert not new.get(demo.CLUB)["closed"]
        assert len(new.using(table).post(f"{sheet}/deals", VRAGEN)["lines"]) == 1
        assert old.at(sheet).using(table).refused("POST", "/deals", VRAGEN) == (409, "club_closed")
    assert command(url, "verify").exit_code == 0
    command(database_url, "backup", whole := tmp_path / "all.backup")
    with running_app(f"sqlite:///{tmp_path / 'spare.db'}") as spare:
        assert spare.post("/v1/restores", whole.read_bytes())["clubs"][0]["club"]["closed"]


def test_closing_and_reopening_twice_and_a_retry_of_an_earlier_write(club):
    added = {"body": {"name": "Net Op Tijd"}, "headers": {"Idempotency-Key": club.path}}
    first = club.post("/members", **added)
    assert club.refused("POST", "/reopen", WHY) == (409, "club_open")
    assert club.refused("POST", "/close", {"reason": " "}) == (422, "empty_text")
    club.post("/close", WHY)
    assert club.refused("POST", "/close", WHY) == (409, "club_closed")
    assert club.post("/members", **added) == first
    assert club.get("/events", type="club.closed")["events"][0]["summary"].endswith(WHY["reason"])
    assert not club.post("/reopen", WHY)["closed"]
    club.post("/members", {"name": "Weer Welkom"})


def test_the_hosts_list_has_each_clubs_size_and_last_activity(database_url):
    with running_app(database_url) as host:
        board = neighbour(host)
        board.post("/guests", {"name": "Gast"})
        board.post("/seasons/2026-2027/kas/income", {"amount": 100, "description": "Gift"})
        own, season = (board.get(f"{at}/events")["events"] for at in ("", "/seasons/2026-2027"))
        listed = host.get("/v1/clubs")["clubs"][0]["usage"]
        assert (listed["members"], listed["events"]) == (4, len(own) + len(season))
        assert listed["last_written_at"] == season[-1]["recorded_at"]


@pytest.fixture
def visitor(http):
    return Visitor(http).open("/sign-in").press("Sign in", token=HOST_TOKEN)


def test_a_club_is_closed_downloaded_and_deleted_on_the_pages(server, visitor):
    club = found_club(Client(server.http), "vertrekt", members=1)
    club.patch("", {"public": True})
    visitor.open("/clubs/vertrekt/settings").follow(to="/backups").press("Close the club", **WHY)
    assert visitor.offers("Download the club's file")
    assert WHY["reason"] in visitor.open("/clubs/vertrekt").text
    assert not any(map(visitor.offers, ("Start a season", "Members' cards")))
    for_anyone = server.http.get("/clubs/vertrekt", headers={"Accept-Language": "en"}).text
    assert ("This club is closed here." in for_anyone, WHY["reason"] in for_anyone) == (True, False)
    visitor.follow(to="/backups").press("Open the club again", reason="Toch niet")
    visitor.open("/clubs/vertrekt/backups").press("Close the club", **WHY).press("Delete the club")
    assert club.get()["closed"]
    assert "The club is deleted." in visitor.press("Yes, go on").text
    club.expect(404, "GET")
