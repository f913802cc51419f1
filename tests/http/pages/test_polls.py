"""A live page's polls share one answer, which must never show anyone more, or anything older, than their own would."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from api.pages.core import page
from tests.support.apps import serving
from tests.support.client import Client, found_club
from tests.support.pages.plain import form_fields

SEASON = "/clubs/de-troef/seasons/2026-2027"
DAY = "/days/2026-09-28"


@pytest.fixture
def clock():
    return [datetime(2026, 9, 28, 14, tzinfo=UTC)]


@pytest.fixture
def club(runtime, clock):
    with serving(replace(runtime, clock=lambda: clock[0])) as http:
        yield found_club(Client(http), members=8)


@pytest.fixture
def season(club):
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    season = club.at("/seasons/2026-2027")
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8], "dames": [0, 0, 4, 0]})
    return season


@pytest.fixture
def renders(monkeypatch):
    templates, render = [], page.render
    monkeypatch.setattr(page, "render", lambda *given: templates.append(given[1]) or render(*given))
    return templates


def card(club, member):
    return club.post("/tokens", {"role": "member", "member": member})


def poll(client, path, token, since=None, seed="a-seed", language="en", script=True):
    headers = {"Cookie": f"boompje_token={token}; boompje_seed={seed}", "Accept-Language": language}
    headers |= ({"Boompje-Script": "1"} if script else {}) | ({"If-None-Match": since.headers["etag"]} if since else {})
    return client.http.get(path, headers=headers, follow_redirects=False)


def content(answer):
    return re.search(r"<h1>.*</main>", answer.text, re.DOTALL)[0]


def test_a_hall_of_cards_shares_one_rendering_and_gets_304_until_the_results_change(club, season, renders):
    cards = [card(club, member)["token"] for member in (1, 2, 3)]
    first = [poll(club, SEASON, token) for token in cards]
    assert [poll(club, SEASON, *one).status_code for one in zip(cards, first, strict=True)] == [304] * 3
    assert len(renders) == 1

    season.post("/boompjes/2/deals", {"contract": "sol5", "players": [5], "tricks": 5})
    assert poll(club, SEASON, cards[0], first[0]).status_code == 304, "a deal changes no standings"

    season.post("/boompjes/2/finish", {"reason": "Time is up"})
    assert "Speler 5" not in first[0].text
    assert "Speler 5" in poll(club, SEASON, cards[0], first[0]).text
    assert "Klassement" in poll(club, SEASON, cards[0], first[0], language="nl").text


def test_a_cards_poll_shows_what_its_page_shows(club, season):
    token = card(club, 3)["token"]
    for path in ("", "?projector=1", DAY, "/boompjes", "/boompjes/1", "/championship", "/me"):
        assert content(poll(club, SEASON + path, token)) == content(poll(club, SEASON + path, token, script=False))


def test_a_card_never_gets_anothers_page_or_an_officers(club, season):
    first, third = card(club, 1)["token"], card(club, 3)["token"]
    assert "You owe €0.80" in poll(club, f"{SEASON}/me", third).text
    assert "You owe nothing" in poll(club, f"{SEASON}/me", first).text
    assert poll(club, f"{SEASON}/kas", club.as_role("kassier").token).status_code == 200
    assert poll(club, f"{SEASON}/kas", first).status_code == 403


def test_a_poll_ends_with_its_token(club, season):
    issued = card(club, 1)
    first = poll(club, SEASON, issued["token"])
    club.expect(204, "DELETE", f"/tokens/{issued['id']}")
    assert poll(club, SEASON, issued["token"], first).status_code == 401


def test_a_page_that_reads_the_clock_follows_it(club, season, clock):
    token = card(club, 5)["token"]
    today = poll(club, f"{SEASON}/me", token)
    assert poll(club, f"{SEASON}/me", token, today).status_code == 304
    clock[0] += timedelta(days=1)
    assert "<p>Today</p>" in today.text
    assert "<p>Today</p>" not in content(poll(club, f"{SEASON}/me", token, today))


def test_a_polled_form_has_each_browsers_own_guard_and_key(club, season):
    board, action = club.as_role("board").token, f"{SEASON}/bulletins"
    forms = {seed: form_fields(poll(club, SEASON, board, seed=seed).text, action) for seed in ("one", "two")}
    assert forms["one"]["_key"] != forms["two"]["_key"]

    def send(form, seed):
        headers = {"Cookie": f"boompje_token={board}; boompje_seed={seed}"}
        return club.http.post(action, data=form, headers=headers, follow_redirects=False).status_code

    assert send(forms["one"], "two") == 403
    assert send(forms["two"], "two") in (200, 303)
