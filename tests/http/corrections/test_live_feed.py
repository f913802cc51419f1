"""The live feed, on a real server with two workers."""

import itertools
import json
import time
from contextlib import contextmanager
from dataclasses import replace

import httpx
import pytest

from api.rest.live import POLL_SECONDS
from tests.http.corrections.steps import draw, new_season, play, sol
from tests.support.client import Client, found_club
from tests.support.server import Server

_numbers = itertools.count()


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('live') / 'boompje.db'}"


@pytest.fixture(scope="module")
def server(database):
    with Server(database, "--workers", "2") as running:
        yield running


@pytest.fixture
def club(server):
    """Every request takes a new connection, so that both workers get some."""
    limits = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(base_url=server.url, limits=limits, timeout=30, trust_env=False) as http:
        yield found_club(Client(http), f"club-{next(_numbers)}", members=8)


@contextmanager
def following(season, last_event_id=None, **query):
    headers = {"Authorization": f"Bearer {season.token}"} | ({"Last-Event-ID": last_event_id} if last_event_id else {})
    with season.http.stream("GET", f"{season.path}/events/live", headers=headers, params=query) as response:
        assert (response.status_code, response.headers["content-type"].split(";")[0]) == (200, "text/event-stream")
        yield _messages(response.iter_lines())


def _messages(lines):
    fields, keepalives = {}, 0
    for line in lines:
        keepalives += line.startswith(":")
        assert keepalives < 4, "the feed neither sent what was awaited nor ended"
        name, _, value = line.partition(": ")
        fields[name] = value
        if not line:
            if "data" in fields:
                yield fields["id"], json.loads(fields["data"])
            fields = {}


def test_the_feed_sends_every_event_once_and_in_order_and_resumes_where_it_broke_off(club):
    season = new_season(club)
    with following(season, limit=2) as feed:
        sheet = play(season, *[sol(1, 5)] * 4)
        received = list(itertools.islice(feed, 6))
    sheet.post("/deals", sol(2, 5))
    with following(season, last_event_id=received[-1][0]) as feed:
        sheet.post("/deals", sol(3, 5))
        received += itertools.islice(feed, 2)
    assert received == [(str(event["position"]), event) for event in season.get("/events")["events"]]


def test_the_feed_carries_what_another_process_writes_and_filters_it(club, database):
    season = new_season(club)
    draw(season, [1, 2, 3, 4], [5, 6, 7, 8])
    with Server(database) as other, following(season, type="deal.recorded", boompje=2) as feed:
        elsewhere = replace(season, http=other.http)
        for boompje, member in ((1, 1), (2, 5), (1, 2), (2, 6)):
            elsewhere.post(f"/boompjes/{boompje}/deals", sol(member, 5))
        assert [event["data"]["entry"]["players"] for _, event in itertools.islice(feed, 2)] == [[5], [6]]


def test_the_feed_ends_when_its_token_is_revoked(club):
    season, issued = new_season(club), club.post("/tokens", {"role": "reader", "label": "Scherm"})
    screen = season.using(issued["token"])
    with following(screen) as feed:
        assert next(feed)[1]["type"] == "season.opened"
        club.expect(204, "DELETE", f"/tokens/{issued['id']}")
        draw(season)
        assert list(feed) == []
    assert screen.send("GET", "/events/live").status_code == 401


def test_a_card_follows_its_own_game_without_remarks_until_it_is_stopped(club):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2, 3, 4]})
    game, card = club.at("/kratzen/freitag"), club.post("/tokens", {"role": "member", "member": 1})
    scorer = game.using(club.post("/tokens", {"role": "scorer", "label": "Urs"})["token"])
    link = game.using(card["token"]).post("/events/live-link")
    with club.http.stream("GET", f"{link['path']}&after={link['position']}") as response:
        feed = _messages(response.iter_lines())
        scorer.post("/deals", {"outcome": "passed"})
        scorer.post("/corrections", {"action": "void_line", "line": 1, "reason": "Urs owes the bar"})
        heard = [event for _, event in itertools.islice(feed, 2)]
        club.expect(204, "DELETE", f"/tokens/{card['id']}")
        scorer.post("/deals", {"outcome": "passed"})
        assert list(feed) == []
    told = game.get("/events", after=link["position"])["events"][:2]
    assert [one["hash"] for one in heard] == [one["hash"] for one in told]
    assert ("Urs" in str(heard), "Urs owes" in str(told), told[0]["actor"]["label"]) == (False, True, "Urs")


def test_a_feed_that_cannot_start_is_refused_like_any_request(club):
    season = new_season(club)
    assert season.refused("GET", "/events/live", headers={"Last-Event-ID": "gisteren"}) == (400, "invalid_field")
    assert season.refused("GET", "/events/live", type="deal.lost") == (422, "unknown_event_type")


def test_the_public_hears_that_results_changed_and_nothing_more(club):
    season = new_season(club)
    draw(season, [1, 2, 3, 4])
    assert season.using(None).send("GET", "/live").status_code == 401
    club.patch("", {"public": True})
    with season.http.stream("GET", f"{season.path}/live") as response:
        heard = (line for line in response.iter_lines() if line and not line.startswith(":"))
        assert next(heard) == "data: changed"
        season.post("/boompjes/1/deals", sol(1, 5))
        assert next(heard) == "data: changed"
        club.patch("/members/1", {"name": "An"})
        assert next(heard) == "data: changed"
        season.post("/payments", {"member": 1, "amount": 80})
        club.as_role("reader")
        time.sleep(3 * POLL_SECONDS)
        club.patch("", {"public": False})
        assert list(heard) == []


def test_a_pass_follows_the_clubs_own_log(club):
    link = club.post("/events/live-link")
    with club.http.stream("GET", f"{link['path']}&after={link['position']}") as response:
        club.post("/members", {"name": "An"})
        _, event = next(_messages(response.iter_lines()))
    assert (event["type"], event["data"]["name"]) == ("member.added", "An")
