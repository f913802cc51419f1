import pytest

from domain.club.members import add_member
from domain.kas.recording import record_payments
from domain.season.draw.rounds import draw_round
from domain.season.sheets.lines import TiebreakDealRecorded, record_deal, record_penalty, record_totals
from domain.season.title import (
    draw_tiebreak,
    finish_season,
    forfeit,
    postpone_tiebreak,
    reopen_season,
    withdraw_forfeit,
)
from tests.http.season.steps import DAYS, column, vragen
from tests.rules.season.steps import play, standings


def tie(season, leaders):
    """Members 1 to `leaders` win one boompje each, from three others who stay below ten points."""
    others = iter(range(13, 40))
    tables = [[leader, next(others), next(others), next(others)] for leader in range(1, leaders + 1)]
    for number in range(13, 13 + 3 * leaders):
        season.club.when(add_member, name=f"Speler {number}")
    play(season, *tables)
    return season.after(finish_season).championship()


def draw(season, *volunteers):
    tables = season.after(draw_tiebreak, volunteers=volunteers, seed=1).championship()["tiebreak"]["boompjes"]
    return [(season.boompje(table["number"]), table) for table in tables]


def deal(boompje, *deals):
    return [boompje.after(record_deal, one).view() for one in deals][-1]


def sol(member, tricks=5):
    return {"contract": "sol5", "players": [member], "tricks": tricks}


def state(season):
    title = season.championship()
    return title["status"], title["contenders"], title["champion"]


def test_prizes_are_provisional_until_a_sole_leader_is_champion(club, season):
    assert season.refused(finish_season) == (409, "nothing_played")
    play(season, [1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], dames=[0, 0, 0, 4])
    season.when(draw_round, DAYS[0], tables=[[1, 4, 8, 12]])
    assert season.refused(finish_season) == (409, "boompjes_open")
    season.when(record_totals, 4, scores=[9, -3, -3, -3], dames=[0, 2, 2, 0])
    assert season.championship()["provisional"]
    assert club.honours() == []

    title = season.after(finish_season).championship()

    assert (title["status"], title["provisional"], title["champion"]) == ("decided", False, 1)
    assert (title["vice_champions"], title["damesvangers"]) == ([5, 9], [4, 8])
    assert title["top_ten"] == [1, 5, 9, 2, 6, 10, 4, 8, 12, 3, 7, 11]  # three share tenth place
    assert club.honours()[0]["champion"] == {"member": 1, "name": "Speler 1"}
    assert season.refused(draw_tiebreak) == (409, "no_tiebreak")


def test_a_finished_season_takes_payments_and_no_rounds_until_it_is_reopened(season):
    play(season, [1, 2, 3, 4])
    season.when(finish_season)
    october = season.day(DAYS[1])
    assert october.refused(draw_round, players=[1, 2, 3, 4]) == (409, "season_finished")
    season.when(record_payments, payments=[{"member": 1, "amount": 20}])
    assert season.after(reopen_season, reason="Inhaaldag.").championship()["status"] == "running"
    october.when(draw_round, players=[1, 2, 3, 4])


def test_twenty_nine_boompjes_can_win_the_title(club):
    season = club.open_season(seating="lot")
    for index in range(30):
        play(season, [5 if index == 0 else 1, 2, 3, 4], day=DAYS[index // 3])
    assert season.after(finish_season).championship()["champion"] == 1
    assert [(row["played"], row["points"]) for row in standings(season).values()][:2] == [(29, 290), (30, 180)]


def test_two_leaders_play_four_deals_and_a_volunteer_cannot_win(season):
    title = tie(season, 2)
    assert (title["tiebreak"]["phase"], title["tiebreak"]["volunteers_needed"]) == ("awaiting_draw", 2)
    assert season.refused(draw_tiebreak, volunteers=[7]) == (422, "wrong_volunteers")
    assert season.refused(draw_tiebreak, volunteers=[1, 7]) == (422, "volunteer_contends")
    ((boompje, _),) = draw(season, 7, 8)
    deal(boompje, sol(2), {"contract": "solo_slim", "won": [7]}, sol(7))
    assert state(season) == ("tiebreak", [1, 2], None)

    sheet = deal(boompje, {"contract": "dames", "caught": [{"member": 8, "dames": 4}]})

    assert state(season) == ("decided", [], 2)
    assert (sheet["status"], column(sheet["seats"], "points")) == ("finished", [None] * 4)
    assert season.championship()["vice_champions"] == [1]
    assert [(row["rank"], row["played"]) for row in standings(season).values()][:2] == [(1, 1), (1, 1)]
    assert (season.dames()["owed"], season.championship()["damesvangers"]) == (80, [])
    assert len(season.events(TiebreakDealRecorded)) == 4
    assert boompje.refused(record_deal, sol(1)) == (409, "boompje_finished")


def test_partners_stay_level_through_three_extra_deals(season):
    tie(season, 2)
    ((boompje, _),) = draw(season, 7, 8)
    deal(boompje, *[vragen(1, 2)] * 7)
    assert season.championship()["tiebreak"]["phase"] == "sudden_death"
    assert state(season) == ("tiebreak", [1, 2], None)
    deal(boompje, vragen(1, 7, tricks=7))
    assert state(season) == ("decided", [], 2)


def test_who_drops_out_in_sudden_death_stays_out_although_they_would_have_led(season):
    assert tie(season, 3)["tiebreak"]["volunteers_needed"] == 1
    ((boompje, _),) = draw(season, 7)
    deal(boompje, *[sol(7)] * 4, vragen(1, 2))
    assert state(season) == ("tiebreak", [1, 2], None)

    sheet = deal(boompje, {"contract": "solo_slim", "won": [3]}, sol(1))

    assert max(sheet["seats"], key=lambda one: one["score"])["member"] == 3
    assert column(season.championship()["ranking"], "member")[:3] == [1, 2, 3]


def test_four_leaders_need_no_volunteer_and_losers_rank_by_their_score(season):
    tie(season, 4)
    ((boompje, _),) = draw(season)
    deal(boompje, sol(4), sol(4), sol(4), vragen(2, 3))
    title = season.championship()
    assert (title["champion"], title["vice_champions"]) == (4, [2, 3])
    assert column(title["ranking"], "rank")[:4] == [1, 2, 2, 4]


@pytest.mark.parametrize(("leaders", "per_table"), [(5, [3, 2]), (9, [3, 3, 3])])
def test_five_or_more_are_split_and_the_winners_play_a_next_stage(season, leaders, per_table):
    assert tie(season, leaders)["tiebreak"]["volunteers_needed"] == 3
    tables = draw(season, 10, 11, 12)
    assert [len(table["contenders"]) for _, table in tables] == per_table
    winners = sorted(table["contenders"][0] for _, table in tables)
    for boompje, table in tables:
        assert season.refused(draw_tiebreak) == (409, "tiebreak_under_way")
        deal(boompje, *[sol(table["contenders"][0])] * 4)
    assert state(season) == ("tiebreak", winners, None)

    losers = sorted(set(range(1, leaders + 1)) - set(winners))
    ((final, table),) = draw(season, *losers[: 4 - len(winners)])
    assert table["scores"] == [0, 0, 0, 0]
    deal(final, *[sol(winners[-1])] * 4)

    title = season.championship()
    assert (title["champion"], title["vice_champions"]) == (winners[-1], winners[:-1])


def test_a_tiebreak_takes_penalties_and_a_late_one_can_open_it_again(season):
    tie(season, 2)
    ((boompje, _),) = draw(season, 7, 8)
    deal(boompje, *[sol(7)] * 3)
    boompje.when(record_penalty, kind="revoke", players=[1], during="vragen")
    assert state(season) == ("decided", [], 2)
    boompje.when(record_penalty, kind="troel_unannounced", players=[2])
    assert state(season) == ("tiebreak", [1, 2], None)
    deal(boompje, sol(1))
    assert state(season) == ("decided", [], 1)


def test_an_absent_contender_can_forfeit(season):
    tie(season, 3)
    assert season.after(forfeit, member=1).championship()["tiebreak"]["volunteers_needed"] == 2
    ((boompje, _),) = draw(season, 7, 8)
    deal(boompje, sol(2))

    title = season.after(forfeit, member=2, reason="Ziek naar huis.").championship()

    assert (title["champion"], title["vice_champions"], boompje.view()["status"]) == (3, [2], "finished")
    assert season.after(withdraw_forfeit, 2).championship()["contenders"] == [2, 3]


def test_the_board_can_set_another_date(season):
    assert tie(season, 2)["tiebreak"]["date"] == DAYS[0]
    season.when(postpone_tiebreak, date="2027-07-05")
    ((boompje, _),) = draw(season, 7, 8)
    assert boompje.view()["date"] == "2027-07-05"
