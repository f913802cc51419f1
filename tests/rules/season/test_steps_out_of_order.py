"""A second tap, a step too early, and a form that contradicts itself."""

import pytest

from domain.core.refusals import Refusal
from domain.season.calendar import close_day, reopen_day
from domain.season.draw.rounds import draw_round, swap_players
from domain.season.draw.tables import fix_table
from domain.season.title import reopen_season, withdraw_forfeit
from tests.rules.season.steps import play


def test_a_day_is_closed_once_and_only_after_play(season):
    day = season.day()
    assert day.refused(close_day) == (409, "nothing_played")
    play(season, [1, 2, 3, 4])
    assert day.refused(reopen_day, reason="Te vroeg") == (409, "day_open")
    assert day.after(close_day).refused(close_day) == (409, "day_closed")


def test_a_running_season_has_no_finish_or_forfeit_to_take_back(season):
    play(season, [1, 2, 3, 4])
    assert season.refused(reopen_season, reason="Te vroeg") == (409, "season_running")
    assert season.refused(withdraw_forfeit, 1) == (404, "not_found")


def test_a_draw_by_lot_takes_no_draw_outs_by_hand(season):
    assert season.day().refused(draw_round, players=[1, 2, 3, 4], drawn_out=[5]) == (422, "mixed_draw")


def test_a_draw_by_hand_needs_a_table(season):
    assert season.day().refused(draw_round, tables=[]) == (422, "too_few_players")


def test_two_who_are_not_in_the_round_cannot_change_places(season):
    season.seat([1, 2, 3, 4])
    assert season.day().refused(swap_players, 1, players=[5, 6]) == (409, "not_in_round")


def test_fixing_a_table_twice_stores_it_once(season):
    assert season.after(fix_table, 1, table=2).when(fix_table, 1, table=2) == []


@pytest.mark.parametrize(
    ("rules", "code", "field"),
    [
        ({"rounds": 12, "extra_rounds": 1}, "invalid_rules", "extra_rounds"),
        ({"starts_at": "14:00:00+02:00"}, "invalid_rules", "starts_at"),
        ({"pico_losses": 101}, "out_of_range", "pico_losses"),
    ],
)
def test_rules_that_no_day_can_follow_are_refused(club, rules, code, field):
    with pytest.raises(Refusal) as raised:
        club.open_season(**rules)
    assert (raised.value.code, raised.value.field) == (code, field)
