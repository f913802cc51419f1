import pytest

from domain.season.draw.rounds import redraw_round
from domain.season.sheets.lines import record_deal
from tests.http.corrections.steps import SEPTEMBER, all_dames, sol, unannounced
from tests.rules.corrections.steps import books, correct, draw, on_paper, play, refusal, seats, undo

CHANGED = (409, "changed_since")
ACTIONS = {
    "a replaced line": ("replace_line", {"boompje": 1, "line": 1, "entry": all_dames(2)}),
    "a deal made a penalty": ("replace_line", {"boompje": 1, "line": 1, "entry": unannounced(2)}),
    "a void line": ("void_line", {"boompje": 1, "line": 2}),
    "an inserted line": ("insert_line", {"boompje": 1, "before": 1, "entry": sol(4, 9)}),
    "an inserted last deal": ("insert_line", {"boompje": 2, "entry": sol(4, 9)}),
    "replaced totals": ("replace_totals", {"boompje": 3, "scores": [0, 0, 1, -1], "dames": [0, 0, 0, 4]}),
    "a replaced player": ("replace_player", {"boompje": 1, "member": 1, "by": 9}),
    "a void boompje": ("void_boompje", {"boompje": 3}),
    "a restored boompje": ("restore_boompje", {"boompje": 4}),
    "reopened lines": ("reopen_boompje", {"boompje": 1}),
    "reopened totals": ("reopen_boompje", {"boompje": 3}),
    "mended draw-outs": ("mend_draw_outs", {"date": SEPTEMBER, "round": 2, "drawn_out": [5]}),
    "amended rules": ("amend_rules", {"rules": {"preset": "iwwa", "cap": 1}}),
    "a guest": ("mend_guest", {"member": 1, "guest": True}),
}


@pytest.mark.parametrize(("action", "fields"), ACTIONS.values(), ids=ACTIONS)
def test_an_undo_puts_everything_back_and_so_does_the_undo_of_an_undo(club, action, fields):
    season = club.open_season(deals_per_boompje=2)
    play(season, sol(1, 4), all_dames(3))
    play(season, sol(2, 5))
    on_paper(season, players=(5, 6, 7, 8), dames=(1, 3, 0, 0))
    on_paper(season)
    correct(season, "void_boompje", boompje=4)
    before = books(season)
    made = correct(season, action, **fields)
    after = books(season)
    assert after != before
    for expected in (before, after, before):
        made = undo(season, made)
        assert books(season) == expected


def test_an_undo_waits_until_a_later_change_to_its_line_is_undone(season):
    sheet = play(season, sol(1, 5))
    first, second = (correct(season, "replace_line", boompje=1, line=1, entry=sol(1, tricks)) for tricks in (6, 7))
    assert refusal(season, "undo", correction=1) == CHANGED
    undo(season, second)
    undo(season, first)
    assert seats(sheet, "score") == [6, -2, -2, -2]


def test_a_line_that_comes_back_belongs_to_whoever_has_the_seat_now(season):
    sheet = play(season, sol(1, 5))
    voided = correct(season, "void_line", boompje=1, line=1)
    correct(season, "replace_player", boompje=1, member=1, by=9)
    undo(season, voided)
    assert sheet.view()["lines"][0]["entry"] == sol(9, 5)


def test_a_reseating_is_not_undone_once_it_would_move_someone_at_other_tables(season):
    draw(season, [1, 2, 3, 4], [5, 6, 7, 8])
    correct(season, "replace_player", boompje=1, member=1, by=9)
    correct(season, "replace_player", boompje=2, member=5, by=1)
    assert refusal(season, "undo", correction=1) == CHANGED
    swapped = correct(season, "replace_player", boompje=1, member=2, by=6)
    correct(season, "void_boompje", boompje=2)
    assert refusal(season, "undo", correction=swapped["correction"]) == CHANGED


def test_paper_totals_come_back_only_over_the_sheet_as_it_was_and_keep_later_deals_out(season):
    sheet = on_paper(season)
    reopened = correct(season, "reopen_boompje", boompje=1)
    sheet.when(record_deal, sol(1, 5))
    assert refusal(season, "undo", correction=1) == CHANGED
    voided = correct(season, "void_line", boompje=1, line=1)
    refinished = undo(season, reopened)
    assert seats(sheet, "score") == [9, 3, -3, -9]
    assert refusal(season, "undo", correction=voided["correction"]) == (409, "sheet_has_totals")
    correct(season, "replace_totals", boompje=1, scores=[1, -1, 0, 0])
    assert refusal(season, "undo", correction=refinished["correction"]) == CHANGED


def test_an_undo_leaves_a_reopened_boompje_open(club):
    season = club.open_season(deals_per_boompje=1)
    sheet = play(season, sol(1, 5))
    correct(season, "reopen_boompje", boompje=1)
    undo(season, correct(season, "void_line", boompje=1, line=1))
    assert (sheet.view()["status"], sheet.view()["deals"]) == ("open", 1)


def test_nothing_of_a_round_that_was_drawn_again_comes_back(season):
    draw(season, [1, 2, 3, 4], [5, 6, 7, 8], drawn_out=[9])
    correct(season, "mend_draw_outs", date=SEPTEMBER, round=1, drawn_out=[10])
    correct(season, "void_boompje", boompje=2)
    season.when(redraw_round, SEPTEMBER, 1, tables=[[1, 2, 3, 4]], drawn_out=[10])
    assert refusal(season, "undo", correction=1) == CHANGED
    assert refusal(season, "undo", correction=2) == (409, "boompje_withdrawn")
