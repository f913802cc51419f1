"""Draw-outs go in turn."""

from collections import Counter
from datetime import UTC, datetime
from itertools import product
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from domain.club.context import Context
from domain.club.state import Member
from domain.season.draw.rounds import RoundForm, draw_round
from domain.season.evolve import evolve, with_pending
from domain.season.opening import SeasonForm, open_season
from domain.season.rules import RulesForm

CONTEXT = Context(datetime.now(UTC), 0, "board", {n: Member(n, (), guest=False) for n in range(1, 40)}, keep=None)


def draws(attendance, seed):
    """The day, the players and who was drawn out, for rounds one to three of each day."""
    (opened,) = open_season(SeasonForm("season", 2026, RulesForm(seating="lot")))
    season = evolve(None, [SimpleNamespace(data=opened, position=1, last=1)])
    for index, ((day, number), players) in enumerate(zip(product(opened.days, (1, 2, 3)), attendance, strict=False)):
        season = with_pending(season, draw_round(season, CONTEXT, day, RoundForm(tuple(players), seed=seed + index)))
        yield day, set(players), set(season.rounds[day, number].drawn_out)


@settings(max_examples=40)
@given(st.integers(4, 39), st.integers(0, 10**6))
def test_with_constant_attendance_draw_outs_never_differ_by_more_than_one(count, seed):
    sat_out = Counter(dict.fromkeys(range(1, count + 1), 0))
    for _, _, drawn_out in draws([range(1, count + 1)] * 30, seed):
        assert len(drawn_out) == count % 4
        sat_out.update(drawn_out)
        assert max(sat_out.values()) - min(sat_out.values()) <= 1


@settings(max_examples=60)
@given(st.lists(st.sets(st.integers(1, 11), min_size=4), min_size=6, max_size=30), st.integers(0, 10**6))
def test_nobody_sits_out_twice_in_a_day_while_someone_present_has_not(attendance, seed):
    sat_out = {}
    for day, players, drawn_out in draws(attendance, seed):
        today = sat_out.setdefault(day, set())
        assert not drawn_out & today or players - drawn_out <= today
        today |= drawn_out


def test_a_newcomer_joins_at_the_back():
    five, with_newcomer = range(1, 6), range(1, 7)
    rounds = [drawn_out for _, _, drawn_out in draws([five] * 3 + [with_newcomer], seed=1)]
    assert rounds[3] == set(five) - rounds[0] - rounds[1] - rounds[2]
