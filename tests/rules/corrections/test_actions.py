import pytest

from domain.core.corrections import CorrectionInfo
from domain.corrections import correcting
from domain.corrections.events import LineVoided
from domain.season.calendar import add_day, cancel_day, close_day, move_day
from domain.season.draw.rounds import draw_round
from domain.season.sheets.lines import finish_early, record_deal, record_totals
from tests.http.corrections.steps import OCTOBER, SEPTEMBER, all_dames, sol, unannounced, vragen, warnings
from tests.rules.corrections.steps import correct, draw, on_paper, owed, play, points, refusal, seats, undo
from tests.support.rules import text


def numbering(sheet):
    return [(line["line"], line["deal"]) for line in sheet.view()["lines"]]


def test_lines_keep_their_numbers_while_deals_shift(season):
    sheet = play(season, sol(1, 5), sol(2, 5), sol(3, 5))
    correct(season, "void_line", boompje=1, line=1)
    assert numbering(sheet) == [(2, 1), (3, 2)]
    correct(season, "insert_line", boompje=1, before=3, entry=sol(4, 6))
    assert (numbering(sheet), seats(sheet, "score")) == ([(2, 1), (4, 2), (3, 3)], [-7, 1, 1, 5])


def test_a_correction_that_names_its_deal_lands_on_that_deal_or_not_at_all(season):
    sheet = play(season, sol(1, 5), sol(2, 5), sol(3, 5))
    correct(season, "void_line", boompje=1, line=1)
    for action, where, deal in [("replace_line", {"line": 3}, 2), ("insert_line", {"before": 2}, 1)]:
        shifted, meant = (sol(4, 6) | {"deal": number} for number in (deal + 1, deal))
        assert refusal(season, action, boompje=1, entry=shifted, **where) == (409, "deal_out_of_turn")
        correct(season, action, boompje=1, entry=meant, **where)
    correct(season, "insert_line", boompje=1, entry=sol(1, 5) | {"deal": 4})
    assert numbering(sheet) == [(4, 1), (2, 2), (3, 3), (5, 4)]


def test_a_correction_that_makes_a_third_pico_is_accepted_and_warned_about_on_the_sheet(season):
    sheet = play(season, *({"contract": "pico", outcome: [1]} for outcome in ("won", "lost", "won")))
    mended = correct(season, "replace_line", boompje=1, line=1, entry={"contract": "pico", "lost": [1]})
    assert [(one["code"], one["line"]) for one in mended["warnings"]] == [("pico_limit", 3)]
    assert (sheet.view()["warnings"], seats(sheet, "score")) == (mended["warnings"], [-15, 5, 5, 5])


def test_a_finished_boompje_stays_finished_when_it_is_left_a_deal_short_or_over(club):
    season = club.open_season(deals_per_boompje=2)
    sheet = play(season, sol(1, 5), sol(2, 6))
    assert warnings(correct(season, "void_line", boompje=1, line=2)) == warnings(sheet.view()) == ["deals_short"]
    assert (sheet.view()["status"], points(season)[1]) == ("finished", "10")
    assert warnings(correct(season, "insert_line", boompje=1, entry=sol(3, 5))) == []
    assert warnings(correct(season, "insert_line", boompje=1, entry=sol(4, 5))) == ["deals_over"]


def test_totals_are_replaced_and_keep_their_dames_unless_new_ones_are_given(season):
    sheet = on_paper(season, dames=(0, 3, 1, 0))
    correct(season, "replace_totals", boompje=1, scores=[-9, 3, 3, 3])
    assert (points(season), owed(season)) == ({2: "19/3", 3: "19/3", 4: "19/3", 1: "1"}, {2: 60, 3: 20})
    assert refusal(season, "replace_totals", boompje=1, scores=[1, 0, 0, 0]) == (422, "totals_unbalanced")
    correct(season, "replace_totals", boompje=1, scores=[1, 0, 0, 0], dames=[4, 0, 0, 0], accept=True)
    assert (warnings(sheet.view()), owed(season)) == (["scores_not_zero"], {1: 80})


def test_paper_totals_take_a_penalty_beside_them_but_never_a_deal(season):
    sheet = play(season, sol(1, 5))
    sheet.when(record_totals, scores=[9, 3, -3, -9], supersede=True)
    correct(season, "insert_line", boompje=1, entry=unannounced(1))
    assert seats(sheet, "score") == [-6, 8, 2, -4]
    assert {
        refusal(season, "insert_line", boompje=1, entry=sol(1, 5)),
        refusal(season, "replace_line", boompje=1, line=2, entry=sol(1, 5)),
        refusal(season, "void_line", boompje=1, line=1),
    } == {(409, "sheet_has_totals")}


def test_reopening_a_paper_sheet_brings_its_lines_back_and_keeps_its_dames_owed(season):
    sheet = play(season, sol(1, 5))
    sheet.when(record_totals, scores=[9, 3, -3, -9], dames=[0, 3, 1, 0], supersede=True)
    correct(season, "reopen_boompje", boompje=1)
    assert (sheet.view()["status"], seats(sheet, "score"), points(season)) == ("open", [6, -2, -2, -2], {})
    assert owed(season) == {2: 60, 3: 20}
    sheet.when(record_deal, all_dames(4))
    sheet.when(finish_early, reason="Sluitingsuur")
    assert (owed(season), season.audit()["reconciles"]) == ({4: 80}, True)


@pytest.mark.parametrize(
    ("by", "tables", "drawn_out"),
    [
        (10, [[10, 2, 3, 4], [5, 6, 7, 8]], [9]),
        (9, [[9, 2, 3, 4], [5, 6, 7, 8]], [1]),
        (6, [[6, 2, 3, 4], [5, 1, 7, 8]], [9]),
        (2, [[2, 1, 3, 4], [5, 6, 7, 8]], [9]),
    ],
    ids=["from outside", "drawn out", "from another table", "from another seat"],
)
def test_the_right_player_gets_the_seat_with_its_score_and_dames(season, by, tables, drawn_out):
    sheet, _ = draw(season, [1, 2, 3, 4], [5, 6, 7, 8], drawn_out=[9])
    sheet.when(record_deal, all_dames(1))
    correct(season, "replace_player", boompje=1, member=1, by=by)
    round = season.day(SEPTEMBER).round(1)
    assert ([table["players"] for table in round["boompjes"]], round["drawn_out"]) == (tables, drawn_out)
    assert (seats(sheet, "score"), owed(season)) == ([-12, 4, 4, 4], {by: 80})


def test_a_void_boompje_frees_its_seats_and_comes_back_only_while_they_are_free(season):
    draw(season, [1, 2, 3, 4], [5, 6, 7, 8])
    correct(season, "void_boompje", boompje=2)
    moved = correct(season, "replace_player", boompje=1, member=1, by=5)
    assert refusal(season, "restore_boompje", boompje=2) == (409, "already_in_round")
    undo(season, moved)
    out = correct(season, "mend_draw_outs", date=SEPTEMBER, round=1, drawn_out=[6])
    assert refusal(season, "restore_boompje", boompje=2) == (409, "already_in_round")
    undo(season, out)
    assert correct(season, "restore_boompje", boompje=2)["changes"]["boompjes"][0]["after"]["status"] == "open"


def test_a_mended_draw_out_changes_whose_turn_it_is(season):
    draw(season, [1, 2, 3, 4], drawn_out=[5])
    mended = correct(season, "mend_draw_outs", date=SEPTEMBER, round=1, drawn_out=[6, 7])
    assert mended["changes"]["draw_outs"] == [{"date": SEPTEMBER, "round": 1, "before": [5], "after": [6, 7]}]
    following = (
        season.after(draw_round, SEPTEMBER, players=[5, 6, 7, 8, 9, 10, 11], volunteers=[]).day(SEPTEMBER).round()
    )
    assert set(following["drawn_out"]) <= {5, 8, 9, 10, 11}


@pytest.mark.parametrize("leave", [(cancel_day,), (move_day, "2026-09-30")], ids=["cancelled", "moved"])
def test_a_day_that_left_the_calendar_cost_nobody_a_turn_and_must_return_before_its_boompje(season, leave):
    draw(season, [1, 2, 3, 4], drawn_out=[5])
    on_paper(season, players=(5, 6, 7, 8), date=OCTOBER)
    out = correct(season, "mend_draw_outs", date=SEPTEMBER, round=1, drawn_out=[6])
    correct(season, "void_boompje", boompje=1)
    season.day(SEPTEMBER).when(*leave)
    assert [row["draw_outs"] for row in season.standings()["standings"]] == [0, 0, 0, 0]
    assert refusal(season, "restore_boompje", boompje=1) == (409, "day_gone")
    assert refusal(season, "undo", correction=out["correction"]) == (409, "changed_since")
    assert refusal(season, "mend_draw_outs", date=SEPTEMBER, round=1, drawn_out=[7]) == (422, "unknown_round")
    season.when(add_day, SEPTEMBER)
    correct(season, "restore_boompje", boompje=1)
    assert season.day(SEPTEMBER).round(1)["boompjes"][0]["status"] == "open"


def test_amended_rules_rescore_lines_but_leave_paper_totals_alone(season):
    lines = play(season, vragen(1, 2, 7), {"contract": "pico", "won": [3]})
    paper = on_paper(season, dames=(4, 0, 0, 0))
    amended = correct(season, "amend_rules", rules={"preset": "iwwa", "dame_cents": 50})
    assert [line["scores"] for line in lines.view()["lines"]] == [[-6, -6, 6, 6], [-5, -5, 15, -5]]
    assert (seats(paper, "score"), owed(season), warnings(amended)) == (
        [9, 3, -3, -9],
        {1: 200},
        ["contract_not_played"],
    )


@pytest.mark.parametrize("length", [1, 2, 5])
def test_amended_rules_open_and_finish_no_boompje(club, length):
    season = club.open_season(deals_per_boompje=3)
    sheets = play(season, *[sol(1, 5)] * 3), play(season, *[sol(1, 5)] * 2)
    correct(season, "amend_rules", rules={"deals_per_boompje": length})
    assert [sheet.view()["status"] for sheet in sheets] == ["finished", "open"]


def test_a_guest_is_unranked_and_moves_nobody_up_at_the_table(season):
    on_paper(season)
    correct(season, "mend_guest", member=1, guest=True)
    assert points(season) == {2: "6", 3: "3", 4: "1"}


def test_a_scorer_mends_lines_until_the_day_is_closed_and_nothing_else(season):
    play(season, sol(1, 5), sol(2, 5))
    scorer, forbidden = season.by("scorer"), (403, "wrong_role")
    undo(scorer, correct(scorer, "void_line", boompje=1, line=1))
    inserted = correct(scorer, "insert_line", boompje=1, entry=sol(3, 5))
    guest = correct(season, "mend_guest", member=1, guest=True)
    assert (
        refusal(scorer, "void_boompje", boompje=1)
        == refusal(scorer, "undo", correction=guest["correction"])
        == forbidden
    )
    season.when(close_day, SEPTEMBER)
    assert refusal(scorer, "void_line", boompje=1, line=2) == forbidden
    assert refusal(scorer, "undo", correction=inserted["correction"]) == forbidden
    assert correct(season.by("board"), "void_line", boompje=1, line=2)["correction"] == 5


def test_a_correction_that_cannot_be_made_is_refused_by_name_and_stores_nothing(season):
    play(season, sol(1, 5), sol(2, 5))
    draw(season)
    correct(season, "void_line", boompje=1, line=2)
    correct(season, "void_boompje", boompje=2)
    first_round = {"date": SEPTEMBER, "round": 1}
    cases = [
        (422, "unknown_line", "replace_line", {"boompje": 1, "line": 3, "entry": sol(1, 6)}),
        (422, "unknown_line", "void_line", {"boompje": 1, "line": 0}),
        (422, "unknown_line", "insert_line", {"boompje": 1, "before": 9, "entry": sol(1, 6)}),
        (422, "unknown_boompje", "void_line", {"boompje": 3, "line": 1}),
        (409, "line_void", "void_line", {"boompje": 1, "line": 2}),
        (409, "no_change", "replace_line", {"boompje": 1, "line": 1, "entry": sol(1, 5)}),
        (422, "out_of_range", "replace_line", {"boompje": 1, "line": 1, "entry": sol(1, 14)}),
        (422, "not_at_table", "replace_line", {"boompje": 1, "line": 1, "entry": sol(5, 5)}),
        (400, "missing_field", "insert_line", {"boompje": 1, "entry": {}}),
        (409, "boompje_void", "insert_line", {"boompje": 2, "entry": sol(1, 5)}),
        (409, "boompje_void", "void_boompje", {"boompje": 2}),
        (409, "no_totals", "replace_totals", {"boompje": 1, "scores": [0, 0, 0, 0]}),
        (409, "no_change", "restore_boompje", {"boompje": 1}),
        (409, "no_change", "reopen_boompje", {"boompje": 1}),
        (422, "not_at_table", "replace_player", {"boompje": 1, "member": 5, "by": 6}),
        (422, "player_twice", "replace_player", {"boompje": 1, "member": 1, "by": 1}),
        (422, "unknown_member", "replace_player", {"boompje": 1, "member": 1, "by": 99}),
        (409, "already_in_round", "mend_draw_outs", {**first_round, "drawn_out": [1]}),
        (422, "too_many_drawn_out", "mend_draw_outs", {**first_round, "drawn_out": [5, 6, 7, 8]}),
        (422, "unknown_round", "mend_draw_outs", {"date": OCTOBER, "round": 1, "drawn_out": [5]}),
        (409, "no_change", "amend_rules", {"rules": {"cap": 30}}),
        (422, "out_of_range", "amend_rules", {"rules": {"cap": 0}}),
        (422, "unknown_result", "void_result", {"result": 1}),
        (422, "unknown_correction", "undo", {"correction": 3}),
        (422, "empty_text", "void_boompje", {"boompje": 1, "reason": " "}),
    ]
    assert [(*refusal(season, action, **fields), action, fields) for _, _, action, fields in cases] == cases


def test_a_correction_is_one_more_event_with_its_number_and_reason(season):
    play(season, sol(1, 5))
    assert season.when(correcting.correct, action="void_line", boompje=1, line=1, reason="Dubbel") == [
        LineVoided(CorrectionInfo(1, text("Dubbel")), boompje=1, line=1)
    ]
