"""All that each caller can fetch is searched for members' e-mail addresses."""

import gzip
import re

import pytest

from tests.contract import demo
from tests.contract.fetching import everything, text_of
from tests.contract.releases import RELEASES
from tests.support.client import Client
from tests.support.mail import PostOffice
from tests.support.server import Server

MARKS = re.compile(r"geheim-([a-z]+)")
KEPT = {"own", "other", "refused", "imported", "merged"}
# Where the board and the kassier work with addresses. Of all else, only the club's backup has them.
THEIR_PLACES = re.compile(r".*/(members(/\d+(/overview|/data)?)?|bulletins/1/mail|kas/reminders(/mail)?)")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A public demo, in which addresses were typed, imported, replaced, merged, erased, mailed to and refused."""
    url = f"sqlite:///{tmp_path_factory.mktemp('email') / 'boompje.db'}"
    RELEASES[-1].restore(url)
    with PostOffice() as post, post.serves(Server(url)) as serving:
        club, season = Client(serving.http, demo.CLUB), Client(serving.http, demo.SEASON)
        club.patch("", {"public": True})
        for member, mark in ((2, "old"), (2, "other"), (demo.DISPUTER, "own"), (3, "refused"), (4, "erased")):
            club.patch(f"/members/{member}", {"email": f"geheim-{mark}@example.org"})
        club.post("/imports/members", b"naam;e-mail\nNieuw Lid;geheim-imported@example.org")
        double = club.post("/members", {"name": "Dubbel", "email": "geheim-merged@example.org"})["number"]
        club.post(f"/members/{double}/merge", {"into": 6, "reason": "Dubbel"})
        season.post("/kas/income", {"amount": 100, "description": "Gift van geheim-erased@example.org"})
        post.unknown, post.breaks_after = {"geheim-refused@example.org"}, 3
        assert season.post("/bulletins/1/send", {})["sent"] == [2, 4, 5]
        season.post("/reminders/send", {})
        club.post("/members/4/erase")
        yield serving


def found(answers):
    """By address, the marks that stand there."""
    marks = {}
    for answer in answers:
        assert answer.status_code < 500, answer.url
        if shown := MARKS.findall(text_of(answer) + str(answer.headers)):
            marks.setdefault(answer.url.path, set()).update(shown)
    return marks


@pytest.mark.parametrize("role", ["board", "kassier"])
def test_the_board_and_the_kassier_find_them_only_where_they_work_with_them(server, role):
    marks = found(everything(server, Client(server.http, demo.CLUB).as_role(role).token))
    assert [path for path in marks if not THEIR_PLACES.fullmatch(path)] == []
    assert marks[f"{demo.CLUB}/members"] == set().union(*marks.values()) == KEPT


def test_a_member_finds_only_their_own(server):
    card = Client(server.http, demo.CLUB).post("/tokens", {"role": "member", "member": demo.DISPUTER})["token"]
    marks = found(everything(server, card))
    assert set().union(*marks.values()) == {"own"}
    assert {path.rpartition("/")[2] for path in marks} == {"overview", "me", "data"}


@pytest.mark.parametrize("caller", ["scorer", "reader", "table", "calendar", "public"])
def test_nobody_else_finds_any(server, caller):
    season = Client(server.http, demo.SEASON)
    passes = {"table": "/boompjes/66/pass", "calendar": "/calendar-link"}
    token = (
        season.get(passes[caller])["token"]
        if caller in passes
        else None
        if caller == "public"
        else season.as_role(caller).token
    )
    assert found(everything(server, token, queries=[{"limit": 1000}])) == {}


def test_the_clubs_live_feed_tells_of_addresses_and_mail_without_them(server):
    club, query = Client(server.http, demo.CLUB), {"type": "member.email_changed,mail.claimed,mail.sent,mail.failed"}
    count, link = len(club.get("/events", **query)["events"]), club.post("/events/live-link")["token"]
    with server.http.stream("GET", f"{demo.CLUB}/events/live", params=query | {"pass": link}) as feed:
        lines = (line for line in feed.iter_lines() if line.startswith("data:"))
        told = "".join(next(lines) for _ in range(count))
    assert ("mail.failed" in told, MARKS.findall(told)) == (True, [])


def test_the_servers_log_has_none(server):
    assert ("the mail server 127.0.0.1 failed" in server.output, MARKS.findall(server.output)) == (True, [])


def test_the_database_keeps_no_address_that_was_replaced_or_erased(server):
    backup = gzip.decompress(Client(server.http, demo.CLUB).send("GET", "/backup").content)
    assert set(MARKS.findall(backup.decode())) == KEPT
