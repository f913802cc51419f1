"""Why a rank moved: in words, and over random seasons, rulebooks and corrections against the plain reference."""

import datetime as dt
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from domain.imports.stored import ResultImported
from domain.season.bulletins import publish_bulletin
from domain.season.calendar import DayMoved
from domain.season.sheets.lines import record_totals
from projections.season.standings.movement import Movements, Snapshot
from tests.http.season.steps import DAYS
from tests.rules.corrections.steps import correct
from tests.rules.merging.test_merging import merge, unmerge
from tests.rules.season.reference import Sheet, points_at
from tests.rules.season.steps import play
from tests.rules.season.test_counting_at_random import MEMBERS, League
from tests.support.rules.stream import as_date, plain


def published(season, number):
    return Snapshot.published(season.as_of(season.state.bulletin(number).last).state, number)


def movements(season, bulletin=1, until=None, through=dt.date.max):
    now = published(season, until) if until else Snapshot.counted(season.state, through)
    return Movements(published(season, bulletin), now, season.position, season.localizer)


def told(season, member, **ends):
    return [(one.kind, one.value_exact) for one in movements(season, **ends).of(member).causes]


def after_one_day(club, **rules):
    """Members 1 to 4 have 10, 6, 3 and 1 points, and that is published."""
    season = club.open_season(**rules)
    play(season, [1, 2, 3, 4])
    return season.after(publish_bulletin, {})


def test_it_says_what_was_corrected_and_played_and_who_passed(club):
    season = after_one_day(club)
    correct(season, "replace_totals", boompje=1, scores=[3, 9, -3, -9])
    play(season, [3, 2, 4, 1], day=DAYS[1])
    who, moved = season.localizer.who, movements(season).of(1)
    assert moved.sentences == [
        f"{who(1)} fell from rank 1 to rank 3.",
        "Points: from 10 to 7.",
        "Boompje 1 of 28 September 2026 was corrected from 10 to 6: −4.",
        "Played a boompje on 26 October 2026: +1.",
        f"{who(1)} was passed by {who(2)} and {who(3)}.",
    ]
    assert (moved.passed, moved.passed_by, movements(season).of(3).passed) == ([], [2, 3], [1])


@pytest.mark.parametrize(
    ("rules", "causes"),
    [
        ({"counting": "best", "cap": 1}, [("played", "10"), ("dropped", "-3")]),
        ({"counting": "first", "cap": 1}, [("played", "10"), ("dropped", "-10")]),
        ({"rank_by": "average"}, [("played", "7/2")]),
        ({"rank_by": "average", "counting": "best", "cap": 1}, [("played", "7/2"), ("dropped", "7/2")]),
    ],
)
def test_a_win_after_a_third_place(club, rules, causes):
    season = after_one_day(club, **rules)
    play(season, [3, 1, 2, 4], day=DAYS[1])
    assert told(season, 3) == causes


def test_a_change_of_rules_is_one_cause_and_names_no_money(club):
    season = after_one_day(club)
    correct(season, "amend_rules", rules={"dame_cents": 35})
    assert told(season, 1) == []
    correct(season, "amend_rules", rules={"place_points": [12, 6, 3, 1], "dame_cents": 45})
    assert told(season, 1) == [("rules", "2")]
    words = " ".join(movements(season).of(1).sentences)
    assert "12" in words
    assert "€" not in words


def test_a_late_sheet_is_play_and_a_restored_one_a_correction(club):
    season = club.open_season()
    play(season, [1, 2, 3, 4])
    correct(season, "void_boompje", boompje=1)
    (late,) = season.seat([2, 1, 3, 4])
    season.when(publish_bulletin, {})
    late.when(record_totals, scores=[9, 3, -3, -9])
    correct(season, "restore_boompje", boompje=1)
    assert told(season, 1) == [("corrected", "10"), ("played", "6")]


def test_a_seat_that_goes_to_someone_else_moves_its_points(club):
    season = after_one_day(club)
    correct(season, "replace_player", boompje=1, member=1, by=5)
    assert (told(season, 1), told(season, 5)) == ([("corrected", "-10")], [("corrected", "10")])
    assert plain(movements(season).of(1).after) == {"rank": None, "value": 0, "value_exact": "0"}


def test_a_correction_to_a_best_boompje_costs_only_what_the_next_best_lacks(club):
    season = club.open_season(counting="best", cap=1)
    play(season, [1, 2, 3, 4])
    play(season, [2, 1, 3, 4])
    season.when(publish_bulletin, {})
    correct(season, "replace_totals", boompje=1, scores=[-9, 3, -3, 9])
    assert told(season, 1) == [("corrected", "-4")]


@pytest.mark.parametrize(
    ("action", "fields", "sentence"),
    [
        ("void_boompje", {"boompje": 1}, "Boompje 1 of 28 September 2026 was taken away by a correction: −10."),
        ("reopen_boompje", {"boompje": 1}, "Boompje 1 of 28 September 2026 was reopened: −10."),
        ("mend_guest", {"member": 1, "guest": True}, "Now a guest: −10."),
    ],
)
def test_leaving_the_standings_is_explained_to_those_who_gain_by_it_too(club, action, fields, sentence):
    season = after_one_day(club)
    season.given(ResultImported(1, as_date(DAYS[0]), round=2, member=2, points=Fraction(1), dames=0))
    correct(season, action, **fields)
    assert [one.explanation for one in movements(season).of(1).causes] == [sentence]
    assert movements(season).of(2).closing[0].startswith(f"No longer ranked: {season.localizer.who(1)}")


def test_an_imported_result_is_played_and_then_corrected(club):
    season = after_one_day(club)
    season.given(ResultImported(1, as_date(DAYS[1]), round=1, member=1, points=Fraction(10), dames=0))
    season.when(publish_bulletin, {})
    correct(season, "replace_result", result=1, points_exact="19/3")
    assert (told(season, 1), told(season, 1, bulletin=2)) == ([("played", "19/3")], [("corrected", "-11/3")])


def test_a_day_that_moves_behind_another_changes_which_boompje_is_first(club):
    season = club.open_season(counting="first", cap=1)
    play(season, [1, 2, 3, 4])
    play(season, [2, 1, 3, 4], day=DAYS[1])
    season.when(publish_bulletin, {})
    season.given(DayMoved(as_date(DAYS[0]), dt.date(2026, 11, 2), boompjes=(1,)))
    (cause,) = movements(season).of(1).causes
    assert cause.explanation.startswith("Boompje 1 of 2 November 2026 was moved to that day: −4.")


def test_what_an_earlier_version_counted_otherwise_is_a_matter_of_rules(club):
    season = after_one_day(club)
    event = season.state.bulletin(1).data
    season.given(replace(event, bulletin=2, rows=(replace(event.rows[0], value=Fraction(11)), *event.rows[1:])))
    assert (told(season, 1, bulletin=2), told(season, 1, until=2)) == ([("rules", "-1")], [("rules", "1")])


def play_a_round(league):
    """On any day, so also as a late sheet. Gives nothing for a day that is full."""
    day, table = league.lot.choice(DAYS[:5]), league.lot.sample(MEMBERS, league.lot.choice([4, 5]))
    if (round := league.season.state.next_round(as_date(day))) <= 3:
        (boompje,) = league.season.seat(table, day=day)
        league.sheets[boompje.key] = Sheet(day, round, table, league.play(boompje, table))


def change_a_seat(league):
    number, sheet = league.lot.choice(list(league.sheets.items()))
    seated = {member for one in league.sheets.values() if one[:2] == sheet[:2] for member in one.players}
    if number not in league.void and (free := sorted(set(MEMBERS) - seated)):
        league.correct("replace_player", boompje=number, member=sheet.players[0], by=free[0])
        league.sheets[number] = sheet._replace(players=[free[0], *sheet.players[1:]])


def check(moved, before, after):
    """`before` and `after` are the reference's standings."""
    views = {member: moved.of(member) for member in MEMBERS}
    for member, view in views.items():
        (was, old, *_), (now, new, *_) = (rows.get(member, (None, "0")) for rows in (before, after))
        assert (view.before.rank, view.before.value_exact) == (was, old)
        assert (view.after.rank, view.after.value_exact) == (now, new)
        assert sum(Fraction(one.value_exact) for one in view.causes) == Fraction(new) - Fraction(old)
        both = [one for one in before.keys() & after.keys() if was and now and before[one][0] and after[one][0]]
        assert set(view.passed) == {one for one in both if before[one][0] < was and after[one][0] > now}
        assert set(view.passed_by) == {one for one in both if before[one][0] > was and after[one][0] < now}
        assert view.closing or not (was and now and was != now)
    return views


WAYS_OF_COUNTING = list(product(["first", "best", "all"], ["boompje", "day"], ["points", "score", "average"]))


@pytest.mark.parametrize("seed", range(2 * len(WAYS_OF_COUNTING)))
def test_the_causes_add_up_through_any_play_and_corrections(club, seed):
    lot = Random(seed)
    league = League(club, lot)
    season, bulletins = league.season, []
    way = dict(zip(("counting", "count_by", "rank_by"), WAYS_OF_COUNTING[seed % len(WAYS_OF_COUNTING)], strict=True))
    if not way.items() <= league.rules.items():
        league.rules |= way
        league.correct("amend_rules", rules=way)
    for _ in range(3):
        season.when(publish_bulletin, {"through": lot.choice(DAYS[2:5])})
        through = str(season.state.bulletins[-1].data.through)
        bulletins.append(league.expected(through=through))
        rules, sheets, guests = season.state.rules, dict(league.sheets), set(league.guests)
        steps = lot.choices([play_a_round, play_a_round, League.correct_something, change_a_seat], k=lot.randint(1, 4))
        for step in steps:
            step(league)
        for member, view in check(movements(season, len(bulletins)), bulletins[-1], league.expected()).items():
            # A sum could be made to fit by any one cause, so each kind must have its ground.
            kinds = {one.kind for one in view.causes}
            assert "rules" not in kinds or season.state.rules != rules
            assert "corrected" not in kinds or set(steps) != {play_a_round}
            assert "dropped" not in kinds or league.rules["counting"] != "all"
            if league.rules["rank_by"] != "average" and member not in league.guests | guests:
                new = [
                    one.scores[one.players.index(member)]
                    if league.rules["rank_by"] == "score"
                    else points_at(league.rules, one.scores, one.scores[one.players.index(member)])
                    for number, one in league.sheets.items()
                    if (number not in sheets or one.date > through)
                    and member in one.players
                    and number not in league.void
                ]
                assert sum(Fraction(one.value_exact) for one in view.causes if one.kind == "played") == sum(new)
    day = lot.choice(DAYS[:5])
    check(movements(season, 1, through=as_date(day)), bulletins[0], league.expected(through=day))
    check(movements(season, 1, until=3), bulletins[0], bulletins[2])
    start = Snapshot.counted(season.state, dt.date.min)
    check(Movements(start, published(season, 2), season.position, season.localizer), {}, bulletins[1])


@pytest.mark.parametrize("seed", range(8))
def test_a_merge_or_its_undoing_is_one_cause_whatever_else_happens(club, seed):
    league, into = League(club, lot := Random(seed)), max(MEMBERS) + 1
    season = league.season
    twin = lot.choice(lot.choice(list(league.sheets.values())).players)
    season.when(publish_bulletin, {})
    worth = Fraction(league.expected()[twin][1])
    merge(club, twin, into)
    assert (told(season, into), told(season, twin)) == ([("corrected", str(worth))], [("corrected", str(-worth))])
    season.when(publish_bulletin, {})
    unmerge(club, twin)
    assert told(season, into) == told(season, twin) == []
    for step in lot.choices([play_a_round, League.correct_something, change_a_seat], k=4):
        step(league)
    for member in (twin, into):
        view = movements(season, 2).of(member)
        difference = Fraction(view.after.value_exact) - Fraction(view.before.value_exact)
        assert sum(Fraction(one.value_exact) for one in view.causes) == difference
        assert (
            "rules" not in {one.kind for one in view.causes}
            or season.state.rules != published(season, 2).moment.season.rules
        )
