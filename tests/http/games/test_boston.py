from tests.http.games.steps import A, B, C, D, amounts, balances, bid, boston, lines


def test_the_ledger_runs_on_explains_each_line_and_settles_up(club):
    game = boston(club, bid("demande_acceptee", [A, C], 7), bid("independance", [B], 13, couleur="belle"))
    first, second = lines(game)
    assert first["explanation"] == "Devoir 8, 7 taken: each defender gets 2 + 1 × 2 = 4 fiches."
    assert second["explanation"] == (
        "Devoir 8, 13 taken: each defender pays (16 + 5 × 4) × 2 (belle) × 2 (chelem) = 144 fiches."
    )
    assert amounts(second["balances"]) == balances(game.get()) == {A: -148, B: 436, C: -148, D: -140}
    assert "pot" not in game.get()
    assert game.get()["dealer"] == C
    transfers = game.post("/finish", {})["transfers"]
    assert [(one["from"], one["to"], one["amount"]) for one in transfers] == [(A, B, 148), (C, B, 148), (D, B, 140)]


def test_an_unknown_contract_is_malformed(club):
    assert boston(club).refused("POST", "/deals", bid("misere", [A], 0)) == (400, "invalid_field")
