"""All that a member's card can fetch is searched for anybody else's money."""

import re

import pytest

from tests.contract import demo
from tests.contract.fetching import everything, shows_money, text_of
from tests.contract.releases import RELEASES
from tests.support.client import Client
from tests.support.server import Server

ME, OTHER = demo.DISPUTER, 2
MARKS = re.compile(r"GEHEIM-[a-z]+|(?<![\w.,-])731[.,]?97(?!\w)")
PLANTED = {f"GEHEIM-{kind}" for kind in ("charge", "payment", "waiver", "reversal", "dispute", "correction", "game")}
PRICE_LIST = "/seasons/[^/]+/rules$"  # it says what a dame costs
OWN = re.compile(
    rf"{PRICE_LIST}|/members/{ME}/(statement|transfer|overview|data)|/files/statement-{ME}\.|/me(/account)?$"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The demo, in which another member's money is marked wherever an amount or a remark can stand."""
    url = f"sqlite:///{tmp_path_factory.mktemp('money') / 'boompje.db'}"
    RELEASES[-1].restore(url)
    with Server(url) as serving:
        host = Client(serving.http)
        season, theirs = host.at(demo.SEASON), {"member": OTHER, "date": "2026-11-23"}
        host.put(f"{demo.CLUB}/bank-account", {"iban": "BE68 5390 0754 7034"})
        season.post("/charges", {"members": [OTHER], "amount": 73197, "description": "GEHEIM-charge"})
        season.post("/charges", {"members": [OTHER, ME], "amount": 1500, "description": "Lidgeld"})
        paid = season.post("/payments", theirs | {"amount": 500, "note": "GEHEIM-payment"})
        season.post(f"/kas/entries/{paid['entry']}/reverse", {"reason": "GEHEIM-reversal"})
        season.post("/waivers", theirs | {"amount": 10, "reason": "GEHEIM-waiver"})
        season.post("/disputes", {"boompje": 1, "member": OTHER, "reason": "GEHEIM-dispute"})
        penalty = {"kind": "troel_unannounced", "players": [season.get("/boompjes/1")["seats"][0]["member"]]}
        correction = {"action": "insert_line", "boompje": 1, "entry": penalty | {"note": "GEHEIM-note"}}
        season.post("/corrections", correction | {"reason": "GEHEIM-correction"})
        season.post("/disputes", {"boompje": 5, "member": ME, "reason": "Niet gespeeld"})
        void = {"action": "void_boompje", "boompje": 5, "reason": "GEHEIM-void"}
        upheld = season.post("/disputes/4/uphold", {"reason": "Klopt", "corrections": [void]})
        assert {change["member"] for change in upheld["changes"]["dames"]} - {ME}
        host.post(f"{demo.BOSTON}/reopen", {"reason": "GEHEIM-game"})
        yield serving


def marks_in(answers):
    return {mark for answer in answers for mark in MARKS.findall(text_of(answer))}


def card(server, member):
    return Client(server.http, demo.CLUB).post("/tokens", {"role": "member", "member": member})["token"]


def test_a_card_finds_nobody_elses_money(server):
    mine, theirs = card(server, ME), card(server, OTHER)
    # The other member looks first, so that a cache would have their answers ready.
    assert marks_in(everything(server, theirs, "member|/me|disputes")) > {"GEHEIM-charge", "GEHEIM-dispute", "73197"}

    answers = list(everything(server, mine))
    assert [str(answer.url) for answer in answers if answer.status_code >= 500] == []
    assert [str(answer.url) for answer in answers if marks_in([answer])] == []
    with_money = {answer.url.path for answer in answers if shows_money(answer)}
    assert [path for path in with_money if not (OWN.search(path) or "/totals/" in path)] == []
    assert with_money > {f"{demo.SEASON}/members/{ME}/statement", demo.SEASON.removeprefix("/v1") + "/me"}
    games = [answer for answer in answers if re.search("kratzen|boston|/games", answer.url.path)]
    listed = [answer for answer in games if answer.status_code != 403]
    assert {answer.url.path.rpartition("/")[2] for answer in listed} == {"games", "kratzen", "boston"}
    assert [str(answer.url) for answer in listed if re.search('freitag|samedi|Hélène|"amount"', text_of(answer))] == []


def test_the_same_search_finds_it_all_for_a_reader(server):
    reader = Client(server.http, demo.CLUB).as_role("reader").token
    assert marks_in(everything(server, reader, "/(statement|disputes|corrections|events)$")) > PLANTED
