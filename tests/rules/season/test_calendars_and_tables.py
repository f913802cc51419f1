"""Other clubs' calendars and ways of seating."""

from collections import Counter
from datetime import date
from itertools import chain, combinations
from random import Random

import pytest

from domain.season.attendance import sign_in
from domain.season.calendar import add_day, cancel_day, days_by_pattern, move_day
from domain.season.draw.rounds import add_table, draw_round
from domain.season.draw.tables import fix_table, free_table
from domain.season.opening import open_season
from tests.http.season.steps import DAYS, column
from tests.rules.season.steps import play
from tests.support.rules import Club
from tests.support.rules.season import Season

THURSDAY, FRIDAY = 3, 4


@pytest.fixture
def club():
    return Club(members=24)


def draw(season, players, day=DAYS[0], **form):
    return season.day(day).after(draw_round, players=list(players), **form).round()


def tables(drawn):
    return [sorted(table["players"]) for table in drawn["boompjes"]]


@pytest.mark.parametrize(
    ("weekday", "repeat", "days"),
    [
        (THURSDAY, "weekly", [(1, 7), (1, 14), (1, 21), (1, 28), (2, 4), (2, 11), (2, 18), (2, 25)]),
        (THURSDAY, "fortnightly", [(1, 7), (1, 21), (2, 4), (2, 18)]),
        (FRIDAY, "first", [(1, 1), (2, 5)]),
        (FRIDAY, "second", [(1, 8), (2, 12)]),
        (FRIDAY, "fourth", [(1, 22), (2, 26)]),
        (FRIDAY, "last", [(1, 29), (2, 26)]),
    ],
)
def test_a_pattern_gives_its_days_with_both_ends_included(weekday, repeat, days):
    found = days_by_pattern(date(2027, 1, 1), date(2027, 2, 26), weekday, repeat)
    assert [(day.month, day.day) for day in found] == days


@pytest.mark.parametrize(
    ("form", "refusal"),
    [
        ({}, (400, "invalid_field")),
        ({"start_year": 2027, "days": ["2027-09-01"]}, (422, "mixed_calendar")),
        ({"days": []}, (422, "no_days")),
        ({"days": ["2027-01-07", "2027-01-07"]}, (422, "day_twice")),
        ({"days": ["2028-01-09", "2027-01-07"]}, (422, "outside_season")),
        ({"days": ["9999-12-31"]}, (422, "outside_season")),
    ],
)
def test_a_bad_calendar_is_refused(club, form, refusal):
    assert club.refused(open_season, form, id="s") == refusal


def test_a_calendar_of_its_own_keeps_its_days_within_366_of_the_first(club):
    season = Season(club).after(open_season, id="s", days=["2027-12-02", "2027-01-07"])
    season.when(add_day, "2028-01-08")
    assert season.refused(add_day, "2028-01-09") == season.refused(add_day, "2027-01-06") == (422, "outside_season")
    season.when(cancel_day, "2028-01-08")
    season.when(move_day, "2027-01-07", "2026-12-01")
    assert column(season.view()["days"], "date") == ["2026-12-01", "2027-12-02"]


def test_a_day_takes_its_rounds_and_then_extra_ones_for_those_who_ask(club):
    season = club.open_season(rounds=10, extra_rounds=2, seating="lot")
    day = season.day()
    for member in range(1, 7):
        day.when(sign_in, member, fourth_round=member < 6)
    drawn = [day.after(draw_round).round() for _ in range(12)]
    assert [column(one["draw_outs"], "turn") for one in drawn] == [[True, True]] * 10 + [[False]] * 2
    assert day.refused(draw_round) == (409, "too_many_rounds")


@pytest.mark.parametrize(
    ("players", "sizes", "out"),
    [(5, [5], 0), (6, [5], 1), (7, [5], 2), (8, [4, 4], 0), (11, [5, 5], 1), (14, [4, 5, 5], 0)],
)
def test_those_left_over_join_as_a_fifth(club, players, sizes, out):
    drawn = draw(club.open_season(leftover="five"), range(1, players + 1))
    assert ([len(table) for table in tables(drawn)], len(drawn["drawn_out"])) == (sizes, out)
    assert sorted(chain(*tables(drawn), drawn["drawn_out"])) == list(range(1, players + 1))


@pytest.mark.parametrize("seating", ["lot", "spread"])
@pytest.mark.parametrize("players", [9, 14, 21])
def test_sitting_at_a_five_goes_in_turn(club, players, seating):
    season = club.open_season(leftover="five", seating=seating)
    turns = Counter(dict.fromkeys(range(1, players + 1), 0))
    for day in sorted(DAYS[:4] * 3):
        turns.update(member for table in tables(draw(season, turns, day)) if len(table) == 5 for member in table)
        assert max(turns.values()) - min(turns.values()) <= 1


def test_five_are_seated_by_hand_or_at_a_late_table_only_where_the_rules_have_fives(club):
    assert club.open_season().day().refused(draw_round, tables=[[1, 2, 3, 4, 5]]) == (422, "wrong_length")
    day = club.open_season(2026, leftover="five").day()
    assert day.refused(draw_round, tables=[[1, 2, 3, 4, 5, 6]]) == (422, "wrong_length")
    day.when(draw_round, tables=[[1, 2, 3, 4, 5]])
    for member in range(6, 11):
        day.when(sign_in, member)
    assert tables(day.after(add_table, 1).round()) == [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]


def test_by_standings_the_four_leaders_sit_at_the_first_table_and_newcomers_last(club):
    season = club.open_season(seating="standings")
    assert len({str(tables(draw(season.trial(), range(1, 9), seed=seed))) for seed in range(5)}) > 1
    play(season, [1, 2, 3, 4], [5, 6, 7, 8])
    assert tables(draw(season, range(1, 13))) == [[1, 2, 5, 6], [3, 4, 7, 8], [9, 10, 11, 12]]
    assert season.day().warned(draw_round, players=[1, 2, 3, 4]).keys() == {"sheets_missing"}


@pytest.mark.parametrize("seating", ["lot", "spread", "standings"])
def test_a_member_keeps_a_fixed_table_and_the_rest_of_it_changes(club, seating):
    season = club.open_season(seating=seating, leftover="five")
    play(season, [1, 2, 3, 4], day=DAYS[0])
    season.after(fix_table, 1, table=3).when(fix_table, 2, table=1)
    rounds = [draw(season, range(1, 14), day) for day in sorted(DAYS[1:5] * 3)]
    assert all(2 in first and 1 in third for first, _, third in map(tables, rounds))
    assert len({member for one in rounds for member in tables(one)[2]}) > 8
    assert len({one["boompjes"][0]["players"].index(2) for one in rounds}) > 1


def test_a_fixed_table_holds_four_and_gives_way_when_it_is_not_set_up(season):
    for member in range(1, 5):
        season.when(fix_table, member, table=2)
    assert season.refused(fix_table, 5, table=2) == (409, "table_full")
    assert tables(draw(season, range(1, 9))) == [[5, 6, 7, 8], [1, 2, 3, 4]]
    assert season.day().warned(draw_round, players=[1, 5, 6, 7]).keys() == {"fixed_table_missing"}
    assert season.after(free_table, 1).day().warned(draw_round, players=[1, 5, 6, 7]) == {}


@pytest.mark.parametrize("fewest", [8, 9, 12, 16])
def test_from_eight_players_up_no_pair_shares_a_table_all_day(season, fewest):
    door = Random(fewest)
    for day in DAYS:
        players = door.sample(range(1, 20), fewest + door.randrange(3))
        seated = [table for _ in range(3) for table in tables(draw(season, players, day))]
        assert max(Counter(pair for table in seated for pair in combinations(table, 2)).values()) < 3
