"""A change of the rules guesses nothing, says what it leaves alone, and can be undone by itself."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.core.corrections import CorrectionInfo
from domain.corrections import correcting
from domain.corrections.events import RulesAmended
from domain.season.sheets.lines import record_deal
from domain.wiezen.tariff import Price, Tariff
from tests.http.corrections.steps import correction
from tests.rules.corrections.steps import correct, on_paper, play, refusal, undo

PAIR = {"id": "samen", "name": "Samen", "kind": "tricks", "side": 2, "prices": [{"bid": 8, "made": 10}]}
LOST = {"contract": "samen", "players": [1, 2], "tricks": 7}
BOTH_PAY, FIRST_PAYS, SECOND_PAYS = [-10, -10, 10, 10], [-20, 0, 10, 10], [0, -20, 10, 10]


def amend(season, **rules):
    return correct(season, "amend_rules", rules=rules)


def paid_by(loser):
    return {"contracts": [PAIR | {"loser": loser}]}


def warned(season, **rules):
    return season.trial().warned(correcting.correct, correction("amend_rules", rules=rules))


def scores(sheet):
    return [line["scores"] for line in sheet.view()["lines"]]


def test_a_deal_keeps_its_score_until_its_bidder_is_named(club):
    season = club.open_season(**paid_by("side"))
    sheet = play(season, LOST, LOST, LOST | {"tricks": 8})
    assert warned(season, **paid_by("bidder"))["bidder_unknown"].startswith("2 lost deals do not say who bid.")
    assert not amend(season, **paid_by("bidder"))["changes"]["standings"]
    sheet.when(record_deal, LOST)
    assert scores(sheet) == [BOTH_PAY, BOTH_PAY, [10, 10, -10, -10], FIRST_PAYS]
    assert [(one["code"], one["line"]) for one in sheet.view()["warnings"]] == [("bidder_unknown", n) for n in (1, 2)]

    correct(season, "replace_line", boompje=1, line=1, entry=LOST)
    named = correct(season, "replace_line", boompje=1, line=2, entry=LOST | {"players": [2, 1]})
    assert (scores(sheet)[:2], sheet.view()["warnings"]) == ([FIRST_PAYS, SECOND_PAYS], [])
    assert refusal(season, "replace_line", boompje=1, line=1, entry=LOST) == (409, "no_change")
    undo(season, named)
    assert scores(sheet)[:2] == [FIRST_PAYS, BOTH_PAY]


@pytest.mark.parametrize("seed", range(8))
def test_a_bidder_pays_for_both_only_where_someone_was_asked_who_bid(club, seed):
    lot, season = Random(seed), club.open_season(deals_per_boompje=100, **paid_by("side"))
    sheet, asks, bidders, last = play(season), False, {}, {}  # `last`: by line, its last correction and who bid before
    for _ in range(30):
        players, step = lot.sample([1, 2], 2), lot.choice(["switch", "deal", "replace", "void", "undo"])
        entry, bidder = LOST | {"players": players}, players[0] if asks else None
        line = lot.choice(list(bidders)) if bidders else None
        if step == "switch":
            amend(season, **paid_by("bidder" if (asks := not asks) else "side"))
        elif step == "deal":
            sheet.when(record_deal, entry)
            bidders[len(bidders) + 1] = bidder
        elif step == "undo" and line in last:
            made, before = last[line]
            last[line], bidders[line] = (undo(season, made), bidders[line]), before
        elif step == "void" and line and bidders[line] != "void":
            last[line], bidders[line] = (correct(season, "void_line", boompje=1, line=line), bidders[line]), "void"
        elif step == "replace" and line and bidders[line] != "void":
            other = next(one["entry"]["tricks"] for one in sheet.view()["lines"] if one["line"] == line) ^ 1
            made = correct(season, "replace_line", boompje=1, line=line, entry=entry | {"tricks": other})
            last[line], bidders[line] = (made, bidders[line]), bidder
        expected = {None: BOTH_PAY, 1: FIRST_PAYS, 2: SECOND_PAYS}
        assert scores(sheet) == [expected[one if asks else None] for one in bidders.values() if one != "void"]


@pytest.mark.parametrize(
    ("contracts", "cause"),
    [
        ([PAIR | {"prices": [{"bid": 13, "made": 50, "all": 30}]}], "it would pay 30 and never 50"),
        ([PAIR, PAIR | {"id": "other", "name": " SAMEN "}], "Two contracts are called"),
    ],
)
def test_a_price_that_is_never_paid_and_two_contracts_of_one_name_are_refused(club, contracts, cause):
    refused = refusal(club.open_season(), "amend_rules", rules={"contracts": contracts})
    assert refused == (422, "invalid_rules")
    assert cause in refused.detail


def test_a_contract_that_is_switched_off_leaves_its_name_free(club):
    season = club.open_season(contracts=[PAIR | {"enabled": False}, PAIR | {"id": "other"}])
    assert refusal(season, "amend_rules", rules={"tariff": {"samen": {"enabled": True}}}) == (422, "invalid_rules")


def test_the_price_of_a_bid_of_13_is_paid_when_it_is_changed_by_id(club):
    season = club.open_season(preset="kleurenwiezen", tariff={"samen": {"made_base": [8, 11, 14, 17, 20, 50]}})
    assert scores(play(season, LOST | {"bid": 13, "tricks": 13})) == [[50, 50, -50, -50]]


def test_misleading_contracts_that_are_stored_stand_in_the_way_of_no_other_change(club):
    season = club.open_season(contracts=[PAIR])
    rules = season.state.rules
    unpaid = replace(rules.tariff.contracts[0], prices=(Price(bid=13, made=50, lost=50, all=30),))
    amend(season, cap=9)
    reason = season.state.corrections[1].event.correction.reason
    stored = replace(rules, tariff=Tariff((unpaid, replace(unpaid, id="twin"))))
    season.given(RulesAmended(CorrectionInfo(2, reason), stored))
    undo(season, amend(season, tariff={"samen": {"lost_step": 2}}, cap=8))
    assert scores(play(season, LOST | {"tricks": 13})) == [[30, 30, -30, -30]]


def test_a_price_change_says_how_many_paper_sheets_stay(club):
    season = club.open_season()
    on_paper(season), on_paper(season), play(season)
    dearer = warned(season, tariff={"miserie": {"made": 7}})
    assert dearer == {"totals_unchanged": "2 sheets were entered as totals from paper, and keep their scores."}
    assert warned(season, cap=8, tariff={"pico": {"enabled": False}}) == {}


CHANGES = [
    {"starts_at": "19:30:00"},
    {"cap": 8},
    {"tariff": {"miserie": {"made": 7}}},
    {"tariff": {"miserie": {"lost": 9}}},
    {"tariff": {"troel": {"made_step": 3}}},
    {"tariff": {"penalties": {"miscount": 4}}},
    {"place_points": [8, 5, 3, 1]},
]


@pytest.mark.parametrize("seed", range(6))
def test_an_undo_leaves_the_rules_as_if_that_change_alone_was_never_made(club, seed):
    lot, season = Random(seed), club.open_season()
    fresh = season.trial()
    made = [(change, amend(season, **change)) for change in lot.sample(CHANGES, len(CHANGES))]
    while made:
        undo(season, made.pop(lot.randrange(len(made)))[1])
        expected = fresh.trial()
        for change, _ in made:
            amend(expected, **change)
        assert season.state.rules == expected.state.rules


def test_an_undo_takes_an_added_contract_away_and_wipes_out_no_later_price(club):
    season, other = club.open_season(contracts=[PAIR]), PAIR | {"id": "troel", "name": "Troel"}
    added = amend(season, contracts=[PAIR, other])
    first = amend(season, tariff={"samen": {"made_base": 12}})
    amend(season, tariff={"samen": {"made_base": 14}})
    assert refusal(season, "undo", correction=first["correction"]) == (409, "changed_since")
    undo(season, added)
    assert [(one.id, one.prices[0].made) for one in season.state.rules.tariff.contracts] == [("samen", 14)]


def test_an_undo_gives_no_rules_that_could_not_be_set(club):
    season = club.open_season(rounds=8)
    fewer = amend(season, rounds=2)
    amend(season, extra_rounds=9)
    assert refusal(season, "undo", correction=fewer["correction"]) == (422, "invalid_rules")
