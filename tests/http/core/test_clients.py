"""What a phone client or a widget on another site needs."""

from dataclasses import replace
from datetime import timedelta

import pytest

from service.core.settings import Settings
from service.hosting.clubs import issue_host_token
from tests.support.apps import serving
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN

ELSEWHERE = {"Origin": "https://club.example.org"}
UNKNOWN = "boompje-unknown-parameters"


def names(response, header):
    return set(response.headers[header].lower().split(", "))


def test_every_answer_of_the_api_can_be_read_from_another_origin(club):
    answers = [
        club.send("GET", headers=ELSEWHERE),
        club.send("GET", headers=ELSEWHERE | {"If-None-Match": "*"}),
        club.using(None).send("GET", headers=ELSEWHERE),
        club.send("GET", "/nowhere", headers=ELSEWHERE),
        club.send("PUT", headers=ELSEWHERE),
        club.send("POST", "/members", {"name": ""}, ELSEWHERE),
    ]
    assert [answer.status_code for answer in answers] == [200, 304, 401, 404, 405, 422]
    for answer in answers:
        assert answer.headers["access-control-allow-origin"] == "*"
        assert "access-control-allow-credentials" not in answer.headers
        assert names(answer, "access-control-expose-headers") > {"etag", "retry-after", "boompje-warnings", UNKNOWN}


@pytest.mark.parametrize("path", ["/members/1", "/nowhere"])
def test_a_preflight_needs_no_token(club, path):
    asked = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": "authorization, if-match"}
    answer = club.using(None).send("OPTIONS", path, headers=ELSEWHERE | asked)
    assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (204, "*")
    assert "patch" in names(answer, "access-control-allow-methods")
    assert names(answer, "access-control-allow-headers") == {"authorization", "if-match"}


def test_the_api_takes_no_cookies_and_the_pages_stay_closed_to_other_origins(host, club):
    signed_in = ELSEWHERE | {"Cookie": f"boompje_token={HOST_TOKEN}"}
    assert club.using(None).send("GET", headers=signed_in).status_code == 401
    for method in ("GET", "OPTIONS"):
        page = host.send(
            method, club.path.removeprefix("/v1"), headers=signed_in | {"Access-Control-Request-Method": "GET"}
        )
        assert page.is_success
        assert [name for name in page.headers if name.startswith("access-control")] == []


def test_a_client_can_ask_who_it_is(host, club, season):
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    me, slug = host.at("/v1/me"), club.get()["id"]
    table, calendar = (me.using(season.get(path)["token"]) for path in ("/boompjes/1/pass", "/calendar-link"))
    nobody = dict.fromkeys(["club", "member", "season", "boompje"])
    assert me.get() == nobody | {"role": "host"}
    assert me.using(club.as_role("kassier").token).get() == nobody | {"role": "kassier", "club": slug}
    assert table.get() == nobody | {"role": "table", "club": slug, "season": "2026-2027", "boompje": 1}
    assert calendar.get()["role"] == "calendar"
    season.post("/boompjes/1/totals", {"scores": [9, 3, -3, -9]})
    season.post("/days/2026-09-28/close")
    codes = [caller.expect(401, "GET")["code"] for caller in (me.using(None), me.using("a-guess"), table)]
    assert codes == ["token_required", "invalid_token", "pass_expired"]


def test_a_read_names_the_parameters_that_it_ignored_also_from_the_cache(season):
    reader = season.as_role("reader")
    for _ in range(2):
        answer = reader.send("GET", "/standings", asof=5, through="2026-09-28", **{"é\r\nx": ""})
        assert (answer.status_code, answer.headers[UNKNOWN]) == (200, "asof, %C3%A9%0D%0Ax")
    assert UNKNOWN not in reader.send("GET", "/standings", through="2026-09-28").headers
    assert UNKNOWN not in season.http.get(season.get("/calendar-link")["path"]).headers
    assert season.send("HEAD", "/events/live", since=1).headers[UNKNOWN] == "since"


def opens(client, address):
    return client.http.head(address).status_code == 200


def test_a_feed_pass_opens_its_own_feed_and_nothing_else(host, club, season):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2]})
    link, of_the_game = season.post("/events/live-link"), club.post("/kratzen/freitag/events/live-link")
    assert opens(host, link["path"] + "&type=deal.recorded")
    assert opens(host, of_the_game["path"])
    claim, expires, signature = link["token"].rsplit(".", 2)
    for forged in (
        of_the_game["token"],
        f"{claim}.{int(expires) + 1}.{signature}",
        f"bpj_feed.a.1.{signature}",
        "bpj_feed.",
    ):
        assert season.using(None).expect(401, "GET", "/events/live", **{"pass": forged})["code"] == "invalid_token"
    for method, path in (("GET", "/events"), ("GET", "/dames"), ("POST", "/events/live-link"), ("POST", "/finish")):
        season.using(None).expect(401, method, path, **{"pass": link["token"]})
        season.using(link["token"]).expect(401, method, path)
    assert not opens(host, link["path"].replace(club.path, "/v1/clubs/no-such-club"))


def test_a_feed_pass_ends_after_15_minutes_or_with_the_token_that_asked_for_it(runtime, database_url):
    later = [timedelta()]
    ticking = replace(runtime, settings=Settings(database_url), clock=lambda: runtime.clock() + later[0])
    with serving(ticking) as http:
        club = found_club(Client(http, token=issue_host_token(runtime)), members=0)
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
        revoked, kept = (club.post("/tokens", {"role": "reader"}) for _ in range(2))
        tokens = club.token, revoked["token"], kept["token"]
        paths = [club.using(token).post("/seasons/2026-2027/events/live-link")["path"] for token in tokens]
        later[0] = timedelta(minutes=14)
        assert [opens(club, path) for path in paths] == [True, True, True]
        club.expect(204, "DELETE", f"/tokens/{revoked['id']}")
        issue_host_token(runtime)
        assert [opens(club, path) for path in paths] == [False, False, True]
        later[0] = timedelta(minutes=15)
        assert http.get(paths[2]).json()["code"] == "pass_expired"
