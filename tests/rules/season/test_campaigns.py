"""The states of a season share the boompjes that did not change. One state must never show in another."""

from random import Random

import pytest

from domain.season.evolve import evolve
from domain.season.sheets.lines import record_totals
from domain.season.standings.ranking import Reranking, standings
from tests.rules.season.test_counting_at_random import League


@pytest.mark.parametrize("seed", range(5))
def test_states_read_in_any_order_rank_as_if_each_was_folded_anew(club, seed):
    league, states = League(club, lot := Random(seed)), {}
    for _ in range(8):
        league.correct_something()
        states[league.season.position] = league.season.state
    through = lot.choice(sorted(league.season.state.days_played()))
    ranking = Reranking(league.season.state, through)
    for position in lot.choices(list(states), k=20):
        anew = evolve(None, league.season.records[:position])
        assert standings(states[position]) == standings(anew)
        assert ranking.of(states[position]) == standings(anew, through)


def test_a_draft_that_is_dropped_leaves_no_boompje_behind(season):
    season.seat([1, 2, 3, 4])[0].when(record_totals, scores=[3, 1, -1, -3], dames=[4, 0, 0, 0])
    stored = season.state
    season.seat([1, 5, 6, 7])[0].when(record_totals, scores=[3, 1, -1, -3], dames=[4, 0, 0, 0])
    assert (standings(season.state)[0].points, standings(season.state)[0].dames) == (20, 8)
    assert [(row.member, row.points, row.dames) for row in standings(stored)] == [
        (1, 10, 4),
        (2, 6, 0),
        (3, 3, 0),
        (4, 1, 0),
    ]
