"""A read that goes through all of a club's seasons loads only those that changed, and is never out of date."""

from dataclasses import replace

import pytest
from litestar.testing import TestClient

from api.app import create_app
from journal.store import Journal
from service.core.runtime import Runtime
from service.topics.club import stream_address
from service.topics.season import SEASON
from tests.http.kas.steps import seat
from tests.support.client import Client, found_club
from tests.support.storage import sql

YEARS = (2020, 2021, 2022, 2023)
WHY = {"reason": "Verkeerd genoteerd."}


@pytest.fixture
def other_worker(runtime):
    """The club, whose member 1 won every season and caught four dames in each."""
    with TestClient(create_app(Runtime.open(runtime.settings))) as http:
        club = found_club(Client(http), members=4)
        for year in YEARS:
            day = club.post("/seasons", {"id": f"s{year}", "start_year": year})["days"][0]["date"]
            season = club.at(f"/seasons/s{year}")
            seat(season, day).post("/totals", {"scores": [3, 1, -1, -3], "dames": [4, 0, 0, 0]})
            season.post("/finish", {})
        yield club


@pytest.fixture
def loaded():
    return set()


@pytest.fixture
def club(runtime, other_worker, loaded, monkeypatch):
    """Through a worker that has room for no more than the club and one season."""
    journal = Journal(runtime.journal.database, cached_events=1)
    load = journal.load

    def noted(*addresses):
        loaded.update(one.name.rpartition("/")[2] for one in addresses if one.kind is SEASON)
        return load(*addresses)

    monkeypatch.setattr(journal, "load", noted)
    with TestClient(create_app(replace(runtime, journal=journal))) as http:
        yield Client(http, other_worker.path)


def champions(club):
    return [one["champion"]["name"] for one in club.get("/honours")["honours"]]


def test_the_honours_load_only_a_season_that_changed(club, other_worker, loaded):
    assert champions(club) == ["Speler 1"] * 4
    loaded.clear()
    other_worker.patch("/members/1", {"name": "Anna"})
    assert (champions(club), loaded) == (["Anna"] * 4, set())

    turned = {"action": "replace_totals", "boompje": 1, "scores": [1, 3, -1, -3]}
    other_worker.post("/seasons/s2021/corrections", turned | WHY)
    assert (champions(club), loaded) == (["Anna", "Anna", "Speler 2", "Anna"], {"s2021"})
    other_worker.post("/seasons/s2023/reopen", WHY)
    assert champions(club) == ["Anna", "Speler 2", "Anna"]


def test_a_members_card_shows_a_payment_in_another_season_at_once(club, other_worker, loaded):
    def owed():
        return club.get("/seasons/s2023/members/1/overview")["owed"]

    assert owed() == 4 * 80
    loaded.clear()
    other_worker.post("/seasons/s2021/payments", {"member": 1, "amount": 80})
    assert (owed(), loaded - {"s2021"}) == (3 * 80, {"s2023"})


def test_the_current_season_follows_a_change_of_calendar(club, other_worker, loaded):
    other_worker.post("/seasons", {"id": "late", "start_year": 2023})
    assert club.get("/current-season")["season"] == "late"
    loaded.clear()
    other_worker.expect(200, "DELETE", f"/seasons/late/days/{other_worker.get('/seasons/late')['days'][-1]['date']}")
    assert (club.get("/current-season")["season"], loaded) == ("s2023", {"late"})


def test_the_kas_loads_only_the_season_that_it_shows(club, loaded):
    club.get("/seasons/s2020/kas")
    loaded.clear()
    assert (club.get("/seasons/s2023/dames")["carried_in"], club.get("/seasons/s2023/kas")["entries"]) == (3 * 80, [])
    assert loaded == {"s2023"}


def test_an_audit_loads_no_earlier_season_that_did_not_change(club, other_worker, loaded):
    latest = club.at("/seasons/s2023")
    assert latest.get("/audit")["dames"]["owed_before"] == 3 * 80
    loaded.clear()
    other_worker.post("/seasons/s2020/corrections", {"action": "void_boompje", "boompje": 1} | WHY)
    assert (latest.get("/audit")["dames"]["owed_before"], loaded - {"s2020"}) == (2 * 80, {"s2023"})


@pytest.mark.parametrize(
    ("method", "path", "needed"),
    [
        ("GET", "/v1/clubs/de-troef/current-season", 0),
        ("GET", "/v1/clubs/de-troef/honours", 0),
        ("GET", "/clubs/de-troef", 1),  # the current one, for its next play day
        ("POST", "/v1/clubs/de-troef/members/2/erase", 0),
    ],
)
def test_a_restart_loads_no_earlier_season_again(runtime, other_worker, method, path, needed):
    def seasons_loaded_after_a_restart():
        worker = Runtime.open(runtime.settings)
        with TestClient(create_app(worker)) as http:
            http.cookies["boompje_token"] = other_worker.token
            assert Client(http).send(method, path).is_success
        return sum(bool(worker.journal.cache.get(stream_address(SEASON, "de-troef", f"s{y}")).position) for y in YEARS)

    sql(runtime.settings.database_url, "DELETE FROM summaries")
    assert [seasons_loaded_after_a_restart(), seasons_loaded_after_a_restart()] == [len(YEARS), needed]


def test_a_bank_file_loads_only_its_own_season_in_a_club_that_erased_someone(club, other_worker, loaded):
    def send(amount, year=2023):
        file = f"Datum;Bedrag;Mededeling\n20/06/{year + 1};{amount},00;Gift\n".encode()
        return club.post(f"/seasons/s{year}/imports/bank", file, accept="account_unchecked")["added"]

    other_worker.post("/members/4/erase")
    for year in YEARS:
        send(3, year)
    send(5)
    loaded.clear()
    assert (send(7), loaded) == (1, {"s2023"})
