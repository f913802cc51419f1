from domain.core.corrections import undone_by
from domain.games import play
from domain.games.kratzen.table import announce_stakes, join
from tests.http.games.steps import EXAMPLE, PASSED, A, B, C, D, amounts, correction, played
from tests.rules.games.steps import correct, kratzen

UNOPPOSED = played(A, won=[A])


def test_a_later_pfloisch_that_is_now_past_the_limit_gets_a_warning(club):
    game = kratzen(club, UNOPPOSED, played(B, won=[B], lost=[A, C, D], pfloisch=True), pfloisch_limit=400)
    warnings = correct(game, "replace_line", line=1, entry=PASSED)["warnings"]
    assert [(warning["code"], warning["line"]) for warning in warnings] == [("pfloisch_limit", 2)]
    assert (game.ledger()["warnings"], game.lines()[1]["warnings"], game.ledger()["pot"]) == (warnings, warnings, 1200)
    assert correct(game, "undo", correction=1)["warnings"] == []


def test_line_numbers_stay_while_deals_and_dealers_shift(club):
    game = kratzen(club, PASSED, PASSED, PASSED, played(D, won=[D], blind=True))
    correct(game, "void_line", line=1)
    correct(game, "void_line", line=2)
    correct(game, "insert_line", before=2, entry=UNOPPOSED)
    assert [(line["line"], line["deal"], line["dealer"]) for line in game.lines()] == [(5, 1, A), (3, 2, B), (4, 3, D)]


def test_a_mended_deal_keeps_its_table_and_stakes_unless_the_correction_names_others(club):
    game = kratzen(club, PASSED)
    game.when(announce_stakes, ante=100)
    game.when(join, member=5)
    correct(game, "replace_line", line=1, entry=UNOPPOSED)
    correct(game, "insert_line", before=1, entry=PASSED)
    correct(game, "insert_line", entry=PASSED)
    assert [sum(amounts(line["antes"]).values()) for line in game.lines()] == [200, 200, 500]
    correct(game, "replace_line", line=2, entry=PASSED, table={"players": [A, B, 5], "ante": 20})
    assert amounts(game.lines()[0]["antes"]) == {A: 20, B: 20, 5: 20}
    stranger = correction("replace_line", line=2, entry=PASSED, table={"players": [A, 99]})
    assert game.refused(play.correct, stranger) == (422, "unknown_member")


def test_every_correction_can_be_undone_and_so_can_an_undo(club):
    game = kratzen(club, *EXAMPLE)
    original = game.lines()
    correct(game, "replace_line", line=1, entry=UNOPPOSED)
    correct(game, "void_line", line=1)
    correct(game, "insert_line", before=3, entry=PASSED)
    assert game.refused(play.correct, correction("undo", correction=1)) == (409, "changed_since")
    for number in (3, 2, 1):
        correct(game, "undo", correction=number)
    assert game.lines() == original
    assert game.refused(play.correct, correction("undo", correction=1)) == (409, "already_undone")
    correct(game, "undo", correction=4)
    assert [line["line"] for line in game.lines()] == [1, 2, 4, 3]
    assert undone_by(game.state.corrections) == {1: 6, 2: 5, 4: 7}


def test_a_correction_that_cannot_be_made_is_refused(club):
    game = kratzen(club, *EXAMPLE)
    correct(game, "replace_line", line=1, entry=UNOPPOSED)
    correct(game, "void_line", line=2)
    for form, refusal in [
        (correction("replace_line", line=1, entry=UNOPPOSED), (409, "no_change")),
        (correction("void_line", line=2), (409, "line_void")),
        (correction("void_line", line=9), (422, "unknown_line")),
        (correction("insert_line", before=9, entry=PASSED), (422, "unknown_line")),
        (correction("replace_line", line=3, entry=played(D, won=[D], blind=True)), (422, "kratzer_not_dealer")),
        (correction("void_line", line=1, reason=" "), (422, "empty_text")),
        (correction("undo", correction=9), (422, "unknown_correction")),
    ]:
        assert game.refused(play.correct, form) == refusal
