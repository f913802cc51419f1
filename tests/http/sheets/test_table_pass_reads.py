"""What a table pass reads beside its sheet."""

import pytest

PENALTY = {"kind": "other_fault", "during": "troel", "note": "Voorgezegd"}


@pytest.fixture
def tables(season):
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    passes = [season.using(season.get(f"/boompjes/{number}/pass")["token"]) for number in (1, 2)]
    passes[0].post("/boompjes/1/penalties", PENALTY | {"players": [1]})
    passes[1].post("/boompjes/2/deals", {"contract": "sol5", "players": [5], "tricks": 6})
    return passes


def test_it_reads_what_was_written_on_its_own_sheet(season, tables):
    season.post("/disputes", {"boompje": 1, "reason": "Niet voor de tafel"})
    season.post("/corrections", {"action": "void_line", "boompje": 1, "line": 1, "reason": "Vergissing"})
    first, second = tables
    assert [one["type"] for one in first.get("/events", boompje=1)["events"]] == ["penalty.recorded", "line.voided"]
    assert second.expect(403, "GET", "/events", boompje=1)["code"] == "wrong_role"
    assert second.expect(403, "GET", "/events")["code"] == "wrong_role"


def test_its_live_link_opens_its_own_sheets_feed_while_the_pass_works(season, tables):
    path = tables[0].post("/events/live-link")["path"]
    assert season.http.head(path).status_code == 200
    assert season.http.head(path.replace("&boompje=1", "&boompje=2")).status_code == 403
    assert season.http.head(path.replace("&boompje=1", "")).status_code == 403
    season.post("/boompjes/1/pass")
    assert season.http.head(path).status_code == 401


def test_in_a_public_club_it_reads_what_anyone_may_and_no_more(club, season, tables):
    first, second = tables
    assert second.expect(403, "GET", "/standings")["code"] == "wrong_role"
    club.patch("", {"public": True})
    assert "Voorgezegd" in first.send("GET", "/boompjes/1").text
    for path in ("/standings", "/boompjes", "/boompjes/1"):
        assert second.get(path) == season.using(None).get(path)
    assert "Voorgezegd" not in second.send("GET", "/boompjes/1").text
    assert second.expect(403, "GET", "/boompjes/1", as_of=2)["code"] == "wrong_role"


def test_it_reads_the_tariff(season, tables):
    assert tables[0].get()["rules"] == season.get()["rules"]
