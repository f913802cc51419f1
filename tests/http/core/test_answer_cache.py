"""Every route and page that is `cacheable` answers as it would without the cache."""

import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from io import BytesIO
from itertools import product
from zipfile import ZipFile

import pytest

from api.pages.site import PAGES
from api.rest.routes import ROUTES
from journal.database import Database
from service.topics.club import club_address, stream_address
from service.topics.season import SEASON
from tests.support.apps import serving
from tests.support.client import Client, found_club

NAMES = {"club": "de-troef", "season": "2026-2027", "member": 1, "date": "2026-09-28", "round": 1}
READS = [route.path.format_map(NAMES) for route in ROUTES if route.cacheable]
POLLS = [page.path.format_map(NAMES) for page in PAGES if page.cacheable]


class NoCache:
    def answer(self, what, access, render):
        return render()


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'boompje.db'}"


@pytest.fixture
def clock():
    return [datetime(2026, 9, 28, 14, tzinfo=UTC)]


@pytest.fixture
def club(runtime, clock):
    with serving(replace(runtime, clock=lambda: clock[0])) as http:
        club = found_club(Client(http), members=8)
        club.patch("", {"public": True})
        yield club


@pytest.fixture
def season(club):
    for year in (2025, 2026):
        club.post("/seasons", {"id": f"{year}-{year + 1}", "start_year": year})
    season = club.at("/seasons/2026-2027")
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8], "dames": [0, 0, 4, 0]})
    return season


@pytest.fixture
def card(club):
    return club.post("/tokens", {"role": "member", "member": 3})


@contextmanager
def uncached(club):
    state = club.http.app.state
    cache, state.answers = state.answers, NoCache()
    yield
    state.answers = cache


def read(club, path, token, language):
    answer = club.http.get(
        path, headers={"Accept-Language": language} | ({"Authorization": f"Bearer {token}"} if token else {})
    )
    if answer.is_success and path.endswith(".xlsx"):
        book = ZipFile(BytesIO(answer.content))
        return answer.status_code, [book.read(name) for name in book.namelist() if name.startswith("xl/")]
    return answer.status_code, answer.content


def page(club, path, token, language, script="1"):
    headers = {"Accept-Language": language, "Cookie": f"boompje_token={token or ''}"}
    answer = club.http.get(path, headers=headers | ({"Boompje-Script": script} if script else {}))
    return answer.status_code, re.search(r"<h1>.*</main>", answer.text, re.DOTALL)[0]


def test_cached_equals_uncached_across_roles_languages_and_writes(club, season, card, clock):
    board = club.as_role("board").token
    changes = [
        lambda: None,
        lambda: season.post("/boompjes/2/finish", {"reason": "Time is up"}),
        lambda: club.patch("/members/1", {"name": "Rita Willems"}),
        lambda: clock.insert(0, clock[0] + timedelta(days=1)),
    ]
    season.post("/boompjes/2/deals", {"contract": "sol5", "players": [5], "tricks": 5})
    for change in changes:
        change()
        for path, (token, language) in product(
            READS, [(board, "nl"), (card["token"], "nl"), (None, "nl"), (None, "fr")]
        ):
            with uncached(club):
                expected = read(club, path, token, language)
            assert read(club, path, token, language) == expected, path
            assert expected[0] == 200 or token != board, path
        for path, reader in product(POLLS, [(card["token"], "nl"), (None, "nl"), (None, "fr")]):
            assert page(club, path, *reader) == (200, page(club, path, *reader, script=None)[1]), path


def test_a_cached_answer_is_only_for_those_who_are_admitted(club, season, card):
    standings = f"{season.path}/standings"
    assert [read(club, standings, token, "nl")[0] for token in (card["token"], None)] == [200, 200]
    club.expect(204, "DELETE", f"/tokens/{card['id']}")
    club.patch("", {"public": False})
    assert [read(club, standings, token, "nl")[0] for token in (card["token"], None)] == [401, 401]


def test_what_is_cacheable_reads_no_stream_that_the_key_leaves_out(club, season, card, monkeypatch):
    board, asked, heads = club.as_role("board").token, set(), Database.heads
    monkeypatch.setattr(Database, "heads", lambda self, streams: asked.update(streams) or heads(self, streams))
    for ask, path, token in [*product([read], READS, [board]), *product([page], POLLS, [card["token"]])]:
        assert ask(club, path, token, "nl")[0] == 200
        assert asked == {club_address("de-troef").id, stream_address(SEASON, "de-troef", "2026-2027").id}, path
