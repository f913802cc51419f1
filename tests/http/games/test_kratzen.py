import pytest

from tests.http.games.steps import EXAMPLE, PASSED, A, B, C, D, amounts, balances, kratzen, lines, played


def test_the_worked_example_comes_out_to_the_rappen(club):
    game = kratzen(club, *EXAMPLE)
    first, second, third = lines(game)
    assert (amounts(first["antes"]), first["pot_after"]) == ({A: 50, B: 50, C: 50, D: 50}, 200)
    assert (second["pot_before"], second["played_for"], second["pot_after"]) == (200, 400, 1200)
    assert (amounts(second["payouts"]), amounts(second["pay_ins"])) == ({B: 400}, {A: 800, C: 400})
    assert (third["played_for"], amounts(third["payouts"])) == (1400, {D: 930, A: 465})
    assert third["explanation"] == (
        "Speler 4 kratzt for CHF14.00. Speler 4 gets CHF9.30. Speler 1 gets CHF4.65. The pot is now CHF0.05."
    )
    ledger = game.get()
    assert (balances(ledger), ledger["pot"], ledger["dealer"]) == ({A: -485, B: 250, C: -550, D: 780}, 5, D)
    assert ledger["rules"] == {"ante": 50, "pfloisch_limit": 3000, "rounding": 5, "ante_when": "every_deal"}


def test_players_join_and_leave_and_who_leaves_has_no_claim_on_the_pot(club):
    game = kratzen(club, PASSED)
    assert game.post("/players", {"member": 5, "seat": 2})["dealer"] == 5
    game.post("/deals", PASSED)
    ledger = game.expect(200, "DELETE", "/players/5")
    assert (ledger["players"], ledger["dealer"], ledger["pot"]) == ([A, B, C, D], B, 450)
    assert game.refused("POST", "/deals", played(5, won=[5])) == (422, "not_at_table")
    ledger = game.post("/finish", {})
    assert amounts(ledger["last_pot"]) == {A: 115, B: 115, C: 110, D: 110}
    assert (balances(ledger), ledger["pot"]) == ({A: 15, B: 15, C: 10, D: 10, 5: -50}, 0)


@pytest.mark.parametrize("deal", [PASSED | {"kratzer": A}, {"outcome": "played"}, {"kratzer": A}])
def test_a_missing_or_misplaced_field_is_malformed(club, deal):
    assert kratzen(club).refused("POST", "/deals", deal)[0] == 400


def test_a_game_needs_an_id_that_fits_in_an_address(club):
    assert club.refused("POST", "/kratzen", {"id": "Freitag!", "players": [A, B]}) == (422, "invalid_id")
