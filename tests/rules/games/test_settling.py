import pytest

from domain.games.kratzen.table import announce_stakes, join
from domain.games.play import finish, record_deal
from domain.games.settling import mark_paid, withdraw_payment
from tests.http.games.steps import EXAMPLE, PASSED, A, B, C, D, balances, played, transfer
from tests.rules.games.steps import correct, kratzen

# A ends on −480 with the last 5 Rappen, B on 250, C on −550 and D on 780.
SETTLEMENT = [transfer(A, B, 250), transfer(A, D, 230), transfer(C, D, 550)]


@pytest.fixture
def finished(club):
    game = kratzen(club, *EXAMPLE)
    game.when(finish)
    return game


def test_finishing_splits_the_pot_and_says_who_pays_whom(finished):
    ledger = finished.ledger()
    assert (ledger["status"], ledger["pot"], ledger["transfers"]) == ("finished", 0, SETTLEMENT)
    assert balances(ledger) == {A: -480, B: 250, C: -550, D: 780}
    for attempt in [(record_deal, PASSED), (finish,), (announce_stakes, {"ante": 5}), (join, {"member": 5})]:
        assert finished.refused(*attempt) == (409, "game_finished")


def test_a_payment_marked_by_mistake_is_taken_back(finished):
    assert finished.after(mark_paid, SETTLEMENT[1]).ledger()["paid"] == [SETTLEMENT[1] | {"payment": 1}]
    ledger = finished.after(withdraw_payment, 1).ledger()
    assert (ledger["paid"], ledger["transfers"]) == ([], SETTLEMENT)
    assert finished.refused(withdraw_payment, 2) == (404, "not_found")


def test_a_correction_after_paying_shows_what_is_then_still_to_settle(finished):
    for one in SETTLEMENT:
        finished.when(mark_paid, one)
    changes = correct(finished, "replace_line", line=3, entry=played(D, won=[D, B]))["changes"]
    assert changes["transfers"] == {"before": [], "after": [transfer(A, B, 465)]}
