"""The list of a club's streams, and the manual's mirror that follows it."""

import re
from pathlib import Path
from random import Random

import pytest

from tests.http.exports.reading import SEPTEMBER, draw
from tests.support.client import found_club
from tests.support.storage import roll_back, running_app

MANUAL = (Path(__file__).parents[3] / "docs/api/following.md").read_text(encoding="utf-8")
SOL = {"contract": "sol5", "players": [2], "tricks": 5}


@pytest.fixture
def sync():
    exec(re.search(r"```python\n(def events.*?)```", MANUAL, re.DOTALL)[1], names := {})
    return names["sync"]


def test_the_streams_are_the_club_and_every_season_and_game(club, season):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2, 3]})
    club.post("/boston", {"id": "samedi", "players": [1, 2, 3, 4]})
    streams = club.get("/streams")["streams"]
    below = ["", "/seasons/2026-2027", "/kratzen/freitag", "/boston/samedi"]
    assert [one["path"] for one in streams] == [club.path + one for one in below]
    for stream, path in zip(streams, below, strict=True):
        last = club.get(f"{path}/events")["events"][-1]
        assert (stream["position"], stream["hash"]) == (last["position"], last["hash"])

    since = {"If-None-Match": club.send("GET", "/streams").headers["etag"]}
    assert club.send("GET", "/streams", headers=since).status_code == 304
    club.post("/kratzen/freitag/deals", {"outcome": "passed"})
    moved = [one["path"] for one in club.get("/streams", headers=since)["streams"] if one not in streams]
    assert moved == [f"{club.path}/kratzen/freitag"]


def test_events_of_seasons_and_games_have_a_summary_without_what_was_erased(club, season):
    def last(stream, **options):
        return stream.get("/events", **options)["events"][-1]["summary"]

    season.put(f"/days/{SEPTEMBER}/attendance/2")
    club.post("/kratzen", {"id": "freitag", "players": [1, 3]})
    game = club.at("/kratzen/freitag")
    game.post("/players", {"member": 4})
    assert (last(season), last(game)) == ("Speler 2 is signed in.", "Speler 4 joins the table.")
    assert last(season, headers={"Accept-Language": "nl"}) != last(season)
    club.post("/members/2/erase")
    assert last(season) == "Member 2 is signed in."


@pytest.mark.parametrize("seed", range(2))
def test_the_manuals_mirror_equals_the_feeds_whatever_happened(database_url, sync, seed):
    with running_app(database_url) as host:
        http, club, lot = host.http, found_club(host, members=8), Random(seed)
        http.headers["Authorization"] = f"Bearer {club.as_role('reader').token}"
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
        season = club.at("/seasons/2026-2027")
        sheet = draw(season, SEPTEMBER)
        fault = {"kind": "other_fault", "players": [3], "during": "troel", "note": "Voorgezegd."}
        remark = sheet.post("/penalties", fault)["position"]
        sheet.post("/deals", SOL)

        def go_back(refill):
            roll_back(database_url, season.path.removeprefix("/v1/"), sheet.post("/deals", SOL)["position"] - 2)
            for _ in range(refill):
                sheet.post("/deals", SOL | {"tricks": lot.randrange(13)})

        steps = [
            lambda: sheet.post("/deals", SOL),
            lambda: club.post("/kratzen", {"id": "freitag", "players": [5, 6]}),
            lambda: club.post("/members/2/erase"),
            lambda: season.post(f"/events/{remark}/erase"),
            *(lambda refill=refill: go_back(refill) for refill in (0, 1, 2)),
        ]
        logs, etag = sync(http, club.path)
        for step in lot.sample(steps, len(steps)):
            step()
            logs, etag = sync(http, club.path, logs, etag)
            paths = [one["path"] for one in club.get("/streams")["streams"]]
            assert logs == {path: host.at(path).get("/events")["events"] for path in paths}
            assert sync(http, club.path, logs, etag)[0] is logs
        assert "Speler 2" not in str(logs)
        assert "Voorgezegd" not in str(logs)
