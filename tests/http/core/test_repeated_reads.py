"""A read that is asked again takes a short cut, which must never outlast what let it in."""

import gzip
from dataclasses import replace

import pytest

from service.core.settings import Settings
from service.hosting.clubs import issue_host_token
from tests.support.apps import serving
from tests.support.client import Client, found_club

DAY = "/days/2026-09-28"


def twice(reader, path, **options):
    first, second = reader.get(path, **options), reader.get(path, **options)
    assert first == second
    return second


@pytest.fixture
def reader(season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/1/deals", {"contract": "sol5", "players": [2], "tricks": 5})
    return season.as_role("reader")


def test_it_shows_a_new_deal_and_a_new_name(club, season, reader):
    assert twice(reader, "/boompjes/1")["deals"] == 1
    season.post("/boompjes/1/deals", {"contract": "sol5", "players": [3], "tricks": 5})
    assert twice(reader, "/boompjes/1")["deals"] == 2
    club.patch("/members/1", {"name": "An"})
    assert reader.get("/boompjes/1")["seats"][0]["name"] == "An"


def test_it_keeps_languages_and_moments_apart(reader):
    now = twice(reader, "/boompjes/1")
    dutch = twice(reader, "/boompjes/1", headers={"Accept-Language": "nl"})
    assert dutch["lines"][0]["explanation"] != now["lines"][0]["explanation"]
    assert twice(reader, "/boompjes/1", as_of=now["position"] - 1)["deals"] == 0


def test_it_lets_in_nobody_else(reader):
    twice(reader, "/dames")
    assert reader.using(None).send("GET", "/dames").status_code == 401
    assert reader.using(reader.token + "x").send("GET", "/dames").status_code == 401


def test_it_ends_with_the_token(club, season):
    issued = club.post("/tokens", {"role": "reader"})
    reader = season.using(issued["token"])
    twice(reader, "/standings")
    club.expect(204, "DELETE", f"/tokens/{issued['id']}")
    assert reader.send("GET", "/standings").status_code == 401


def test_it_ends_when_the_club_turns_private(club, season):
    club.patch("", {"public": True})
    twice(season.using(None), "/standings")
    club.patch("", {"public": False})
    assert season.using(None).send("GET", "/standings").status_code == 401


def test_it_ends_with_the_hosts_token(runtime, database_url):
    with serving(replace(runtime, settings=Settings(database_url))) as http:
        club = found_club(Client(http, token=issue_host_token(runtime)), members=1)
        twice(club, "/members")
        issue_host_token(runtime)
        assert club.send("GET", "/members").status_code == 401


def test_it_follows_another_stream_that_it_read(club, reader):
    club.post("/kratzen", {"id": "friday", "players": [1, 2, 3]})
    in_club = club.using(reader.token)
    before = twice(in_club, "/kratzen")
    club.post("/kratzen/friday/finish")
    assert in_club.get("/kratzen") != before


def test_it_ends_with_a_table_pass_and_a_card_gets_only_its_own(club, season, reader):
    table = season.using(season.get("/boompjes/1/pass")["token"])
    twice(table, "/boompjes/1")
    season.post("/boompjes/1/pass")
    assert table.send("GET", "/boompjes/1").status_code == 401

    first, second = (season.using(club.post("/tokens", {"role": "member", "member": one})["token"]) for one in (1, 2))
    twice(first, "/members/1/statement")
    assert second.send("GET", "/members/1/statement").status_code == 403


def test_a_backup_has_the_latest_deal(club, season, reader):
    before = club.send("GET", "/backup").content
    season.post("/boompjes/1/deals", {"contract": "sol5", "players": [3], "tricks": 5})
    assert b"deal.recorded" in gzip.decompress(before)
    assert gzip.decompress(club.send("GET", "/backup").content).count(b"deal.recorded") == 2


def test_a_table_pass_ends_with_the_token_that_asked_for_it(club, season, reader):
    tokens = [club.post("/tokens", {"role": "scorer"}) for _ in range(2)]
    passes = [season.using(one["token"]).get("/boompjes/1/pass")["token"] for one in tokens]
    club.expect(204, "DELETE", f"/tokens/{tokens[1]['id']}")
    assert [season.using(one).send("GET", "/boompjes/1").status_code for one in passes] == [200, 401]


def test_the_past_at_the_last_position_is_not_taken_for_the_present(club, season, reader):
    season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8], "dames": [0, 0, 4, 0], "supersede": True})
    club.post("/seasons", {"id": "2027-2028", "start_year": 2027})
    later = club.at("/seasons/2027-2028")
    then = later.get()["position"]
    season.post("/corrections", {"action": "void_boompje", "boompje": 1, "reason": "Not played"})

    assert later.get("/dames", as_of=then)["owed"] == 80
    assert later.get("/dames")["owed"] == 0
