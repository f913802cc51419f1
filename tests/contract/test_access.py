"""Every route, with every kind of caller, on a private and on a public club."""

import re
from contextlib import closing

import pytest

from api.app import create_app
from api.pages.site import PAGES
from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.contract import access_rules, demo
from tests.contract.access_rules import ANY_TOKEN, ANYONE, admitted
from tests.contract.fetching import Browser, fetch, shows_money
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN

IN, SIGN_IN, FORBIDDEN, HIDDEN = "let in", "asked to sign in", "forbidden", "told of no such club"
OPEN_BOOMPJE = 66
PRICE_LIST = "/clubs/{club}/seasons/{season}/rules"  # it says what a dame costs
SCANNED = ("table pass", "another table's pass")
MONEY_FILES = ("dames.csv", "kas.csv", "statements.csv", "statement-2.xlsx", "workbook.xlsx")


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """All that the app answers, by its own router, each with the rules that should name it."""
    with closing(Runtime.open(Settings(f"sqlite:///{tmp_path_factory.mktemp('routes') / 'boompje.db'}"))) as runtime:
        served = create_app(runtime).routes
    found = {(method, route.path_format) for route in served for method in route.methods - {"OPTIONS", "HEAD"}}
    pages = {(page.method, page.path) for page in PAGES}
    pages |= {("GET", "/clubs/{club}/current"), ("GET", "/clubs/{club}/current/{rest}")}
    assert pages < found
    return {"api": sorted(found - pages), "pages": sorted(pages)}


@pytest.fixture(scope="module")
def club(server):
    return Client(server.http, demo.CLUB)


@pytest.fixture(params=[False, True], ids=["private", "public"])
def public(request, club):
    club.patch("", {"public": request.param})
    return request.param


@pytest.fixture(scope="module")
def tokens(server, club):
    host, revoked = Client(server.http), club.post("/tokens", {"role": "board"})
    club.expect(204, "DELETE", f"/tokens/{revoked['id']}")
    return {
        "host": HOST_TOKEN,
        **{role: club.as_role(role).token for role in ("board", "kassier", "scorer", "reader")},
        "member": club.post("/tokens", {"role": "member", "member": demo.DISPUTER})["token"],
        "another member": club.post("/tokens", {"role": "member", "member": 3})["token"],
        "a player of the game": club.post("/tokens", {"role": "member", "member": 9})["token"],
        "table pass": host.get(f"{demo.SEASON}/boompjes/{OPEN_BOOMPJE}/pass")["token"],
        "another table's pass": host.get(f"{demo.SEASON}/boompjes/{OPEN_BOOMPJE - 1}/pass")["token"],
        "calendar pass": host.get(f"{demo.SEASON}/calendar-link")["token"],
        "another club's board": found_club(host, f"buren-{revoked['id']}", members=0).as_role("board").token,
        "a revoked token": revoked["token"],
        "no token": None,
    }


def expected(who, caller, path, public):
    if who == ANYONE or caller in who or (caller in ("no token", *SCANNED) and public and "public" in who):
        return IN
    if caller in ("no token", "a revoked token"):
        return SIGN_IN
    if who == ANY_TOKEN:
        return IN
    return HIDDEN if caller == "another club's board" and "{club}" in path else FORBIDDEN


def expected_of_page(who, caller, path, public):
    """A browser keeps its cookies, so one that does not fit counts for nothing."""
    visiting = caller == "another club's board" and public and "{club}" in path
    scanned = caller in SCANNED
    if visiting or (scanned and ("{game}" in path or (public and "public" in who and "table pass" not in who))):
        caller = "no token"
    return expected(who, caller, path, public)


def outcome(response):
    if response.status_code == 401 or response.headers.get("location", "").startswith("/sign-in?next="):
        return SIGN_IN
    if response.status_code == 404 and "There is no such club." in response.text:
        return HIDDEN
    if response.status_code == 403 and "This form is out of date" in response.text:
        return IN
    return FORBIDDEN if response.status_code == 403 else IN if response.status_code < 500 else "a server error"


def address(path):
    own = {"boompje": OPEN_BOOMPJE, "member": demo.DISPUTER, "dispute": 2}
    return demo.address(path, name="standings.csv", action="void_boompje", **own)


def ask_api(server, token, method, path):
    query = {"since": 1} if path.endswith("/changes") else {} if method == "GET" else {"dry_run": True}
    if re.search("{season}/events(/live)?$", path):
        query["boompje"] = OPEN_BOOMPJE
    return fetch(server, token, method, address(path), query)


def ask_page(browser, method, path):
    return browser.ask(method, address(path), browser.csrf)


def test_every_route_has_a_stated_rule(routes):
    tables = {"api": access_rules.API, "pages": access_rules.PAGES}
    assert [route for kind in tables for route in routes[kind] if not admitted(tables[kind], *route)] == []


def test_a_new_route_has_no_rule_until_someone_states_one():
    assert admitted(access_rules.API, "GET", "/v1/clubs/{club}/seasons/{season}/debts") is None
    assert admitted(access_rules.API, "PUT", "/v1/clubs/{club}") is None
    assert admitted(access_rules.PAGES, "GET", "/clubs/{club}/seasons/{season}/debts") is None


def test_the_api_lets_in_whom_the_rules_name_and_nobody_else(server, routes, tokens, public):
    wrong = [
        f"{method} {path}: {caller} is {got}, not {wanted}"
        for method, path in routes["api"]
        if (who := admitted(access_rules.API, method, path))
        for caller, token in tokens.items()
        if (got := outcome(ask_api(server, token, method, path))) != (wanted := expected(who, caller, path, public))
    ]
    assert not wrong, "\n".join(wrong)


def test_the_pages_let_in_whom_the_rules_name_and_nobody_else(server, routes, tokens, public):
    browsers = {caller: Browser(server, token) for caller, token in tokens.items()}
    wrong = [
        f"{method} {path}: {caller} is {got}, not {wanted}"
        for method, path in routes["pages"]
        if (who := admitted(access_rules.PAGES, method, path))
        for caller, browser in browsers.items()
        if (who, caller) != (ANYONE, "a revoked token")
        and (got := outcome(ask_page(browser, method, path))) != (wanted := expected_of_page(who, caller, path, public))
    ]
    assert not wrong, "\n".join(wrong)


def test_a_public_club_shows_no_money_without_a_token(server, routes, club):
    club.patch("", {"public": True})
    stranger, host = Browser(server, None), Browser(server, HOST_TOKEN)
    reads = {kind: [path for method, path in routes[kind] if method == "GET" and "{club}" in path] for kind in routes}
    answers = {path: ask_api(server, None, "GET", path) for path in reads["api"]}
    answers |= {path: ask_page(stranger, "GET", path) for path in reads["pages"]}
    answers |= {
        name: ask_page(stranger, "GET", f"/clubs/{{club}}/seasons/{{season}}/files/{name}") for name in MONEY_FILES
    }
    assert {outcome(answers[name]) for name in MONEY_FILES} == {SIGN_IN}
    assert answers["/v1/clubs/{club}/seasons/{season}/standings"].status_code == 200
    assert [path for path, response in answers.items() if shows_money(response)] == [PRICE_LIST]
    assert shows_money(ask_api(server, HOST_TOKEN, "GET", f"{demo.SEASON}/dames"))
    assert shows_money(ask_page(host, "GET", "/clubs/{club}/seasons/{season}/kas"))
