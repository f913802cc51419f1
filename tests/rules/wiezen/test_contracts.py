"""A club's own contracts. The expected values are worked out from the tables in docs/guide/wiezen.md."""

from datetime import date
from fractions import Fraction

import msgspec
import pytest

from domain.core.refusals import Impossible
from domain.corrections import correcting
from domain.imports.stored import ResultImported
from domain.season.opening import open_season
from domain.season.rules import DEFAULT_RULES, RulesForm, amended
from domain.season.sheets.lines import record_deal, record_penalty
from tests.rules.corrections.steps import correct, refusal, undo
from tests.support.rules.season import Season

PAIR = {"id": "samen", "name": "Samen", "kind": "tricks", "side": 2, "prices": [{"bid": 8, "made": 10}]}
FLAT = {"id": "piccolo", "name": "Piccolo", "kind": "flat", "prices": [{"made": 8}]}
CATCHES = {"id": "mie", "name": "Mie", "kind": "catches", "count": 2, "price": 15, "paid_to": "others"}
PASS = {"id": "pas", "name": "Pas", "kind": "pass"}
FREE = {"id": "vrij", "name": "Vrij", "kind": "free"}
SAMEN = {"contract": "samen", "players": [1, 2], "tricks": 8}

TRICK_TABLES = [
    # preset, id, side, value by bid, step over and under, all 13
    ("kleurenwiezen", "samen", 2, {8: 8, 9: 11, 10: 14, 11: 17, 12: 20, 13: 30}, 3, 30),
    ("kleurenwiezen", "alleen", 1, {5: 3, 6: 4, 7: 5, 8: 7}, 1, None),
    ("kleurenwiezen", "troel", 2, {8: 16, 9: 16}, 0, 30),
    ("rikken", "rik", 2, {8: 10}, 5, 70),
    ("rikken", "troela", 2, {8: 10}, 5, 70),
    ("rikken", "alleen", 1, {8: 10, 9: 20, 10: 30, 11: 40, 12: 55, 13: 70}, 5, None),
]
FLAT_TABLES = [
    # preset, id, most declarers, value by bid
    ("kleurenwiezen", "abondance", 1, {9: 10, 10: 15, 11: 20, 12: 30}),
    ("kleurenwiezen", "kleine_miserie", 3, {None: 6}),
    ("kleurenwiezen", "piccolo", 3, {None: 8}),
    ("kleurenwiezen", "miserie", 3, {None: 12}),
    ("kleurenwiezen", "open_miserie", 3, {None: 24}),
    ("kleurenwiezen", "solo_slim", 1, {None: 60}),
    ("rikken", "piek", 1, {None: 15}),
    ("rikken", "misere", 1, {None: 30}),
    ("rikken", "open_piek", 1, {None: 40}),
    ("rikken", "open_misere", 1, {None: 50}),
    ("rikken", "open_misere_praatje", 1, {None: 65}),
]


def table(club, **rules):
    return club.open_season(**{"deals_per_boompje": 100} | rules).seat([1, 2, 3, 4])[0]


def scored(boompje, entry):
    return boompje.after(record_penalty if "kind" in entry else record_deal, entry).view()["lines"][-1]["scores"]


def settled(side, value):
    return [value, value, -value, -value] if side == 2 else [3 * value, -value, -value, -value]


@pytest.mark.parametrize(("preset", "id", "side", "values", "step", "slam"), TRICK_TABLES)
def test_every_bid_of_a_preset_for_every_number_of_tricks(club, preset, id, side, values, step, slam):
    boompje = table(club, preset=preset)
    for bid, base in values.items():
        for tricks in range(14):
            value = base + step * (tricks - bid) if tricks >= bid else -(base + step * (bid - tricks))
            deal = {"contract": id, "players": [1, 2][:side], "bid": bid, "tricks": tricks}
            assert scored(boompje, deal) == settled(side, slam if tricks == 13 and slam else value)


@pytest.mark.parametrize(("preset", "id", "most", "values"), FLAT_TABLES)
def test_every_fixed_price_of_a_preset(club, preset, id, most, values):
    boompje = table(club, preset=preset)
    for bid, value in values.items():
        assert scored(boompje, {"contract": id, "won": [1], "bid": bid}) == settled(1, value)
        assert scored(boompje, {"contract": id, "lost": [1], "bid": bid}) == settled(1, -value)
    assert boompje.decide(record_deal, contract=id, lost=[1, 2, 3][:most])
    assert boompje.refused(record_deal, contract=id, lost=[1, 2, 3, 4][: most + 1]) == (422, "wrong_declarers")


def test_schoppenmie_is_paid_to_the_others_and_costs_no_cash(club):
    boompje = table(club, preset="rikken")
    one_each = [{"member": 1, "count": 1}, {"member": 2, "count": 1}]
    assert scored(boompje, {"contract": "schoppenmie", "caught": one_each}) == [-10, -10, 10, 10]
    assert scored(boompje, {"contract": "schoppenmie", "caught": [{"member": 1, "count": 2}]}) == [-30, 10, 10, 10]
    assert boompje.season.dames()["charged"] == 0
    assert boompje.refused(record_deal, contract="schoppenmie", caught=one_each[:1]) == (422, "wrong_count")
    assert boompje.refused(record_penalty, kind="dame_withheld", players=[1]) == (422, "contract_not_played")


def test_catches_can_go_to_those_who_stayed_clean(club):
    boompje = table(club, contracts=[CATCHES | {"paid_to": "clean", "price": 6}])
    caught = [{"member": 1, "count": 1}, {"member": 2, "count": 1}]
    assert scored(boompje, {"contract": "mie", "caught": caught}) == [-6, -6, 6, 6]


def test_the_bid_is_the_lowest_unless_given_and_must_be_on_the_list(club):
    boompje = table(club, preset="kleurenwiezen")
    assert scored(boompje, SAMEN | {"tricks": 9}) == settled(2, 11)
    assert boompje.refused(record_deal, SAMEN | {"bid": 7}) == (422, "out_of_range")
    assert boompje.refused(record_deal, SAMEN | {"contract": "vragen"}) == (422, "contract_not_played")
    assert "It has: samen, alleen" in boompje.refused(record_deal, SAMEN | {"contract": "poker"}).detail


def test_a_bidder_can_pay_for_both_partners(club):
    boompje = table(club, contracts=[PAIR | {"loser": "bidder"}])
    assert scored(boompje, SAMEN | {"tricks": 7}) == [-20, 0, 10, 10]
    assert scored(boompje, SAMEN | {"players": [2, 1], "tricks": 7}) == [0, -20, 10, 10]
    assert scored(boompje, SAMEN) == [10, 10, -10, -10]


def test_a_pass_is_no_deal_and_doubles_the_next_one_once_but_no_penalty(club):
    boompje = table(club, preset="kleurenwiezen")
    assert [scored(boompje, {"contract": "pas"}) for _ in range(2)] == [[0, 0, 0, 0]] * 2
    assert scored(boompje, {"kind": "trump_announced_early", "players": [1]}) == [-15, 5, 5, 5]
    sheet = boompje.view()
    assert (sheet["deals"], sheet["next_dealer"], sheet["next_counts_double"]) == (0, 1, True)
    assert [scored(boompje, SAMEN) for _ in range(2)] == [settled(2, 16), settled(2, 8)]
    correct(boompje.season, "void_line", boompje=1, line=1)
    assert boompje.view()["lines"][2]["scores"] == settled(2, 16)
    correct(boompje.season, "void_line", boompje=1, line=2)
    assert boompje.view()["lines"][1]["scores"] == settled(2, 8)


def test_a_plain_pass_doubles_nothing_and_cannot_finish_a_boompje(club):
    boompje = table(club, contracts=[PAIR, PASS], deals_per_boompje=1)
    assert boompje.after(record_deal, contract="pas").view()["status"] == "open"
    assert (scored(boompje, SAMEN), boompje.view()["status"]) == (settled(2, 10), "finished")


def test_a_free_line_takes_any_scores_that_sum_to_zero(club):
    boompje = table(club, contracts=[FREE])
    assert scored(boompje, {"contract": "vrij", "scores": [6, -2, -2, -2]}) == [6, -2, -2, -2]
    assert boompje.refused(record_deal, contract="vrij", scores=[6, -2, -2, -1]) == (422, "scores_not_zero")


def test_a_contract_has_its_own_revoke_and_limit_on_losses(club):
    boompje = table(club, contracts=[PAIR, FLAT | {"revoke": 12, "losses": 1}])
    revoke = {"kind": "revoke", "players": [1]}
    assert scored(boompje, revoke | {"during": "piccolo"}) == settled(1, -12)
    assert scored(boompje, revoke | {"during": "samen"}) == settled(1, -5)
    assert boompje.after(record_deal, contract="piccolo", lost=[2]).view()["barred"] == {"piccolo": [2]}
    assert boompje.refused(record_deal, contract="piccolo", won=[2]) == (409, "pico_limit")


@pytest.mark.parametrize(
    ("contracts", "cause"),
    [
        ([PAIR, FLAT | {"id": "samen"}], "Two contracts have the id “samen”"),
        ([PAIR | {"prices": [{"bid": 8, "made": 1}, {"bid": 8, "made": 2}]}], "The bid 8 is listed twice"),
        ([CATCHES | {"price": 10}], "10 points cannot be shared by 3"),
        ([CATCHES | {"paid_to": "clean", "count": 3, "price": 1}], "3 points cannot be shared by 2"),
        ([FREE | {"id": f"vrij{number}"} for number in range(41)], "1 to 40 contracts, not 41"),
        ([], "not 0"),
        ([PAIR | {"prices": [{"made": 1}]}], "how many tricks are bid"),
        ([PAIR | {"prices": []}], "at least one price"),
        ([PAIR | {"side": 3}], "from 1 to 2"),
        ([FLAT | {"most": 4}], "from 1 to 3"),
        ([FLAT | {"prices": [{"made": -1}]}], "from 0 to 1000"),
        ([FREE | {"id": "revoke"}], "not the name of a penalty"),
        ([FREE | {"id": "dames"}], "the four dames"),
        ([FREE | {"name": " "}], "cannot be empty"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(club, contracts, cause):
    refused = Season(club).refused(open_season, id="s", start_year=2026, rules={"contracts": contracts})
    assert (refused[0], refused.field[:9]) == (422, "contracts")
    assert cause in refused.detail


def test_a_contract_in_use_can_be_repriced_or_switched_off_but_not_removed_or_changed_in_kind(club):
    boompje = table(club, contracts=[PAIR, FLAT]).after(record_deal, SAMEN)
    season = boompje.season
    lower_bid = PAIR | {"prices": [{"bid": 7, "made": 1}, *PAIR["prices"]]}
    for contracts in ([FLAT], [FLAT | {"id": "samen"}], [PAIR | {"side": 1}], [lower_bid]):
        assert refusal(season, "amend_rules", rules={"contracts": contracts}) == (409, "contract_in_use")
    correct(season, "amend_rules", rules={"contracts": [PAIR | {"enabled": False, "prices": [{"bid": 8, "made": 4}]}]})
    sheet = boompje.view()
    assert (sheet["lines"][0]["scores"], sheet["warnings"][0]["code"]) == (settled(2, 4), "contract_not_played")


def test_no_undo_can_leave_a_line_without_its_contract(club):
    boompje = table(club, contracts=[PAIR])
    season = boompje.season
    added = correct(season, "amend_rules", rules={"contracts": [PAIR, FLAT]})
    boompje.when(record_deal, contract="piccolo", won=[1])
    replaced = correct(season, "replace_line", boompje=1, line=1, entry=SAMEN)
    assert refusal(season, "undo", correction=added["correction"]) == (409, "contract_in_use")
    undo(season, replaced)
    assert boompje.view()["lines"][0]["scores"] == settled(1, 8)


@pytest.mark.parametrize("preset", ["club", "iwwa", "kleurenwiezen", "rikken"])
def test_the_rules_as_they_are_read_can_be_sent_back_unchanged(club, preset):
    season = club.open_season(preset=preset)
    assert refusal(season, "amend_rules", rules=season.view()["rules"]) == (409, "no_change")


def test_the_tariff_goes_on_changing_built_in_contracts(club):
    season = club.open_season(tariff={"vragen": {"made_base": 3}, "penalties": {"fault_high_contract": 12}})
    listed = {one["id"]: one for one in season.view()["rules"]["contracts"]}
    assert listed["vragen"]["prices"] == [{"bid": 8, "made": 3, "lost": 2, "all": 16}]
    assert (listed["pico"]["revoke"], listed["solo_slim"]["revoke"]) == (12, 20)


def test_the_tariff_changes_any_contract_by_its_kind(club):
    bids = [10, 20, 30, 40, 55, 80]
    tariff = {"misere": {"lost": 35}, "open_piek": {"enabled": False}, "alleen": {"made_base": bids}}
    rules = club.open_season(preset="rikken", tariff=tariff | {"schoppenmie": {"price": 30}}).view()["rules"]
    listed = {one["id"]: one for one in rules["contracts"]}
    assert (len(listed), listed["open_piek"]["enabled"], listed["schoppenmie"]["price"]) == (9, False, 30)
    assert [one["made"] for one in listed["alleen"]["prices"]] == bids
    assert rules["tariff"]["misere"] == {"made": 30, "lost": 35, "enabled": True}
    assert rules["tariff"]["alleen"]["target"] == [8, 9, 10, 11, 12, 13]


def test_the_tariff_switches_on_a_built_in_contract_that_the_list_lacks(club):
    rules = club.open_season(preset="rikken", tariff={"pico": {"enabled": True}, "dame_points": 6}).view()["rules"]
    assert [(one["id"], one["enabled"]) for one in rules["contracts"][9:]] == [("pico", True), ("dames", True)]


@pytest.mark.parametrize(
    ("tariff", "field"),
    [
        ({"miserre": {"lost": 35}}, "tariff.miserre"),
        ({"misere": 35}, "tariff.misere"),
        ({"misere": {"target": 8}}, "tariff.misere.target"),
        ({"misere": {"lost": True}}, "tariff.misere.lost"),
        ({"misere": {"lost": -1}}, "tariff.misere.lost"),
        ({"alleen": {"made_base": 10}}, "tariff.alleen.made_base"),
        ({"alleen": {"made_base": [10, 20]}}, "tariff.alleen.made_base"),
        ({"alleen": {"target": [8, 8, 10, 11, 12, 13]}}, "tariff.alleen"),
        ({"schoppenmie": {"price": 10}}, "tariff.schoppenmie"),
        ({"dame_points": 4}, "tariff.dame_points"),
        ({"penalties": {"revoke": 4}}, "tariff.penalties.revoke"),
    ],
)
def test_a_tariff_that_does_not_fit_the_list_is_refused_at_its_field(tariff, field):
    with pytest.raises(Impossible) as refused:
        amended(DEFAULT_RULES, msgspec.convert({"preset": "rikken", "tariff": tariff}, RulesForm))
    assert refused.value.field == field


def test_a_changed_list_is_not_undone_by_the_tariff_that_is_sent_back_with_it(club):
    season = club.open_season(preset="rikken")
    rules = season.view()["rules"]
    rules["contracts"][0]["over"] = 10
    del rules["contracts"][1]
    rules["tariff"]["piek"]["made"] = 20
    correct(season, "amend_rules", rules=rules)
    tariff = season.view()["rules"]["tariff"]
    assert (tariff["rik"]["made_step"], "troela" in tariff, tariff["piek"]["made"]) == (10, False, 20)


def test_new_place_points_warn_of_results_on_the_old_scale(club):
    season = club.open_season().given(ResultImported(1, date(2026, 9, 28), 1, 1, Fraction(10), 0))
    amend = {"action": "amend_rules", "reason": "Meeting"}
    assert season.warned(correcting.correct, amend, rules={"dame_cents": 25}) == {}
    assert list(season.warned(correcting.correct, amend, rules={"place_points": [4, 3, 2, 1]})) == [
        "results_on_old_scale"
    ]
