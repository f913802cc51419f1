"""Which boompjes count, what the standings go by, and how a tie for the title is settled."""

from fractions import Fraction

import pytest

from domain.club.members import add_member
from domain.season.calendar import close_day
from domain.season.sheets.lines import record_deal, record_totals
from domain.season.title import draw_tiebreak, finish_season, reopen_season
from projections.season.standings.table import values_by_day
from tests.http.season.steps import DAYS, column
from tests.rules.corrections.steps import correct, undo
from tests.rules.season.reference import period
from tests.rules.season.steps import play, standings

SEPTEMBER, OCTOBER, NOVEMBER = DAYS[:3]

# Member 1 earns 9, 10 and 13 points on these days, with card scores of 14, 40 and 18.
SHEETS = [
    (SEPTEMBER, [20, 30, -20, -30]),  # 6 points
    (SEPTEMBER, [-6, 10, 4, -8]),  # 3
    (OCTOBER, [40, 0, -10, -30]),  # 10
    (NOVEMBER, [2, 6, -3, -5]),  # 6
    (NOVEMBER, [-9, 5, 3, 1]),  # 1
    (NOVEMBER, [25, 30, -25, -30]),  # 6
]


def six_boompjes(club, **rules):
    season = club.open_season(**rules)
    for day, scores in SHEETS:
        play(season, [1, 2, 3, 4], day=day, scores=scores)
    return season


def counted(season, member=1):
    return [nth for nth, one in enumerate(season.player(member)["boompjes"], 1) if one["counted"]]


@pytest.mark.parametrize(
    ("counting", "count_by", "rank_by", "which", "value"),
    [
        ("first", "boompje", "points", [1, 2], "9"),
        ("first", "boompje", "score", [1, 2], "14"),
        ("first", "boompje", "average", [1, 2], "9/2"),
        ("first", "day", "points", [1, 2, 3], "19"),
        ("first", "day", "score", [1, 2, 3], "54"),
        ("first", "day", "average", [1, 2, 3], "19/3"),
        ("best", "boompje", "points", [1, 3], "16"),  # of three sixes, the earliest
        ("best", "boompje", "score", [3, 6], "65"),
        ("best", "boompje", "average", [1, 3], "8"),
        ("best", "day", "points", [3, 4, 5, 6], "23"),
        ("best", "day", "score", [3, 4, 5, 6], "58"),
        ("best", "day", "average", [1, 2, 3], "19/3"),  # September's 9/2 beats November's 13/3
        *[
            ("all", count_by, rank_by, [1, 2, 3, 4, 5, 6], value)
            for count_by in ("boompje", "day")
            for rank_by, value in [("points", "32"), ("score", "72"), ("average", "16/3")]
        ],
    ],
)
def test_every_way_of_counting(club, counting, count_by, rank_by, which, value):
    season = six_boompjes(club, cap=2, counting=counting, count_by=count_by, rank_by=rank_by)
    row = standings(season)[1]
    assert counted(season) == which
    assert (row["value_exact"], row["value"]) == (value, float(round(Fraction(value), 2)))
    assert (row["played"], row["counted"]) == (6, len(which))
    assert row["points"] == sum([6, 3, 10, 6, 1, 6][nth - 1] for nth in which)


def test_of_two_equal_days_the_earlier_counts_whatever_was_entered_first(club):
    season = club.open_season(counting="best", count_by="day", cap=1)
    play(season, [1, 2, 3, 4], day=OCTOBER)
    play(season, [1, 2, 3, 4], day=SEPTEMBER)
    row = standings(season)[1]
    assert (column(row["per_day"], "date"), column(row["dropped_per_day"], "date")) == ([SEPTEMBER], [OCTOBER])


@pytest.mark.parametrize(("rank_by", "order"), [("points", [2, 1, 5]), ("score", [5, 1, 2]), ("average", [1, 5, 2])])
def test_the_measure_decides_the_order(club, rank_by, order):
    season = club.open_season(rank_by=rank_by)
    play(season, [1, 2, 3, 4], scores=[9, 3, -4, -8])
    play(season, [6, 2, 7, 8], scores=[3, 1, -1, -3])
    play(season, [5, 9, 10, 11], scores=[20, 20, -20, -20])
    assert [member for member in standings(season) if member in order] == order


def test_averages_that_only_look_alike_are_not_level(club):
    season = club.open_season(
        rank_by="average", place_points=[1000, 999, 0, 0], counting="all", rounds=12, extra_rounds=0
    )
    for day in DAYS[:2]:
        for _ in range(12):
            play(season, [1, 3, 4, 5], [2, 6, 7, 8], day=day)
    play(season, [3, 1, 4, 5], [6, 2, 7, 8], day=NOVEMBER)
    play(season, [1, 3, 4, 5], day=NOVEMBER)
    first, second = season.standings()["standings"][:2]
    assert (first["value"], first["rank"], second["value"], second["rank"]) == (999.96, 1, 999.96, 2)


@pytest.mark.parametrize(
    ("rules", "rule", "reason", "why"),
    [
        ({}, "A player's first 2 boompjes count.", "past_cap", "Played after the first 2 boompjes"),
        (
            {"count_by": "day"},
            "A player's first 2 play days count.",
            "past_cap",
            "Played after the first 2 play days",
        ),
        (
            {"counting": "best", "rank_by": "score"},
            "The standings go by card score. A player's best 2 boompjes count.",
            "not_among_best",
            "Not among the best 2 boompjes",
        ),
        (
            {"counting": "best", "count_by": "day", "rank_by": "average", "minimum": 4},
            "The standings go by the average points of the boompjes that count. A player's best 2 play days count. "
            "It takes 4 boompjes to get a rank.",
            "not_among_best",
            "Not among the best 2 play days",
        ),
    ],
)
def test_a_member_is_told_why_a_boompje_does_not_count(club, rules, rule, reason, why):
    season = six_boompjes(club, cap=2, **rules)
    player = season.player(1)
    assert player["counting"]["explanation"] == season.standings()["counting"]["explanation"] == rule
    said = {(one["counted"], one["dropped"], one["explanation"]) for one in player["boompjes"]}
    assert said == {(True, None, None), (False, reason, why)}


def test_a_guest_has_no_row_however_the_club_counts(club):
    guest = club.when(add_member, name="Gast", guest=True)[0].member
    season = club.open_season(counting="all", minimum=2)
    play(season, [guest, 2, 3, 4])
    assert list(standings(season)) == [2, 3, 4]
    assert column(season.player(guest)["boompjes"], "dropped") == ["guest"]


@pytest.mark.parametrize(
    ("rules", "left"),
    [
        ({"cap": 8}, 2),
        ({"cap": 8, "count_by": "day"}, 5),
        ({"cap": 2, "counting": "best"}, 0),
        ({"counting": "all"}, 21),
    ],
)
def test_what_is_left_is_in_the_unit_of_the_cap_or_else_what_the_calendar_holds(club, rules, left):
    season = six_boompjes(club, **rules).after(close_day, NOVEMBER)
    assert standings(season)[1]["left"] == left


def below_the_minimum(club, **rules):
    """Members 1 to 3 play twice, for 7, 9 and 4 points. Members 4 and 5 win their only boompje."""
    season = club.open_season(minimum=2, **rules)
    play(season, [4, 1, 2, 3])
    play(season, [5, 2, 3, 1])
    return season


def test_who_played_less_than_the_minimum_comes_last_without_a_rank_or_a_prize(club):
    season = below_the_minimum(club)
    assert [(member, row["rank"]) for member, row in standings(season).items()] == [
        (2, 1),
        (1, 2),
        (3, 3),
        (4, None),
        (5, None),
    ]
    title = season.after(finish_season).championship()
    assert (title["champion"], title["top_ten"], column(title["ranking"], "member")) == (2, [2, 1, 3], [2, 1, 3])
    assert column(season.standings()["standings"], "final_place") == [1, 2, 3, None, None]


def test_a_bulletin_has_no_rank_below_the_minimum(club):
    bulletin = below_the_minimum(club).after(close_day, SEPTEMBER).bulletin()
    assert column(bulletin["standings"], "rank") == [1, 2, 3, None, None]


def test_the_minimum_is_of_boompjes_played_and_not_of_those_that_count(club):
    assert standings(below_the_minimum(club, cap=1))[1]["rank"] == 1


def test_a_season_in_which_nobody_reached_the_minimum_ends_without_a_champion(club):
    season = club.open_season(minimum=2)
    play(season, [1, 2, 3, 4], dames=[0, 0, 0, 4])
    assert "nobody_ranked" in season.warned(finish_season, close_days=True)
    title = season.championship()
    assert (title["status"], title["champions"], title["damesvangers"]) == ("decided", [], [4])
    assert club.honours()[0]["champion"] is None


def test_a_correction_shows_the_value_that_changed_and_a_rank_that_is_lost(club):
    season = below_the_minimum(club, rank_by="score")
    made = correct(season, "void_boompje", boompje=1)
    (two,) = [one for one in made["changes"]["standings"] if one["member"] == 2]
    assert [(side["rank"], side["value"]) for side in (two["before"], two["after"])] == [(1, 0), (None, 10)]


def test_a_period_has_no_cap_and_no_minimum(club):
    season = six_boompjes(club, cap=1, minimum=7)
    play(season, [1, 2, 3, 5], day=DAYS[3], dames=[4, 0, 0, 0])
    season.when(close_day, SEPTEMBER)
    day = period(season, NOVEMBER, NOVEMBER)
    assert [(row["rank"], row["member"], row["points"], row["counted"]) for row in day["standings"]] == [
        (1, 2, 30, 3),
        (2, 1, 13, 3),
        (3, 3, 12, 3),
        (4, 4, 5, 3),
    ]
    assert (day["days"], day["since"], day["counting"]["cap"]) == ([NOVEMBER], NOVEMBER, None)
    assert {(row["dames"], row["movement"], row["final_place"]) for row in day["standings"]} == {(0, None, None)}
    assert column(period(season, DAYS[3])["standings"], "dames") == [4, 0, 0, 0]
    assert period(season, "2026-11-24", "2026-11-30")["standings"] == []


def test_a_period_keeps_the_seasons_measure_and_has_its_own_draw_outs(club):
    season = club.open_season(rank_by="score")
    season.seat([1, 2, 3, 4], drawn_out=[5])[0].when(record_totals, scores=[3, 1, -1, -3])
    play(season, [5, 2, 3, 4], day=OCTOBER)
    first = period(season, OCTOBER)["standings"][0]
    assert (first["member"], first["value"], first["draw_outs"], standings(season)[5]["draw_outs"]) == (5, 30, 0, 1)


def test_a_bulletin_keeps_the_counting_that_it_was_published_under(club):
    season = six_boompjes(club, rank_by="score", counting="best", cap=2).after(close_day, NOVEMBER)
    correct(season, "amend_rules", rules={"rank_by": "average"})
    correct(season, "amend_rules", rules={"counting": "all"})
    bulletin = season.bulletin()
    assert (bulletin["counting"]["rank_by"], bulletin["counting"]["counting"]) == ("score", "best")
    assert [(row["member"], row["value"], row["points"]) for row in bulletin["standings"][:2]] == [
        (1, 65, 16),
        (2, 60, 20),
    ]


def test_the_race_has_the_standings_as_they_were_after_each_day(club):
    season = six_boompjes(club, counting="best", cap=2, rank_by="score")
    assert values_by_day(season.state)[1] == [14, 60, 65]


def level_at_the_top(club, **rules):
    """Members 1, 5 and 9 have 10 points, with card scores of 9, 30 and 12."""
    season = club.open_season(**rules)
    for table, scores in [([1, 2, 3, 4], [9, 3, -4, -8]), ([5, 6, 7, 8], [30, 10, -10, -30])]:
        play(season, table, scores=scores)
    play(season, [9, 10, 11, 12], scores=[12, 4, -6, -10])
    return season


def final_places(season, **query):
    return [standings(season, **query)[member]["final_place"] for member in (1, 5, 9, 2)]


def test_a_shared_title_has_several_champions_and_no_tiebreak(club):
    season = level_at_the_top(club, title="shared").after(finish_season)
    title = season.championship()
    assert (title["status"], title["champion"], title["champions"]) == ("decided", None, [1, 5, 9])
    assert (title["vice_champions"], title["tiebreak"], final_places(season)) == ([], None, [1, 1, 1, 4])
    assert season.refused(draw_tiebreak, volunteers=[2]) == (409, "no_tiebreak")
    assert column(club.honours()[0]["champions"], "member") == [1, 5, 9]


def test_the_higher_card_score_takes_the_title_and_equal_scores_share_it(club):
    season = level_at_the_top(club, title="score").after(finish_season)
    title = season.championship()
    assert (title["champion"], title["vice_champions"], final_places(season)) == (5, [9], [3, 1, 2, 4])
    assert [standings(season)[member]["rank"] for member in (1, 5, 9)] == [1, 1, 1]
    correct(season, "replace_totals", boompje=3, scores=[30, 4, -6, -28])
    assert (season.championship()["champions"], final_places(season)) == ([5, 9], [3, 1, 1, 4])


def test_only_the_boompjes_that_count_bring_their_card_score_to_the_title(club):
    season = level_at_the_top(club, title="score", cap=1)
    play(season, [1, 2, 3, 4], scores=[90, -20, -30, -40])
    assert season.after(finish_season).championship()["champion"] == 5


def test_a_tiebreak_gives_final_places_and_leaves_the_ranks(club):
    season = level_at_the_top(club, tiebreak_deals=1).after(finish_season, close_days=True)
    assert (season.standings()["status"], final_places(season)) == ("tiebreak", [None] * 4)
    season.when(draw_tiebreak, volunteers=[2], seed=1)
    season.boompje(4).when(record_deal, contract="pico", won=[9], lost=[1])
    assert (season.standings()["champions"], final_places(season)) == ([9], [3, 2, 1, 4])
    assert (season.player(1)["standing"]["rank"], season.bulletin()["champions"]) == (1, [])
    assert final_places(season, through=SEPTEMBER) == [3, 2, 1, 4]

    made = correct(season, "amend_rules", rules={"title": "shared"})
    assert (season.championship()["superseded_boompjes"], final_places(season)) == ([4], [1, 1, 1, 4])
    undo(season, made)
    assert final_places(season) == [3, 2, 1, 4]


def test_nobody_has_a_final_place_before_the_end(club):
    season = level_at_the_top(club, title="score")
    made = correct(season, "replace_totals", boompje=1, scores=[40, 3, -4, -39])
    after = made["changes"]["championship"]["after"]
    assert (after["champion"], after["provisional"]) == (1, True)
    assert (season.standings()["champions"], final_places(season)) == ([], [None] * 4)
    play(season, [1, 2, 3, 4], day=OCTOBER)
    season.when(finish_season)
    assert final_places(season, through=SEPTEMBER) == [None] * 4
    assert final_places(season.after(reopen_season, reason="Te vroeg")) == [None] * 4


def test_a_league_of_another_game_is_kept_by_totals_that_do_not_sum_to_zero(club):
    assert club.open_season(2025).seat([1, 2, 3, 4], day="2025-09-22")[0].refused(
        record_totals, scores=[120, 80, 40, 0]
    ) == (422, "totals_unbalanced")
    season = club.open_season(zero_sum=False, rank_by="score")
    (sheet,) = play(season, [1, 2, 3, 4], scores=[120, 80, 40, 0])
    made = correct(season, "replace_totals", boompje=1, scores=[120, 80, 140, 5])
    assert (sheet["warnings"], made["warnings"]) == ([], [])
    assert [(member, row["value"]) for member, row in standings(season).items()] == [
        (3, 140),
        (1, 120),
        (2, 80),
        (4, 5),
    ]
    made = correct(season, "amend_rules", rules={"zero_sum": True})
    assert column(made["warnings"], "code") == ["scores_not_zero"]
