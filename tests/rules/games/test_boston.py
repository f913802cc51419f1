import pytest

from domain.games.boston.game import start
from domain.games.play import finish, record_deal
from tests.http.games.steps import A, B, C, D, amounts, balances, bid
from tests.rules.games.steps import boston, correct

PRINTED = [
    ("demande_acceptee", "petite", {7: -4, 6: -6, 3: -12, 1: -16, 0: -56}),
    ("independance", "petite", {7: -20, 6: -24, 0: -136}),
    ("independance", "belle", {12: 64, 13: 144}),
    ("demande_seule", "petite", {5: 2, 6: 4, 10: 12, 13: 36, 4: -4, 3: -6, 2: -8, 0: -24}),
]
INFERRED = [
    ("demande_acceptee", "petite", {8: 2, 9: 4, 13: 24}),
    ("demande_acceptee", "belle", {7: -8, 0: -112}),
    ("independance", "petite", {8: 16, 12: 32, 13: 72}),
]


@pytest.mark.parametrize(("contract", "couleur", "figures"), PRINTED + INFERRED)
@pytest.mark.parametrize(("tour", "times"), [("simple", 1), ("double", 2)])
def test_every_figure_of_the_rules_is_paid(club, contract, couleur, figures, tour, times):
    players, shares = ([B, D], [-1, 1, -1, 1]) if contract == "demande_acceptee" else ([B], [-1, 3, -1, -1])
    game = boston(club, *(bid(contract, players, tricks, couleur=couleur, tour=tour) for tricks in figures))
    expected = [[fiches * times * share for share in shares] for fiches in figures.values()]
    assert [line["scores"] for line in game.lines()] == expected


def test_the_ledger_runs_on_explains_each_line_and_settles_up(club):
    game = boston(club, bid("demande_acceptee", [A, C], 7), bid("independance", [B], 13, couleur="belle"))
    first, second = game.lines()
    assert first["explanation"] == "Devoir 8, 7 taken: each defender gets 2 + 1 × 2 = 4 fiches."
    assert second["explanation"] == (
        "Devoir 8, 13 taken: each defender pays (16 + 5 × 4) × 2 (belle) × 2 (chelem) = 144 fiches."
    )
    assert amounts(second["balances"]) == balances(game.ledger()) == {A: -148, B: 436, C: -148, D: -140}
    assert "pot" not in game.ledger()
    assert game.ledger()["dealer"] == C
    transfers = game.after(finish).ledger()["transfers"]
    assert [(one["from"], one["to"], one["amount"]) for one in transfers] == [(A, B, 148), (C, B, 148), (D, B, 140)]


def test_a_correction_changes_only_its_own_line(club):
    game = boston(club, bid("demande_seule", [A], 5), bid("demande_seule", [B], 5))
    changes = correct(game, "replace_line", line=1, entry=bid("demande_seule", [A], 4))["changes"]
    assert [(one["line"], one["after"]["scores"]) for one in changes["lines"]] == [(1, [-12, 4, 4, 4])]
    correct(game, "insert_line", before=1, entry=bid("independance", [D], 8))
    assert balances(game.ledger()) == {A: -30, B: -6, C: -14, D: 50}


def test_a_table_can_bring_its_own_tariff(club):
    deal = bid("independance", [A], 9, couleur="belle")
    game = boston(club, deal, independance={"base": 10}, belle=3)
    assert game.lines()[0]["fiches"] == (10 + 4) * 3
    assert game.ledger()["rules"]["independance"] == {"devoir": 8, "base": 10, "step": 4, "steps_without_trick": 13}


@pytest.mark.parametrize(
    ("deal", "refusal"),
    [
        (bid("demande_acceptee", [A], 8), (422, "wrong_length")),
        (bid("independance", [A, B], 8), (422, "wrong_length")),
        (bid("demande_acceptee", [A, A], 8), (422, "player_twice")),
        (bid("demande_seule", [5], 8), (422, "not_at_table")),
        (bid("demande_seule", [A], 14), (422, "out_of_range")),
        (bid("demande_seule", [A], -1), (422, "out_of_range")),
    ],
)
def test_a_deal_that_cannot_have_been_played_is_refused(club, deal, refusal):
    assert boston(club).refused(record_deal, deal) == refusal


def test_a_game_needs_four_players_and_a_tariff_that_can_be_played(club):
    form = {"id": "samedi", "players": [A, B, C, D]}
    assert club.refused(start, form | {"players": [A, B, C]}) == (422, "wrong_length")
    for rules in ({"belle": 0}, {"independance": {"devoir": 14}}, {"demande_seule": {"step": -1}}):
        assert club.refused(start, form | {"rules": rules}) == (422, "out_of_range")
