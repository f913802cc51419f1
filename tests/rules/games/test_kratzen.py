import pytest

from domain.games import play
from domain.games.kratzen.deals import StakesAnnounced
from domain.games.kratzen.table import announce_stakes, join, leave, start
from domain.games.play import finish, record_deal
from tests.http.games.steps import EXAMPLE, PASSED, A, B, C, D, amounts, balances, correction, played
from tests.rules.games.steps import kratzen

EIGHT = range(1, 9)


def test_the_worked_example_comes_out_to_the_rappen(club):
    game = kratzen(club, *EXAMPLE)
    first, second, third = game.lines()
    assert (amounts(first["antes"]), first["pot_after"]) == ({A: 50, B: 50, C: 50, D: 50}, 200)
    assert (second["pot_before"], second["played_for"], second["pot_after"]) == (200, 400, 1200)
    assert (amounts(second["payouts"]), amounts(second["pay_ins"])) == ({B: 400}, {A: 800, C: 400})
    assert (third["played_for"], amounts(third["payouts"])) == (1400, {D: 930, A: 465})
    assert third["explanation"] == (
        "Speler 4 kratzt for CHF14.00. Speler 4 gets CHF9.30. Speler 1 gets CHF4.65. The pot is now CHF0.05."
    )
    ledger = game.ledger()
    assert (balances(ledger), ledger["pot"], ledger["dealer"]) == ({A: -485, B: 250, C: -550, D: 780}, 5, D)
    assert ledger["rules"] == {"ante": 50, "pfloisch_limit": 3000, "rounding": 5, "ante_when": "every_deal"}


@pytest.mark.parametrize(
    ("deal", "payouts", "pay_ins", "pot"),
    [
        (played(A, won=[A]), {A: 400}, {}, 0),
        (played(A, won=[A, B]), {A: 265, B: 130}, {}, 5),
        (played(A, won=[A, B, C]), {A: 200, B: 100, C: 100}, {}, 0),
        (played(A, won=[A, B], lost=[C]), {A: 265, B: 130}, {C: 400}, 405),
        (played(A, won=[A], lost=[B, C, D]), {A: 400}, {B: 400, C: 400, D: 400}, 1200),
        (played(A, won=[B, C, D], lost=[A]), {B: 130, C: 130, D: 130}, {A: 800}, 810),
    ],
)
def test_a_pot_of_400_is_shared_by_those_who_made_it(club, deal, payouts, pay_ins, pot):
    (line,) = kratzen(club, deal, ante=100).lines()
    assert (amounts(line["payouts"]), amounts(line["pay_ins"]), line["pot_after"]) == (payouts, pay_ins, pot)


def test_a_table_can_round_to_the_rappen(club):
    (line,) = kratzen(club, played(A, won=[A, B]), ante=100, rounding=1).lines()
    assert (amounts(line["payouts"]), line["pot_after"]) == ({A: 266, B: 133}, 1)


def test_under_empty_pot_the_players_ante_only_while_the_pot_is_below_a_round(club):
    game = kratzen(club, PASSED, played(A, won=[A, B]), PASSED, ante_when="empty_pot")
    assert [line["played_for"] for line in game.lines()] == [200, 200, 205]
    assert game.ledger()["next_deal"]["ante"] == 0


def test_new_stakes_hold_from_the_next_deal_on(club):
    game = kratzen(club, PASSED)
    assert game.when(announce_stakes, ante=100) == [StakesAnnounced(ante=100, pfloisch_limit=3000)]
    game.when(announce_stakes, pfloisch_limit=5000)
    game.when(record_deal, PASSED)
    stakes = [(line["ante"], line["pfloisch_limit"], line["pot_after"]) for line in game.lines()]
    assert stakes == [(50, 3000, 200), (100, 5000, 600)]
    assert game.refused(announce_stakes, ante=52) == (422, "ante_not_round")
    assert game.refused(announce_stakes) == (422, "no_stakes")


def test_the_ledger_says_whether_a_pfloisch_can_fall_and_what_failing_costs(club):
    game = kratzen(club, pfloisch_limit=400)
    outlook = {"deal": 1, "dealer": A, "ante": 50, "pot": 200, "kratzer_risks": 400, "others_risk": 200}
    assert game.ledger()["next_deal"] == outlook | {"pfloisch_possible": True}
    assert game.after(record_deal, PASSED).ledger()["next_deal"]["pfloisch_possible"] is False
    pfloisch = played(B, won=[B], lost=[A, C, D], pfloisch=True)
    assert game.refused(record_deal, pfloisch) == (409, "pfloisch_limit")
    game.when(announce_stakes, pfloisch_limit=405)
    assert game.after(record_deal, pfloisch).ledger()["pot"] == 1200


def test_the_deal_goes_round_and_goes_on_from_a_named_dealer(club):
    game = kratzen(club, PASSED, PASSED | {"dealer": D}, played(A, won=[A], blind=True), PASSED)
    assert [line["dealer"] for line in game.lines()] == [A, D, A, B]


def test_players_join_and_leave_and_who_leaves_has_no_claim_on_the_pot(club):
    game = kratzen(club, PASSED)
    assert game.after(join, member=5, seat=2).ledger()["dealer"] == 5
    game.when(record_deal, PASSED)
    ledger = game.after(leave, 5).ledger()
    assert (ledger["players"], ledger["dealer"], ledger["pot"]) == ([A, B, C, D], B, 450)
    assert game.refused(record_deal, played(5, won=[5])) == (422, "not_at_table")
    ledger = game.after(finish).ledger()
    assert amounts(ledger["last_pot"]) == {A: 115, B: 115, C: 110, D: 110}
    assert (balances(ledger), ledger["pot"]) == ({A: 15, B: 15, C: 10, D: 10, 5: -50}, 0)


def test_a_table_holds_two_to_eight(club):
    full, pair = kratzen(club, players=EIGHT), kratzen(club, players=[A, B])
    assert full.refused(join, member=9) == (409, "table_full")
    assert pair.refused(leave, 1) == (409, "last_two_players")
    assert pair.refused(leave, 3) == (404, "not_found")
    assert pair.refused(join, member=B) == (409, "already_at_table")
    assert pair.refused(join, member=C, seat=4) == (422, "out_of_range")


@pytest.mark.parametrize(
    ("form", "refusal"),
    [
        ({"players": [A]}, (422, "wrong_table_size")),
        ({"players": [*EIGHT, 9]}, (422, "wrong_table_size")),
        ({"players": [A, A]}, (422, "player_twice")),
        ({"players": [A, 99]}, (422, "unknown_member")),
        ({"rules": {"ante": 0}}, (422, "out_of_range")),
        ({"rules": {"rounding": 0}}, (422, "out_of_range")),
        ({"rules": {"rounding": 20}}, (422, "ante_not_round")),
    ],
)
def test_a_game_that_cannot_be_played_is_not_started(club, form, refusal):
    assert club.refused(start, {"id": "abend", "players": [A, B]} | form) == refusal


@pytest.mark.parametrize(
    ("deal", "refusal"),
    [
        (played(A, lost=[A, B]), (422, "impossible_outcome")),
        (played(A, lost=[A]), (422, "impossible_outcome")),
        (played(A, won=[A, B, C, D]), (422, "impossible_outcome")),
        (played(A, won=[B, C, D, 5, 6], lost=[A]), (422, "impossible_outcome")),
        (played(A, won=[B]), (422, "kratzer_left_out")),
        (played(A, won=[A, B], lost=[B]), (422, "player_twice")),
        (played(A, won=[A, 7]), (422, "not_at_table")),
        (PASSED | {"dealer": 7}, (422, "not_at_table")),
        (played(B, won=[B], blind=True), (422, "kratzer_not_dealer")),
        (played(B, won=[B], lost=[A, C, D, 5, 6], pfloisch=True), (422, "kratzer_not_dealer")),
        (played(A, won=[A], lost=[B, C, D, 5], pfloisch=True), (422, "pfloisch_left_out")),
        (played(A, won=[A], lost=[B, C, D, 5, 6], pfloisch=True, blind=True), (422, "blind_pfloisch")),
        (PASSED | {"deal": 2}, (409, "deal_out_of_turn")),
    ],
)
def test_a_deal_that_cannot_have_been_played_is_refused(club, deal, refusal):
    assert kratzen(club, players=range(1, 7)).refused(record_deal, deal) == refusal


def test_neither_a_deal_nor_a_correction_takes_the_pot_past_the_ceiling(club):
    eightfold = played(A, won=[B], lost=[A, *range(3, 9)])
    game = kratzen(club, *[eightfold] * 10, players=EIGHT)
    assert game.ledger()["pot"] == sum(400 * 8**deals for deals in range(1, 11)) < 10**12
    assert game.refused(record_deal, eightfold) == (409, "past_ceiling")
    earlier = correction("insert_line", before=1, entry=eightfold)
    assert game.refused(play.correct, earlier) == (409, "past_ceiling")
    assert game.after(finish).ledger()["status"] == "finished"
