from datetime import date
from fractions import Fraction

import pytest

from domain.club.members import add_member, change_member
from domain.imports.stored import ResultImported
from domain.season.attendance import PlayerSignedIn, sign_in, sign_out
from domain.season.bulletins import BulletinPublished, publish_bulletin
from domain.season.calendar import DayClosed, DayReopened, add_day, cancel_day, close_day, move_day, reopen_day
from domain.season.draw.draw_outs import turns_taken
from domain.season.draw.rounds import (
    DrawnTable,
    PlayerDrawnOut,
    RoundDrawn,
    add_table,
    draw_round,
    redraw_round,
    swap_players,
    withdraw_round,
)
from domain.season.sheets.lines import finish_early, record_deal, record_totals
from tests.http.season.steps import DAYS, column, vragen
from tests.rules.corrections.steps import correct, undo
from tests.rules.season.steps import play, standings
from tests.support.rules import text

SEPTEMBER = date(2026, 9, 28)


@pytest.fixture
def day(season):
    return season.day(DAYS[0])


def arrive(day, members, **body):
    return [day.after(sign_in, member, body).view() for member in members][-1]


def seated(drawn):
    return sorted(member for boompje in drawn["boompjes"] for member in boompje["players"])


def test_a_season_has_the_ten_fourth_mondays(season):
    assert column(season.view()["days"], "date") == DAYS


def test_the_calendar_refuses_what_cannot_be(season):
    play(season, [1, 2, 3, 4])
    assert season.refused(add_day, "2027-09-01") == (422, "outside_season")
    assert season.refused(add_day, DAYS[1]) == (409, "day_exists")
    assert season.refused(cancel_day, DAYS[0]) == (409, "day_played")
    assert season.refused(draw_round, "2026-09-29") == (404, "not_a_play_day")


@pytest.mark.parametrize(("minute", "late"), [(45, False), (46, True)])
def test_signing_in_after_a_quarter_to_two_is_late(club, day, minute, late):
    club.now = club.now.replace(month=9, day=28, hour=13, minute=minute, second=30)
    assert day.when(sign_in, 1) == [PlayerSignedIn(SEPTEMBER, 1, late, fourth_round=False)]
    assert column(day.view()["attendance"], "late") == [late]


def test_those_signed_in_are_drawn_and_a_seed_repeats_the_draw(day):
    arrive(day, range(1, 12))
    day.when(sign_out, 11)
    preview = day.trial().after(draw_round, volunteers=[5]).round()

    drawn = day.after(draw_round, volunteers=[5], seed=preview["seed"]).round()

    assert drawn == preview
    assert sorted(seated(drawn) + drawn["drawn_out"]) == list(range(1, 11))
    assert (drawn["drawn_out"][0], column(drawn["draw_outs"], "cause")) == (5, ["volunteer", "lot"])


def test_each_draw_out_is_an_event(day):
    assert day.when(draw_round, tables=[[1, 2, 3, 4]], drawn_out=[5, 6]) == [
        RoundDrawn(SEPTEMBER, round=1, tables=(DrawnTable(1, (1, 2, 3, 4)),), seed=None),
        PlayerDrawnOut(SEPTEMBER, round=1, member=5, cause="by_hand"),
        PlayerDrawnOut(SEPTEMBER, round=1, member=6, cause="by_hand"),
    ]


def test_a_closed_day_takes_no_round_until_it_is_reopened(day):
    day.given(DayClosed(SEPTEMBER))
    assert day.refused(draw_round, players=[1, 2, 3, 4]) == (409, "day_closed")
    assert day.when(reopen_day, reason=" Nog  een ronde ") == [DayReopened(SEPTEMBER, text("Nog een ronde"))]
    day.when(draw_round, players=[1, 2, 3, 4])


def test_spread_seating_lets_everyone_meet(club, day):
    for number in range(13, 17):
        club.when(add_member, name=f"Speler {number}")
    first, second = (day.after(draw_round, players=list(range(1, 17)), seed=1).round()["boompjes"] for _ in range(2))
    assert {len({*one["players"]} & {*other["players"]}) for one in first for other in second} == {1}


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({}, (409, "too_few_players")),
        ({"players": [1, 2, 3]}, (422, "too_few_players")),
        ({"players": [1, 2, 3, 99]}, (422, "unknown_member")),
        ({"players": [1, 2, 3, 4], "volunteers": [5]}, (422, "not_in_round")),
        ({"tables": [[1, 2, 3, 4], [4, 5, 6, 7]]}, (422, "player_twice")),
        ({"tables": [[1, 2, 3, 4]], "drawn_out": [4]}, (422, "player_twice")),
        ({"tables": [[1, 2, 3]]}, (422, "wrong_length")),
        ({"tables": [[1, 2, 3, 4]], "players": [1, 2, 3, 4]}, (422, "mixed_draw")),
    ],
)
def test_a_bad_draw_is_refused(day, body, refusal):
    assert day.refused(draw_round, body) == refusal


def test_a_retired_member_is_not_seated(club, day):
    club.when(change_member, 4, retired=True)
    assert day.refused(draw_round, players=[1, 2, 3, 4]) == (409, "member_retired")


def test_the_fourth_round_is_for_those_who_ask_and_costs_no_turn(season, day):
    arrive(day, range(1, 10))
    for table in ([1, 2, 3, 4], [1, 2, 3, 4], [1, 6, 7, 8]):
        play(season, table)
    assert day.refused(draw_round) == (409, "too_few_players")
    arrive(day, range(1, 6), fourth_round=True)

    drawn = day.after(draw_round).round()

    assert seated(drawn) == [2, 3, 4, 5]
    assert [(one["member"], one["cause"], one["turn"]) for one in drawn["draw_outs"]] == [(1, "most_boompjes", False)]
    assert standings(season)[1]["draw_outs"] == 0
    assert day.refused(draw_round, players=[1, 2, 3, 4]) == (409, "too_many_rounds")
    assert day.refused(draw_round, players=[1, 2, 3, 4], round=2) == (409, "round_exists")


def test_late_arrivals_make_a_table_with_those_drawn_out(season, day):
    arrive(day, range(1, 7))
    (playing,) = season.seat([1, 2, 3, 4], drawn_out=[5, 6])
    playing.when(record_deal, vragen(1, 2))
    assert arrive(day, [7])["attendance"][-1]["late"]
    assert day.refused(add_table, 1) == (409, "too_few_players")
    assert day.refused(add_table, 1, players=[4, 5, 6, 7]) == (409, "already_in_round")
    arrive(day, [8])

    drawn = day.after(add_table, 1).round()

    assert (column(drawn["boompjes"], "players"), drawn["drawn_out"]) == ([[1, 2, 3, 4], [5, 6, 7, 8]], [])
    assert len(playing.view()["lines"]) == 1


def test_players_change_places_until_their_table_has_a_line(season, day):
    first, _ = season.seat([1, 2, 3, 4], [5, 6, 7, 8], drawn_out=[9])
    for pair in ([1, 5], [2, 9], [8, 10]):
        drawn = day.after(swap_players, 1, players=pair).round()
    assert (column(drawn["boompjes"], "players"), drawn["drawn_out"]) == ([[5, 9, 3, 4], [1, 6, 7, 10]], [2])

    first.when(record_deal, vragen(3, 4))

    assert day.refused(swap_players, 1, players=[3, 6]) == (409, "table_started")
    assert day.refused(redraw_round, 1) == (409, "table_started")
    assert day.after(swap_players, 1, players=[2, 6]).round()["drawn_out"] == [6]


@pytest.mark.parametrize("signs_out_first", [True, False])
def test_giving_up_a_seat_to_go_home_costs_no_turn_and_leaves_them_on_the_list(season, day, signs_out_first):
    arrive(day, range(1, 7))
    day.when(sign_out, 6)  # a slip of the finger
    season.seat([1, 2, 3, 4], drawn_out=[5])
    steps = [lambda: day.when(sign_out, 2), lambda: day.when(swap_players, 1, players=[2, 5])]
    for step in steps if signs_out_first else reversed(steps):
        step()
    assert (turns_taken(season.state), day.round()["drawn_out"]) == ({}, [])
    assert day.after(close_day).view()["went_home"] == [2]


def test_who_sat_a_round_out_keeps_that_turn_on_going_home(season, day):
    arrive(day, range(1, 7))
    (table,) = season.seat([1, 2, 3, 4], drawn_out=[5, 6])
    day.when(sign_out, 5)
    day.when(swap_players, 1, players=[2, 6])
    table.when(record_totals, scores=[0, 0, 0, 0])
    day.when(sign_out, 2)
    assert (turns_taken(season.state), day.view()["went_home"]) == ({2: 1, 5: 1}, [2, 5])


def test_a_redrawn_round_gets_new_numbers_and_takes_in_who_came_since(season, day):
    arrive(day, range(1, 8))
    day.when(draw_round)
    arrive(day, [8])

    drawn = day.after(redraw_round, 1).round()

    assert (column(drawn["boompjes"], "number"), seated(drawn), drawn["drawn_out"]) == ([2, 3], list(range(1, 9)), [])
    assert column(season.boompjes(), "number") == [2, 3]
    assert season.refused(record_totals, 1, scores=[0, 0, 0, 0]) == (409, "boompje_void")


def test_a_bulletin_stays_as_it_was_published(season, day):
    play(season, [1, 2, 3, 4])
    (late,) = season.seat([4, 3, 2, 1])
    bulletin = day.after(close_day).season.bulletin()
    published = next(record for record in season.records if isinstance(record.data, BulletinPublished))
    assert (bulletin["published_position"], bulletin["hash"]) == (published.position, published.hash)
    assert (bulletin["missing_sheets"], column(bulletin["standings"], "points")) == ([2], [10, 6, 3, 1])
    assert day.refused(draw_round, players=[1, 2, 3, 4]) == (409, "day_closed")

    late.when(record_totals, scores=[30, 10, -10, -30])

    assert season.bulletin(1)["standings"] == bulletin["standings"]
    rows = season.standings()["standings"]
    assert [(row["member"], row["rank"]) for row in rows] == [(1, 1), (4, 1), (2, 3), (3, 3)]
    assert season.after(publish_bulletin).bulletin()["bulletin"] == 2


def test_standings_tell_a_players_season(season):
    play(season, [1, 2, 3, 4], dames=[3, 1, 0, 0])
    season.seat([2, 3, 4, 5], drawn_out=[1])
    (boompje,) = season.seat([1, 2, 3, 4], day=DAYS[1])
    for deal in (vragen(1, 2, 9), vragen(1, 3, 5), {"contract": "miserie", "won": [2]}):
        boompje.when(record_deal, deal)
    boompje.when(finish_early, reason="Te laat.")

    player = season.player(1)

    # Scores in October: 1 has 3 - 5 - 5, 2 has 3 + 5 + 15, 3 has -3 - 5 - 5, 4 has -3 + 5 - 5.
    row = player["standing"]
    assert [(one["date"], one["points"]) for one in row["per_day"]] == [(DAYS[0], 10), (DAYS[1], 3)]
    assert (row["places"], row["score"], row["left"], row["draw_outs"], row["dames"]) == ([1, 0, 1, 0], 23, 28, 1, 3)
    assert player["contracts"] == [{"contract": "vragen", "made": 1, "lost": 1}]
    assert column(player["boompjes"], "counted") == [True, True]
    assert standings(season, through=DAYS[0])[1]["points"] == 10


def test_a_guest_plays_and_pays_and_is_not_ranked(club, season):
    guest = club.when(add_member, name="Urs", guest=True)[0].member
    play(season, [guest, 1, 2, 3], dames=[4, 0, 0, 0])
    club.when(change_member, guest, guest=False)

    table = season.standings()

    assert [(row["member"], row["rank"], row["points"]) for row in table["standings"]] == [
        (1, 1, 6),
        (2, 2, 3),
        (3, 3, 1),
    ]
    assert (column(table["guests"], "member"), season.dames()["owed"]) == ([guest], 80)
    assert season.championship()["damesvangers"] == []


def test_the_first_tick_or_draw_on_a_day_that_is_not_the_next_is_warned_of(club, season):
    december, march = season.day(DAYS[3]), season.day(DAYS[6])  # it is 1 December
    assert march.trial().warned(draw_round, players=[1, 2, 3, 4]).keys() == {"not_the_next_day"}
    assert march.warned(sign_in, 1) == {
        "not_the_next_day": "This is 22 March 2027, but the next play day is 28 December 2026."
    }
    assert (december.warned(sign_in, 1), season.day(DAYS[0]).warned(sign_in, 1)) == ({}, {})
    club.now = club.now.replace(day=28)
    assert season.day(DAYS[2]).warned(sign_in, 1).keys() == {"not_the_next_day"}


def test_a_withdrawn_round_leaves_nothing_behind(season, day):
    season.seat([1, 2, 3, 4], drawn_out=[5])
    (second,) = season.seat([1, 2, 3, 5])
    assert day.refused(withdraw_round, 1) == (409, "later_round")
    second.when(record_deal, vragen(1, 2))
    assert day.refused(withdraw_round, 2) == (409, "table_started")
    correct(season, "void_line", boompje=2, line=1)
    day.when(redraw_round, 2)

    day.after(withdraw_round, 2).when(withdraw_round, 1)

    assert (day.view()["status"], day.view()["rounds"], season.boompjes()) == ("planned", [], [])


def test_a_played_day_moves_with_all_that_was_played_and_corrected_on_it(season, day):
    (sheet,) = season.seat([1, 2, 3, 4], drawn_out=[5])
    sheet.when(record_totals, scores=[9, 3, -3, -9], dames=[4, 0, 0, 0])
    season.given(ResultImported(1, SEPTEMBER, 1, 7, Fraction(6), 0))
    mends = [
        correct(season, "mend_draw_outs", date=DAYS[0], round=1, drawn_out=[6]),
        correct(season, "void_result", result=1),
    ]
    day.when(close_day)
    assert day.refused(move_day, "2026-09-21") == (409, "day_played")
    assert day.refused(move_day, DAYS[1], True) == (409, "day_exists")

    day.when(move_day, "2026-09-21", True)
    for mend in mends:
        undo(season, mend)

    moved = season.day("2026-09-21").view()
    assert (moved["status"], moved["bulletin"], moved["bulletin_outdated"]) == ("closed", 1, True)
    assert (moved["rounds"][0]["drawn_out"], column(moved["results"], "member")) == ([5], [7])
    assert (season.standings()["days"], season.dames(through="2026-09-21")["owed"]) == (["2026-09-21"], 80)


def test_a_cancelled_day_comes_back_without_its_old_rounds(season, day):
    season.seat([1, 2, 3, 4])
    correct(season, "void_boompje", boompje=1)
    day.when(cancel_day, reason="Sneeuw")
    assert column(season.view()["cancelled"], "date") == [DAYS[0]]

    day.when(add_day)

    assert (day.view()["status"], day.view()["rounds"], season.view()["cancelled"]) == ("planned", [], [])
    drawn = day.after(draw_round, players=[5, 6, 7, 8]).round()
    assert (drawn["round"], column(drawn["boompjes"], "table")) == (1, [1])


def test_a_draw_leaves_a_correction_of_who_is_a_guest_alone(club, season):
    guest = club.when(add_member, name="Urs", guest=True)[0].member
    season.seat([1, 2, 3, 4], drawn_out=[guest])
    correct(season, "mend_guest", member=guest, guest=False)
    play(season, [guest, 1, 2, 3])
    assert standings(season)[guest]["points"] == 10


def test_someone_who_retired_after_signing_in_holds_nobody_up(club, day):
    arrive(day, range(1, 7))
    club.when(change_member, 6, retired=True)
    assert day.warned(draw_round, volunteers=[5]) == {"member_retired": "Speler 6 has left the club, and is not drawn."}
    assert (seated(day.round()), column(day.view()["attendance"], "member")) == ([1, 2, 3, 4], [1, 2, 3, 4, 5])
    club.when(change_member, 4, retired=True)
    assert seated(day.after(swap_players, 1, players=[4, 5]).round()) == [1, 2, 3, 5]


def test_someone_who_leaves_after_the_draw_is_marked_until_the_sheet_is_in(season, day):
    arrive(day, range(1, 6))
    (sheet,) = season.seat([1, 2, 3, 4], drawn_out=[5])
    assert (day.warned(sign_out, 5), day.warned(sign_out, 2).keys()) == ({}, {"still_seated"})
    assert column(day.round()["boompjes"], "left") == [[2]]
    sheet.when(record_totals, scores=[9, 3, -3, -9])
    assert column(day.round()["boompjes"], "left") == [[]]


def test_a_bulletin_is_outdated_by_its_own_days_only(season, day):
    play(season, [1, 2, 3, 4])
    day.when(close_day)
    play(season, [5, 6, 7, 8], day=DAYS[1])
    assert not day.view()["bulletin_outdated"]
    assert season.warned(publish_bulletin, through=DAYS[0]).keys() == {"bulletin_unchanged"}
    correct(season, "replace_totals", boompje=1, scores=[-30, -10, 10, 30])
    assert day.view()["bulletin_outdated"]
