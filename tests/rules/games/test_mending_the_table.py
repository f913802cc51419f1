"""A join, a leave or new stakes that were entered at the wrong moment, and a Pfloisch that a correction moved."""

import pytest

from domain.games import play
from domain.games.kratzen.mending import mend_table
from domain.games.kratzen.table import announce_stakes, join, leave
from projections.games.notes import notes
from tests.http.games.steps import PASSED, A, B, C, D, balances, bid, correction, played
from tests.rules.games.steps import boston, correct, kratzen

E = 5
LATE = {"reason": "Zu spät notiert"}


def test_a_late_join_is_mended_over_all_its_deals_and_keeps_the_seat(club):
    game = kratzen(club, PASSED, PASSED, PASSED)
    game.when(join, member=E, seat=2)
    assert game.warned(mend_table, LATE, first_line=2, present=E) == {}
    assert [line["players"] for line in game.lines()] == [[A, B, C, D], [A, E, B, C, D], [A, E, B, C, D]]
    assert (balances(game.ledger())[E], game.ledger()["pot"]) == (-100, 700)
    correct(game, "undo", correction=1)
    assert game.ledger()["pot"] == 650


def test_a_late_leave_gives_the_antes_back_and_takes_them_out_of_a_pfloisch(club):
    game = kratzen(club, played(A, won=[A, B], lost=[C, D], pfloisch=True), PASSED | {"dealer": D})
    game.when(leave, D)
    game.when(mend_table, LATE, first_line=1, absent=D)
    # A pot of 150 pays 100 and 50, C pays 150, and three ante again.
    assert (balances(game.ledger()), game.ledger()["pot"]) == ({A: 0, B: -50, C: -250}, 300)


def test_a_late_ante_is_mended_only_in_the_deals_named(club):
    game = kratzen(club, PASSED, PASSED, PASSED)
    assert game.warned(mend_table, LATE, first_line=2, last_line=2, ante=100) == {}
    assert [line["ante"] for line in game.lines()] == [50, 100, 50]
    assert "next_deal_unchanged" in game.warned(mend_table, LATE, first_line=2, ante=100)


def test_a_pfloisch_asks_for_the_result_of_someone_who_was_added_to_it(club):
    game = kratzen(club, played(A, won=[A, B], lost=[C, D], pfloisch=True))
    game.when(mend_table, LATE, first_line=1, present=E)
    assert [one["code"] for one in game.ledger()["warnings"]] == ["pfloisch_left_out"]
    assert correct(game, "replace_line", line=1, entry=played(A, [A, B], [C, D, E], pfloisch=True))["warnings"] == []


@pytest.mark.parametrize(
    ("mend", "refusal"),
    [
        ({"absent": B}, (409, "played_in_deal")),
        ({"present": A}, (409, "no_change")),
        ({}, (409, "no_change")),
        ({"present": 99}, (422, "unknown_member")),
        ({"present": E, "absent": E}, (422, "player_twice")),
        ({"ante": 7}, (422, "ante_not_round")),
        ({"first_line": 2, "last_line": 1, "ante": 100}, (422, "deals_reversed")),
        ({"first_line": 9, "ante": 100}, (422, "unknown_line")),
    ],
)
def test_a_mend_that_cannot_be_is_refused(club, mend, refusal):
    game = kratzen(club, PASSED, played(A, won=[A, B]))
    assert game.refused(mend_table, LATE | {"first_line": 1} | mend) == refusal


def test_only_the_board_mends_the_table_of_a_finished_game(club):
    game = kratzen(club, PASSED).after(play.finish)
    assert game.by("scorer").refused(mend_table, LATE, first_line=1, ante=100) == (403, "wrong_role")


def test_a_pfloisch_that_the_ledger_holds_can_be_mended(club):
    pfloisch = played(B, won=[B], lost=[A, C, D], pfloisch=True)
    mended = pfloisch | {"won": [B, A], "lost": [C, D]}
    past_the_limit = kratzen(club, played(A, won=[A]), pfloisch, pfloisch_limit=400)
    correct(past_the_limit, "replace_line", line=1, entry=PASSED)
    warnings = correct(past_the_limit, "replace_line", line=2, entry=mended)["warnings"]
    assert [one["code"] for one in warnings] == ["pfloisch_limit"]

    out_of_turn = kratzen(club, PASSED, pfloisch)
    correct(out_of_turn, "void_line", line=1)
    correct(out_of_turn, "replace_line", line=2, entry=mended)
    assert [(line["dealer"], line["entry"]["won"]) for line in out_of_turn.lines()] == [(B, [B, A])]
    other_kratzer = correction("replace_line", line=2, entry=played(C, won=[C], blind=True))
    assert out_of_turn.refused(play.correct, other_kratzer) == (422, "kratzer_not_dealer")


def test_the_ledger_lists_all_that_it_needs_to_add_up(club):
    game = kratzen(club, PASSED, PASSED)
    game.when(join, member=E)
    game.when(announce_stakes, ante=100)
    game.when(play.record_deal, PASSED)
    game.when(leave, B)
    correct(game, "void_line", line=2)
    game.when(play.finish)
    listed = notes(game.state, club.localizer)
    assert [(note.after_deal, note.kind) for note in listed] == [
        (0, "stakes"),
        (1, "void"),
        (1, "joined"),
        (1, "stakes"),
        (2, "left"),
        (2, "last_pot"),
    ]
    assert {one.member: one.amount for one in listed[-1].amounts} == {A: 175, C: 175, D: 175, E: 175}
    assert balances(game.ledger()) == {A: 25, C: 25, D: 25, E: 75, B: -150}


def test_a_boston_ledger_lists_its_voids(club):
    game = boston(club, bid("independance", [A], 8), bid("independance", [B], 8))
    correct(game, "void_line", line=2)
    assert [(note.after_deal, note.kind) for note in notes(game.state, club.localizer)] == [(1, "void")]
