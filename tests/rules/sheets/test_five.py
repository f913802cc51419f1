"""Five at a table: the dealer sits out."""

from datetime import date

import pytest

from domain.season.draw.rounds import DrawnTable, RoundDrawn
from domain.season.sheets.lines import record_deal, record_penalty, record_totals
from domain.season.sheets.margin import hand_on_sheet, note_dames
from tests.http.season.steps import column, vragen
from tests.rules.corrections.steps import correct


def five(club, **rules):
    season = club.open_season(leftover="five", **rules)
    return season.given(RoundDrawn(date(2026, 9, 28), 1, (DrawnTable(1, (1, 2, 3, 4, 5)),), None)).boompje(1)


@pytest.fixture
def boompje(club):
    return five(club)


def test_the_dealer_sits_out_and_scores_nothing_also_for_a_penalty(boompje):
    assert boompje.refused(record_deal, vragen(1, 2)) == (422, "sits_out")
    boompje.when(record_deal, vragen(2, 3))
    boompje.when(record_penalty, kind="revoke", players=[5], during="vragen")
    boompje.when(record_deal, contract="dames", caught=[{"member": 1, "dames": 4}])
    lines = boompje.view()["lines"]
    assert column(lines, "sat_out") == [1, 2, 3]
    assert column(lines, "scores") == [[0, 2, 2, -2, -2], [5, 0, 5, 5, -15], [-12, 4, 0, 4, 4]]
    assert lines[2]["dames"] == [4, 0, 0, 0, 0]


def test_twenty_deals_let_each_play_sixteen(boompje):
    for deal in range(20):
        boompje.when(record_deal, vragen((deal + 1) % 5 + 1, (deal + 2) % 5 + 1))
    sheet = boompje.view()
    assert (sheet["status"], sorted(column(sheet["lines"], "sat_out"))) == ("finished", sorted([1, 2, 3, 4, 5] * 4))
    assert column(sheet["seats"], "points_exact") == ["5"] * 5


def test_a_deal_may_name_who_sat_out_and_the_deal_goes_on_from_them(boompje):
    sheet = boompje.after(record_deal, vragen(1, 2) | {"sat_out": 4}).view()
    assert (sheet["lines"][0]["scores"], sheet["next_dealer"]) == ([2, 2, -2, 0, -2], 5)
    assert boompje.refused(record_deal, vragen(1, 2) | {"sat_out": 9}) == (422, "not_at_table")


def test_correcting_an_earlier_line_does_not_shift_who_sat_out(boompje):
    for deal in (vragen(2, 3), vragen(3, 4), vragen(4, 5)):
        boompje.when(record_deal, deal)
    correct(boompje.season, "void_line", boompje=1, line=1)
    correct(boompje.season, "replace_line", boompje=1, line=2, entry=vragen(1, 3))
    correct(boompje.season, "replace_player", boompje=1, member=3, by=9)
    lines = boompje.view()["lines"]
    assert (column(lines, "sat_out"), column(lines, "scores")) == ([2, 9], [[2, 0, 2, -2, -2], [-2, -2, 0, 2, 2]])


def test_paper_totals_of_five_earn_the_five_places(boompje):
    assert boompje.refused(record_totals, scores=[3, 1, -1, -3]) == (422, "wrong_length")
    boompje.when(note_dames, dames=[0, 0, 0, 0, 4])
    boompje.when(hand_on_sheet, member=5)
    seats = boompje.after(record_totals, scores=[4, 2, 0, -2, -4]).view()["seats"]
    assert (column(seats, "points"), seats[4]["dames"]) == ([10, 7, 5, 2, 1], 4)


def test_a_five_way_tie_is_shared_exactly(club):
    seats = five(club, place_points_five=[10, 7, 5, 3, 1]).after(record_totals, scores=[0] * 5).view()["seats"]
    assert column(seats, "points_exact") == ["26/5"] * 5


def test_nobody_sits_out_at_a_table_of_four(season):
    assert season.seat([1, 2, 3, 4])[0].refused(record_deal, vragen(1, 2) | {"sat_out": 4}) == (400, "invalid_field")


def test_totals_need_not_sum_to_zero_where_the_club_says_so(club):
    sheet = club.open_season(zero_sum=False).seat([1, 2, 3, 4])[0].after(record_totals, scores=[120, 80, 40, 0]).view()
    assert (column(sheet["seats"], "points"), sheet["warnings"]) == ([10, 6, 3, 1], [])
