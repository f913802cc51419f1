"""What RFC 9110 asks of any server, and what proxies and caches count on."""

import itertools
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from api.languages import preferred
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN, Server
from tests.support.wire import connect, head

SIGNED_IN = {"Authorization": f"Bearer {HOST_TOKEN}", "Cookie": f"boompje_token={HOST_TOKEN}"}
SOL = {"contract": "sol5", "players": [2], "tricks": 5}

_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('http') / 'boompje.db'}", "--workers", "2") as running:
        yield running


@pytest.fixture
def club(server):
    return found_club(Client(server.http), f"club-{next(_numbers)}", members=4)


@pytest.fixture
def sheet(season):
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    return season.at("/boompjes/1")


def etag(client, path=""):
    return client.send("GET", path).headers["etag"]


def test_head_is_get_without_the_body(server, season):
    outside = ["/health", "/docs", "/openapi.json", "/sign-in", "/nowhere", "/v1/nowhere"]
    for path in [*outside, season.path, f"{season.path}/standings.csv", season.path.removeprefix("/v1")]:
        got, headed = (server.http.request(method, path, headers=SIGNED_IN) for method in ("GET", "HEAD"))
        assert headed.status_code == got.status_code, path
        for name in ("content-type", "content-length", "etag"):
            assert headed.headers.get(name) == got.headers.get(name), (path, name)
    assert season.using(None).send("HEAD").status_code == 401
    assert season.send("HEAD", headers={"If-None-Match": etag(season)}).status_code == 304


@pytest.mark.parametrize("path", ["/standings", "/events/live", "/live"])
def test_the_answer_to_head_ends_after_its_headers(server, season, path):
    with connect(server) as connection:
        connection.sendall(head("HEAD", season.path + path, SIGNED_IN | {"Connection": "close"}))
        headers, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert (headers[:12], body) == (b"HTTP/1.1 200", b"")


@pytest.mark.parametrize(
    ("path", "methods"),
    [
        ("/v1/clubs/any", {"GET", "HEAD", "PATCH", "DELETE"}),
        ("/v1/clubs/any/members/1/erase", {"POST"}),
        ("/sign-in", {"GET", "HEAD", "POST"}),
        ("/sign-out", {"POST"}),
        ("/health", {"GET", "HEAD"}),
    ],
)
def test_a_wrong_method_and_options_both_say_which_are_allowed(server, path, methods):
    for method, status in (("PUT", 405), ("OPTIONS", 204)):
        response = server.http.request(method, path)
        assert (response.status_code, set(response.headers["allow"].split(", "))) == (status, {*methods, "OPTIONS"})


def test_health_fails_for_every_method_that_a_load_balancer_may_use(sqlite_url):
    with Server(sqlite_url) as server:
        Path(sqlite_url.removeprefix("sqlite:///")).unlink()
        assert {server.http.request(method, "/health").status_code for method in ("GET", "HEAD", "OPTIONS")} == {503}


def test_a_write_on_a_stale_etag_is_refused(club):
    member, seen = club.at("/members/1"), etag(club, "/members/1")
    member.patch("", {"name": "An"}, headers={"If-Match": f'"other", {seen}'})
    for stale in (seen, f"W/{etag(member)}", "nonsense"):
        assert member.refused("PATCH", "", {"name": "Bea"}, headers={"If-Match": stale}) == (412, "precondition_failed")
    assert member.send("GET", headers={"If-Match": seen}).status_code == 412
    assert member.refused("PATCH", "", {"name": "Bea"}, headers={"If-None-Match": "*"})[0] == 412
    assert member.patch("", {"name": "Bea"}, headers={"If-Match": "*"})["name"] == "Bea"
    assert club.refused("PATCH", "/members/9", {"name": "Cis"}, headers={"If-Match": "*"})[0] == 404
    assert club.using(None).send("PATCH", "", {}, {"If-Match": seen}).status_code == 401


def test_where_nothing_can_be_read_nothing_matches(server):
    restores = Client(server.http, "/v1/restores")
    assert restores.refused("POST", "", b"", headers={"If-Match": "*"}) == (412, "precondition_failed")
    assert restores.refused("POST", "", b"", headers={"If-None-Match": "*"}) == (422, "not_a_backup")


def test_a_deal_goes_by_its_boompjes_etag_and_its_retry_gets_the_first_answer(sheet):
    table = sheet.using(sheet.get("/pass")["token"])
    seen = {"If-Match": etag(table)}
    first = table.post("/deals", SOL, headers=seen | {"Idempotency-Key": "one"})
    assert table.post("/deals", SOL, headers=seen | {"Idempotency-Key": "one"}) == first
    assert table.refused("POST", "/deals", SOL, headers=seen | {"Idempotency-Key": "two"})[0] == 412


def test_of_writes_that_race_on_one_etag_only_one_is_stored(sheet):
    with ThreadPoolExecutor(8) as pool:
        for _ in range(5):
            seen = [{"If-Match": etag(sheet)}] * 8
            statuses = pool.map(lambda headers: sheet.send("POST", "/deals", SOL, headers).status_code, seen)
            assert sorted(statuses) == [201] + [412] * 7


def test_if_none_match_takes_a_star_a_list_and_a_weak_tag(club):
    now = etag(club)
    for header, status in (("*", 304), (f'"old", W/{now}', 304), ('"old"', 200), (now.strip('"'), 200)):
        assert club.send("GET", headers={"If-None-Match": header}).status_code == status
    assert club.send("GET", "/members/9", headers={"If-None-Match": "*"}).status_code == 404


@pytest.mark.parametrize(
    ("header", "of_the_club", "chosen"),
    [
        ("fr;q=0", "en", "en"),
        ("fr;q=0", "fr", "en"),
        ("fr; Q=0.000, de;q=0.1", "en", "de"),
        ("fr;q=0.2, nl;q=0.9", "en", "nl"),
        ("fr-CA;q=0, fr", "en", "fr"),
        ("de-CH, nl;q=1", "en", "de"),
        ("es, *;q=0.5", "nl", "nl"),
        ("en;q=0", "en", "nl"),
        ("nl;q=nan", "en", "nl"),
    ],
)
def test_a_language_is_chosen_by_its_weight(header, of_the_club, chosen):
    assert preferred(header, of_the_club).code == chosen


def test_a_language_that_is_refused_is_not_spoken(server):
    refusing = {"Accept-Language": "fr;q=0"}
    assert server.http.get("/v1/nowhere", headers=refusing).json()["detail"] == "There is nothing at this address."
    assert 'lang="en' in server.http.get("/sign-in", headers=refusing).text


def test_the_public_sees_the_past_of_the_standings_and_the_championship_only(server, club, season, sheet):
    club.patch("", {"public": True})
    then = sheet.post("/penalties", {"kind": "revoke", "players": [2], "during": "troel"})["position"]
    season.post("/corrections", {"action": "void_line", "boompje": 1, "line": 1, "reason": "Toch niet."})
    prefix, public = "/v1/clubs/{club}/seasons/{season}", season.using(None)
    reads = [
        path.removeprefix(prefix).format_map(dict.fromkeys(re.findall(r"{(\w+)}", path), 1) | {"date": "2026-09-28"})
        for path, methods in server.http.get("/openapi.json").json()["paths"].items()
        if path.startswith(prefix)
        and any(one["name"] == "as_of" for one in methods.get("get", {"parameters": ()})["parameters"])
    ]
    assert {"", "/boompjes/1", "/lines.csv"} < set(reads)
    shown = {path for path in reads if public.send("GET", path, as_of=then).status_code != 401}
    assert shown == {"/standings", "/standings.csv", "/standings.xlsx", "/championship"}
    assert public.get("/standings", as_of=then)["position"] == then
    assert public.get("/boompjes/1")["lines"] == []
    for reader in (sheet.as_role("reader"), sheet.using(sheet.get("/pass")["token"])):
        assert len(reader.get(as_of=then)["lines"]) == 1
