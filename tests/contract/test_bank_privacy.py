"""All that a scorer can fetch is searched for what the bank said about its payers."""

import datetime as dt
import re

import pytest

from tests.contract import demo
from tests.contract.fetching import Browser, everything, text_of
from tests.contract.releases import RELEASES
from tests.support.bank_files import PAYER, Move, kbc
from tests.support.client import Client
from tests.support.server import Server

DAY = dt.date(2026, 10, 26)
STATES = ("booked", "open", "aside", "reversed")
PLANTED = {PAYER, *(f"GEHEIM-{part}-{state}" for part in ("name", "message") for state in STATES)}
MARKS = re.compile(rf"GEHEIM-[a-z-]+|{PAYER}")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The demo, with a marked movement in each state."""
    url = f"sqlite:///{tmp_path_factory.mktemp('bank') / 'boompje.db'}"
    RELEASES[-1].restore(url)
    with Server(url) as serving:
        season = Client(serving.http, demo.SEASON)
        moves = [Move(DAY, 701 + at, f"GEHEIM-name-{one}", f"GEHEIM-message-{one}") for at, one in enumerate(STATES)]
        rows = season.post("/imports/bank", kbc(moves))["movements"]
        booked, _, aside, reversed = (f"/bank/movements/{row['movement']}" for row in rows[::-1])
        season.post(f"{booked}/book", {"members": [{"member": 2, "amount": 701}]})
        season.post(f"{aside}/set-aside", {"reason": "Not ours"})
        (entry,) = season.post(f"{reversed}/book", {"description": "Gift"})["entries"]
        season.post(f"/kas/entries/{entry}/reverse", {"reason": "No gift"})
        yield serving


def token_of(server, role):
    return Client(server.http, demo.CLUB).as_role(role).token


def marks_in(answers):
    return {mark for answer in answers for mark in MARKS.findall(text_of(answer))}


def before_the_import(server):
    return Client(server.http, demo.SEASON).get("/events", type="bank_statement.imported")["events"][0]["position"] - 1


def test_a_scorer_finds_nothing_that_the_bank_said_on_any_route_or_page(server):
    # A reader looks first, so that a cache would have their answers ready.
    queries = [{"after": before_the_import(server)}]
    assert marks_in(everything(server, token_of(server, "reader"), "/(bank|events$)", queries)) == PLANTED

    answers = list(everything(server, token_of(server, "scorer"), queries=queries))
    assert [str(answer.url) for answer in answers if answer.status_code >= 500 or marks_in([answer])] == []
    shown = {str(answer.url): text_of(answer) for answer in answers if answer.is_success}
    assert any('"movement.imported"' in text for text in shown.values())
    assert [url for url, text in shown.items() if re.search('href="[^"]*/kas/bank', text)] == []


@pytest.mark.parametrize(("role", "shown"), [("scorer", set()), ("kassier", PLANTED)])
def test_a_live_feed_and_its_link_show_what_the_role_may_read(server, role, shown):
    season = Client(server.http, demo.SEASON).as_role(role)
    link, query = season.post("/events/live-link"), {"type": "movement.imported"}
    for params, headers in (({}, {"Authorization": f"Bearer {season.token}"}), ({"pass": link["token"]}, {})):
        with server.http.stream("GET", f"{demo.SEASON}/events/live", params=query | params, headers=headers) as feed:
            events = (line for line in feed.iter_lines() if line.startswith("data:"))
            assert {mark for _ in STATES for mark in MARKS.findall(next(events))} == shown


def test_a_scorer_who_asks_for_the_bank_is_told_whom_it_is_for(server):
    page = Browser(server, token_of(server, "scorer")).ask("GET", demo.SEASON.removeprefix("/v1") + "/kas/bank", None)
    assert (page.status_code, "This is only for: Board, Kassier, Reader." in page.text) == (403, True)
