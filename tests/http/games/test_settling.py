import pytest

from tests.http.games.steps import EXAMPLE, PASSED, A, B, C, D, kratzen, transfer

# A ends on −480 with the last 5 Rappen, B on 250, C on −550 and D on 780.
SETTLEMENT = [transfer(A, B, 250), transfer(A, D, 230), transfer(C, D, 550)]


@pytest.fixture
def finished(club):
    game = kratzen(club, *EXAMPLE)
    game.post("/finish", {})
    return game


def test_scorer_kassier_and_board_each_mark_a_transfer_paid_once(club, finished):
    assert finished.as_role("reader").refused("POST", "/payments", SETTLEMENT[0]) == (403, "wrong_role")
    for done, role in enumerate(["scorer", "kassier", "board"]):
        assert finished.as_role(role).post("/payments", SETTLEMENT[done])["transfers"] == SETTLEMENT[done + 1 :]
        assert finished.refused("POST", "/payments", SETTLEMENT[done]) == (409, "no_such_transfer")
    assert [row["outstanding"] for row in finished.get()["balances"]] == [0, 0, 0, 0]
    assert [(game["id"], game["settled"]) for game in club.get("/kratzen")["kratzen"]] == [("abend", True)]


def test_the_board_reopens_a_game_and_what_was_paid_still_counts(finished):
    finished.post("/payments", transfer(C, D, 550))
    assert finished.as_role("scorer").refused("POST", "/reopen", {"reason": "Zu früh"}) == (403, "wrong_role")
    ledger = finished.post("/reopen", {"reason": "Zu früh"})
    assert (ledger["status"], ledger["pot"], ledger["transfers"]) == ("open", 5, [])
    assert finished.refused("POST", "/payments", SETTLEMENT[0]) == (409, "game_not_finished")
    assert finished.post("/finish", {})["transfers"] == SETTLEMENT[:2]


def test_the_club_adds_up_each_player_over_all_its_games(club, finished):
    kratzen(club, PASSED, players=[D, 5], slug="spaeter")
    finished.post("/payments", transfer(C, D, 550))
    totals = club.get("/totals/kratzen")
    rows = [(row["member"], row["games"], row["deals"], row["balance"], row["outstanding"]) for row in totals["totals"]]
    assert rows == [
        (D, 2, 4, 730, 230),
        (B, 1, 3, 250, 250),
        (5, 1, 1, -50, 0),
        (A, 1, 3, -480, -480),
        (C, 1, 3, -550, 0),
    ]
    assert (totals["games"], totals["pot"], club.get("/totals/boston")["totals"]) == (2, 100, [])
    assert club.get("/kratzen", limit=1)["next"] == "abend"
    assert [game["id"] for game in club.get("/kratzen", after="abend")["kratzen"]] == ["spaeter"]
    assert club.refused("GET", "/kratzen", after="nie") == (422, "unknown_game")
