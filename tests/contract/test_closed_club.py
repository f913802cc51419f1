"""Every route and every page of a closed club."""

import re

import pytest

from api.pages.site import PAGES
from api.rest.routes import ROUTES
from tests.contract import demo
from tests.contract.fetching import Browser, everything
from tests.contract.releases import RELEASES
from tests.contract.slips import Request
from tests.contract.tour import WHY, mail_tour, tour
from tests.support.client import Client
from tests.support.mail import PostOffice
from tests.support.pages.visitor import Page
from tests.support.server import HOST_TOKEN, Server

STILL_TAKEN = re.compile(r".*/(erase|tokens/[^/]+|live-link)")  # a live link stores nothing
REFUSAL = "This club is closed, so nothing was stored."


@pytest.fixture
def post():
    with PostOffice() as office:
        yield office


@pytest.fixture
def server(tmp_path, post):
    RELEASES[-1].restore(url := f"sqlite:///{tmp_path / 'boompje.db'}")
    with post.serves(Server(url)) as serving:
        yield serving


def test_each_write_that_an_open_club_takes_is_refused_but_for_erasing_and_revoking(server):
    host, club, tried = Client(server.http), Client(server.http, demo.CLUB), set()
    operations = demo.operations(host.get("/openapi.json"))

    def do(method, path, body=None, **query):
        if method == "GET" or not path.startswith(demo.CLUB):
            answer = host.send(method, path, body, **query)
        else:
            tried.add((method, Request.to(operations, method, path, query, body).template))
            club.post("/close", WHY)
            before, answer = club.get("/streams"), host.send(method, path, body, **query)
            if refused := not STILL_TAKEN.fullmatch(path):
                for one in (answer, host.send(method, path, body, **query | {"dry_run": True})):
                    assert (one.status_code, one.json().get("code")) == (409, "club_closed"), (method, path)
                assert club.get("/streams") == before
            club.post("/reopen", WHY)
            answer = host.send(method, path, body, **query) if refused else answer
        assert answer.is_success, (method, path, answer.text)
        return answer.json() if answer.content.startswith(b"{") else None

    tour(do)
    mail_tour(do)
    writes = {(one.method, one.path) for one in ROUTES if one.method != "GET" and "{club}" in one.path}
    assert {path.removeprefix("/v1/clubs/{club}") for _, path in writes - tried} == {"/close", "/reopen", ""}


def test_all_can_still_be_read_and_no_form_stores_anything(server):
    club, browser = Client(server.http, demo.CLUB), Browser(server, HOST_TOKEN)
    statuses = [answer.status_code for answer in everything(server, HOST_TOKEN)]
    club.post("/close", WHY)
    before, answers = club.get("/streams"), list(everything(server, HOST_TOKEN))
    changed = [one for one, was in zip(answers, statuses, strict=True) if one.status_code != was]
    # These two preview a write, so they refuse at once.
    assert {(one.url.path.rpartition("/")[2], REFUSAL in one.text) for one in changed} == {
        ("mail", True),
        ("finish", True),
    }

    read_at = " ".join(f"{one['path'].removeprefix('/v1/')}@{one['position']}" for one in before["streams"])
    forms = {
        demo.address(one.path, action="void_boompje"): {"_read_at": read_at} for one in PAGES if one.method == "POST"
    }
    for answer in answers:
        if answer.headers.get("content-type", "").startswith("text/html"):
            for button in (one for one in Page(answer.text).buttons if one.form and one.form.action):
                own = {button.attributes["name"]: button.attributes["value"]} if "name" in button.attributes else {}
                forms[button.form.action] = {name: value or "1" for name, value in button.form.values} | own
    # The demo's first day is over, so its page has no door to take these fields from.
    forms[f"{demo.SEASON[3:]}/days/2026-09-28/attendance"] |= {"mark": "here", "on": "2"}
    refused = set()
    for action, fields in forms.items():
        if action.startswith("/clubs/de-troef/") and not re.search("/(erase|revoke|de-troef/(reopen|delete))$", action):
            fields |= {"_csrf": browser.csrf, "_key": action}
            answer = server.http.post(action, data=fields, headers=browser.headers)
            assert answer.status_code < 500, action
            refused |= {action.rpartition("/")[2]} if REFUSAL in answer.text else set()
    assert club.get("/streams") == before
    assert refused > {"members", "tokens", "close", "settings", "finish", "payments", "bank-account", "attendance"}
