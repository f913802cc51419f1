"""A refusal of an address, a method or a field says what would do."""

import re

import pytest

from api.rest.nearby import ELSEWHERE, nearby
from api.rest.routes import ROUTES
from tests.http.exports.reading import SEPTEMBER, draw

C = "/v1/clubs/de-troef"
S = f"{C}/seasons/2026"
B = f"{S}/boompjes/7"


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        (f"POST {S}/boompjes", f"POST {S}/days/{{date}}/rounds"),
        (f"DELETE {B}", f"POST {S}/corrections"),
        (f"PUT {B}/lines/3", f"POST {S}/corrections"),
        (f"DELETE {C}/boston/samedi/deals/3", f"POST {C}/boston/samedi/corrections"),
        (f"DELETE {S}/payments/3", f"POST {S}/kas/entries/{{entry}}/reverse"),
        (f"DELETE {C}/members/3", f"PATCH {C}/members/3"),
        (f"PUT {C}/members/3", f"PATCH {C}/members/3"),
        (f"GET {B}/deals", f"GET {B}"),
        (f"POST {B}/deal", f"POST {B}/deals"),
        (f"POST {S}/deals", f"POST {S}/boompjes/{{boompje}}/deals"),
        (f"GET {C}/standings", f"GET {C}/seasons/{{season}}/standings"),
        (f"GET {S}/deals.csv", f"GET {C}/deals.csv"),
        (f"GET {S}/standings.json", f"GET {S}/standings"),
        (f"PUT {S}/rules", f"POST {S}/corrections"),
        (f"GET {S}/Standings", f"GET {S}/standings"),
        ("GET /v1/club/de-troef/season/2026/standing", f"GET {S}/standings"),
        (f"GET /api{S}/standings", f"GET {S}/standings"),
        (f"GET {S.removeprefix('/v1')}/standings", f"GET {S}/standings"),
    ],
)
def test_a_guess_leads_to_what_was_meant(host, asked, meant):
    answer = host.send(*asked.split())
    assert answer.status_code in (404, 405)
    assert re.search("Perhaps you mean: ([^,]+)", answer.json()["detail"])[1] == meant


def test_a_slip_in_the_last_word_of_any_address_leads_back_to_it():
    for route in ROUTES:
        path = re.sub(r"{\w+}", "7", route.path)
        mistyped = re.sub(r"([a-z])(/7)?$", r"\1\1\2", path)
        assert f"{route.method} {path}" in nearby(route.method, mistyped), mistyped


def test_what_is_done_elsewhere_names_routes_that_exist():
    assert {id for _, _, ids in ELSEWHERE for id in ids.split()} <= {route.id for route in ROUTES}


def test_a_wrong_method_is_told_the_right_ones(host):
    answer = host.send("POST", f"{S}/boompjes")
    assert (answer.status_code, answer.json()["code"]) == (405, "method_not_allowed")
    assert answer.json()["detail"].startswith("This address does not take that method. Choose from: GET.")


def test_a_wrong_id_or_number_is_told_where_to_look(club, season):
    assert f"GET {club.path}/seasons lists them" in club.expect(404, "GET", "/seasons/2026")["detail"]
    assert "“date” is wrong" in season.expect(404, "GET", "/days/28-09-2026")["detail"]


@pytest.mark.parametrize(
    ("path", "body", "told"),
    [
        ("/deals", {"contract": "miserie", "players": [1]}, "which takes: won, lost"),
        ("/deals", {"contract": "vragen", "won": [1, 2]}, "which takes: players, tricks"),
        ("/deals", {"contract": "dames", "scores": [3, -1, -1, -1]}, "which takes: caught."),
        ("/deals", {"contract": "sol5", "declarer": 1}, "Choose from: contract, players, tricks"),
        ("/penalties", {"kind": "renonce", "players": [1]}, "miscount, missing_card, other_fault, revoke"),
        ("/lines", {"lines": [{"key": "a", "entry": {"kind": "revoke", "tricks": 3}}]}, "which takes: players, during"),
        ("/lines", {"lines": [{"key": "a", "entry": {"trick": 3}}]}, "Choose from: contract, kind, players"),
        ("/finish?dryrun=true", {}, "Choose from: dry_run, accept, read_at."),
    ],
)
def test_a_field_of_another_kind_is_told_the_right_ones(season, path, body, told):
    assert told in draw(season, SEPTEMBER).expect(400, "POST", path, body)["detail"]


def test_a_form_with_several_kinds_is_told_those_or_its_own_fields(club):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2, 3]})

    def told(body):
        json = {"Content-Type": "application/json"}
        return club.expect(400, "POST", "/kratzen/freitag/deals", body, headers=json)["detail"]

    assert told({"outcome": "won"}).endswith("Choose from: passed, played.")
    assert "kratzer, won, lost" in told({"outcome": "played", "players": [1]})
    assert "kratzer" not in told({"outcome": "passed", "won": [1]})
    assert "Choose from" not in told(b'{"outcome": "passed", "won": [')
