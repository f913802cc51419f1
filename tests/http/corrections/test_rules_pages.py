"""Changing the rules on the pages, without a script."""

import json
import re

import pytest

from tests.support.pages.browsing import address
from tests.support.pages.plain import submit
from tests.support.pages.tables import scores, seat_table, sheet_address
from tests.support.pages.visitor import Visitor

LOST = {"contract": "rik", "players": [1, 2], "tricks": 7}  # 10 + 5


@pytest.fixture
def season(club):
    return seat_table(club, preset="rikken")


@pytest.fixture
def board(club, season):
    submit(club.http, "/sign-in", token=club.token)
    return Visitor(club.http)


def change(board, season, rule, **typed):
    board.open(f"{address(season)}/rules").follow(f"Change {rule}")
    return board.press("Show what changes", reason="General meeting", **typed).press("Make the correction")


def boxes(html):
    return re.findall(r'<input type="(?:text|time)"[^>]* name="(.*?)"', html)


def test_one_rule_has_a_form_of_its_own(board, season):
    board.open(f"{address(season)}/rules").follow("Change Missing card")
    assert boxes(board.text) == ["tariff.penalties.missing_card", "reason"]
    before = season.get()["rules"]
    change(board, season, "How many count", counting=["best"], count_by=["day"], cap="8")
    assert season.get()["rules"] == before | {"counting": "best", "count_by": "day", "cap": 8}


def test_a_price_is_undone_from_the_rules_after_the_time_has_changed(board, season):
    before = season.get()["rules"]
    change(board, season, "Piek", made=["20", "", ""])
    assert season.get()["rules"]["tariff"]["piek"]["made"] == 20
    change(board, season, "Play starts at", starts_at="19:30")
    board.follow("Undo correction 1").press("Show what changes", reason="Too dear").press("Make the correction")
    assert season.get()["rules"] == before | {"starts_at": "19:30:00"}
    assert board.url.path.endswith("/rules")
    assert not board.offers("Undo correction 1")


def test_the_form_of_an_earlier_deal_asks_who_bid_and_suggests_nobody(board, season):
    season.post("/boompjes/1/deals", LOST)
    change(board, season, "Rik", loser=["1"])
    assert scores(season) == [-15, -15, 15, 15]
    assert "Line 1 does not say who bid" in board.open(sheet_address(season)).text
    for form in ("boompjes/1/lines/1", "corrections/new/replace_line?boompje=1&line=1"):
        assert not re.search('name="(bidder|players)"[^>]* checked', board.open(f"{address(season)}/{form}").text)
    board.press("Show what changes", bidder=["1"], players=["2"], reason="She bid").press("Make the correction")
    assert scores(season) == [-30, 0, 15, 15]


def test_a_deal_that_a_phone_kept_from_before_the_change_is_not_charged_to_the_first_seat(board, season):
    change(board, season, "Rik", loser=["1"])
    fields = [["what", "rik"], ["kind", "tricks"], ["pair", "1"], ["players", "1"], ["players", "2"], ["tricks", "7"]]
    hidden = dict(re.findall(r'name="(_\w+)" value="(.*?)"', board.open(sheet_address(season)).text))
    lines = json.dumps([{"key": "a", "fields": fields}])
    answer = board.http.post(f"{sheet_address(season)}/queue", data=hidden | {"lines": lines}).json()
    assert (answer["state"], answer["problem"]) == ("refused", "The rules have changed. Choose again what was played.")
    assert scores(season) == [0, 0, 0, 0]
