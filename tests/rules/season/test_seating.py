from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from random import Random

import pytest

from domain.season.draw.seating import Table, seat_by_lot, seat_spread

Draw = Callable[[Sequence[int], Random], list[Table]]

EARLIER = [(1, 2, 3, 4), (5, 6, 7, 8), (1, 2, 5, 99), (3, 6, 98, 99)]
EIGHT = range(1, 9)


def spread_mid_season(players: Sequence[int], rng: Random) -> list[Table]:
    return seat_spread(players, EARLIER, rng)


either_draw = pytest.mark.parametrize("draw", [seat_by_lot, spread_mid_season])


def meeting_counts(tables: Iterable[Sequence[int]]) -> list[int]:
    return list(Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values())


def sum_of_squares(tables: Iterable[Sequence[int]]) -> int:
    return sum(count**2 for count in meeting_counts(tables))


def season(players: int, rounds: int, rng: Random) -> list[Table]:
    tables: list[Table] = []
    for _ in range(rounds):
        tables += seat_spread(range(players), tables, rng)
    return tables


@either_draw
@pytest.mark.parametrize("size", [4, 8, 20])
def test_everyone_present_gets_exactly_one_seat_at_a_table_of_four(draw: Draw, size: int) -> None:
    players = list(range(1, 2 * size, 2))
    tables = draw(players, Random(1))
    assert {len(table) for table in tables} == {4}
    assert sorted(player for table in tables for player in table) == players


@either_draw
@pytest.mark.parametrize("size", [0, 3, 6])
def test_a_field_that_does_not_fill_its_tables_is_refused(draw: Draw, size: int) -> None:
    with pytest.raises(ValueError, match="tables of four"):
        draw(range(size), Random(1))


@either_draw
def test_a_player_listed_twice_is_refused(draw: Draw) -> None:
    with pytest.raises(ValueError, match="more than once"):
        draw([1, 2, 3, 3], Random(1))


@either_draw
def test_the_order_of_the_players_does_not_matter(draw: Draw) -> None:
    assert draw([5, 2, 8, 1, 7, 3, 6, 4], Random(1)) == draw(EIGHT, Random(1))


def test_a_seed_gives_the_same_draw_on_every_platform() -> None:
    assert seat_by_lot(EIGHT, Random(1)) == [(1, 4, 6, 5), (7, 3, 8, 2)]
    assert seat_spread(range(1, 13), EARLIER, Random(1)) == [(5, 7, 4, 12), (1, 9, 6, 10), (3, 2, 8, 11)]


@either_draw
def test_anyone_may_come_to_keep_the_score_at_the_first_table(draw: Draw) -> None:
    assert {draw(EIGHT, Random(seed))[0][0] for seed in range(50)} == set(EIGHT)


def test_without_history_among_those_present_spread_is_a_draw_by_lot() -> None:
    assert seat_spread(EIGHT, [(1, 97, 98, 99)], Random(1)) == seat_by_lot(EIGHT, Random(1))


def test_a_single_table_is_seated_without_reading_the_history() -> None:
    earlier = iter(EARLIER)
    seat_spread([1, 2, 3, 4], earlier, Random(1))
    assert list(earlier) == EARLIER


def test_the_history_may_be_an_iterator_in_any_order() -> None:
    assert seat_spread(EIGHT, reversed(EARLIER), Random(1)) == seat_spread(EIGHT, EARLIER, Random(1))


@pytest.mark.parametrize("seed", range(10))
def test_two_tables_get_the_lowest_sum_of_squares_despite_absentees(seed: int) -> None:
    rng = Random(seed)
    earlier = [table for _ in range(6) for table in seat_by_lot(range(1, 13), rng)]
    lowest = min(
        sum_of_squares([*earlier, table, [player for player in EIGHT if player not in table]])
        for table in combinations(EIGHT, 4)
    )
    assert sum_of_squares(earlier + seat_spread(EIGHT, earlier, rng)) == lowest


def test_sixteen_players_meet_nobody_twice_in_three_rounds() -> None:
    assert meeting_counts(season(16, 3, Random(100))) == [1] * 72


def test_twenty_eight_players_have_few_repeat_meetings_in_nine_rounds() -> None:
    assert sum(count - 1 for count in meeting_counts(season(28, 9, Random(100)))) <= 29


def test_a_large_field_is_seated_among_strangers() -> None:
    rng = Random(100)
    earlier = [table for _ in range(20) for table in seat_by_lot(range(240), rng)]
    tables = seat_spread(range(240), earlier, rng)
    assert len(meeting_counts(earlier + tables)) == len(meeting_counts(earlier)) + 6 * len(tables)
