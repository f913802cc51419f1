import pytest

from domain.season.boompje import Totals
from domain.season.calendar import close_day
from domain.season.opening import open_season
from domain.season.sheets.lines import (
    BoompjeFinished,
    TotalsRecorded,
    finish_early,
    record_deal,
    record_penalty,
    record_totals,
)
from domain.season.sheets.margin import ScorekeeperChanged, hand_on_sheet
from tests.http.season.steps import DAYS, column, vragen
from tests.rules.corrections.steps import correct
from tests.rules.season.steps import play

LOST_PICO = {"contract": "pico", "lost": [1]}


@pytest.fixture
def boompje(season):
    return season.seat([1, 2, 3, 4])[0]


def test_a_deal_is_scored_explained_and_passes_the_deal_on(boompje):
    sheet = boompje.after(record_deal, vragen(1, 3, 9) | {"deal": 1}).view()
    assert sheet["lines"] == [
        {
            "line": 1,
            "deal": 1,
            "dealer": 1,
            "entry": vragen(1, 3, 9),
            "scores": [3, -3, 3, -3],
            "dames": [0, 0, 0, 0],
            "explanation": "8 tricks needed, 9 taken: 2 + 1 overtrick",
        }
    ]
    assert (sheet["status"], sheet["next_dealer"], column(sheet["seats"], "place")) == ("open", 2, [None] * 4)


@pytest.mark.parametrize(
    ("command", "form", "status", "code", "field"),
    [
        (record_deal, vragen(1, 5), 422, "not_at_table", "players"),
        (record_deal, vragen(1, 1), 422, "player_twice", "players"),
        (record_deal, vragen(1, 2, 14), 422, "out_of_range", "tricks"),
        (record_deal, vragen(1, 2) | {"deal": 2}, 409, "deal_out_of_turn", "deal"),
        (record_deal, {"contract": "vragen", "players": [1, 2]}, 400, "missing_field", "tricks"),
        (record_deal, {"contract": "sol5", "players": [1, 2], "tricks": 5}, 422, "wrong_length", "players"),
        (record_deal, vragen(1, 2) | {"bid": 9}, 400, "invalid_field", "bid"),
        (record_deal, {"contract": "dames", "caught": [{"member": 1}]}, 400, "invalid_field", "caught"),
        (record_deal, {"contract": "pico"}, 422, "wrong_declarers", "won"),
        (record_deal, {"contract": "pico", "won": [1, 2], "lost": [3, 4]}, 422, "wrong_declarers", "won"),
        (record_deal, {"contract": "pico", "won": [1], "lost": [1]}, 422, "player_twice", "lost"),
        (record_deal, {"contract": "abondance", "bid": 13, "won": [1]}, 422, "out_of_range", "bid"),
        (record_deal, {"contract": "dames", "caught": [{"member": 1, "dames": 3}]}, 422, "dames_not_four", "caught"),
        (record_penalty, {"kind": "revoke", "players": [1]}, 422, "contract_needed", "during"),
        (record_penalty, {"kind": "other_fault", "players": [1], "during": "pico"}, 422, "note_needed", "note"),
        (record_penalty, {"kind": "miscount", "players": [1]}, 422, "wrong_length", "players"),
        (
            record_penalty,
            {"kind": "dame_withheld", "players": [1], "ends_deal": False},
            422,
            "always_ends_deal",
            "ends_deal",
        ),
        (record_totals, {"scores": [1, 0, 0, 0]}, 422, "totals_unbalanced", "scores"),
        (record_totals, {"scores": [0, 0, 0, 0], "dames": [3, 0, 0, 0]}, 422, "totals_unbalanced", "dames"),
        (record_totals, {"scores": [0, 0, 0]}, 422, "wrong_length", "scores"),
    ],
)
def test_bad_input_names_its_field(boompje, command, form, status, code, field):
    refusal = boompje.refused(command, form)
    assert (refusal, refusal.field) == ((status, code), field)


def test_two_lost_picos_bar_a_third_but_won_ones_and_revokes_do_not_count(boompje):
    boompje.when(record_deal, contract="pico", won=[1])
    boompje.when(record_penalty, kind="revoke", players=[1], during="pico")
    boompje.when(record_deal, LOST_PICO)
    assert boompje.after(record_deal, LOST_PICO).view()["barred_from_pico"] == [1]

    assert boompje.refused(record_deal, contract="pico", won=[2, 1]) == (409, "pico_limit")
    assert boompje.after(record_deal, contract="pico", won=[2]).view()["deals"] == 5


def test_the_sixteenth_deal_finishes_the_boompje(boompje):
    for _ in range(14):
        boompje.when(record_deal, vragen(1, 2))
    boompje.when(record_penalty, kind="troel_unannounced", players=[4])
    assert boompje.after(record_penalty, kind="missing_card", players=[2]).view()["status"] == "open"

    sheet = boompje.after(record_deal, vragen(1, 3)).view()

    assert column(sheet["lines"], "deal")[-3:] == [15, 15, 16]
    assert column(sheet["seats"], "score") == [40, 16, -16, -40]
    assert column(sheet["seats"], "points") == [10, 6, 3, 1]
    assert boompje.refused(record_deal, vragen(1, 2)) == (409, "boompje_finished")


def test_a_penalty_that_ends_no_deal_can_follow_until_the_day_is_closed(season, boompje):
    forgotten = {"kind": "troel_unannounced", "players": [1]}
    boompje.when(record_totals, scores=[12, 8, -8, -12])
    assert column(boompje.after(record_penalty, forgotten).view()["seats"], "score") == [-3, 13, -3, -7]
    season.when(close_day, DAYS[0])
    assert boompje.refused(record_penalty, forgotten) == (409, "day_closed")


@pytest.mark.parametrize(
    ("ties", "scores", "places", "exact", "shown"),
    [
        ("share", [5, 5, 5, -15], [1, 1, 1, 4], ["19/3", "19/3", "19/3", "1"], [6.33, 6.33, 6.33, 1]),
        ("share", [9, 0, 0, -9], [1, 2, 2, 4], ["10", "9/2", "9/2", "1"], [10, 4.5, 4.5, 1]),
        ("share", [0, 0, 0, 0], [1, 1, 1, 1], ["5"] * 4, [5] * 4),
        ("higher", [9, 0, 0, -9], [1, 2, 2, 4], ["10", "6", "6", "1"], [10, 6, 6, 1]),
    ],
)
def test_equal_scores(club, ties, scores, places, exact, shown):
    (sheet,) = play(club.open_season(ties=ties), [1, 2, 3, 4], scores=scores)
    assert [column(sheet["seats"], field) for field in ("place", "points_exact", "points")] == [places, exact, shown]


def test_only_the_board_accepts_a_sheet_that_does_not_add_up(boompje):
    crooked = {"scores": [10, 0, 0, -8], "accept_reason": "Het blad is zoek."}
    assert boompje.by("scorer").refused(record_totals, crooked) == (403, "wrong_role")
    sheet = boompje.by("board").after(record_totals, crooked).view()
    assert (sheet["status"], column(sheet["warnings"], "code")) == ("finished", ["scores_not_zero"])


def test_totals_replace_lines_only_when_that_is_meant(boompje):
    boompje.when(record_deal, vragen(1, 2))
    assert boompje.refused(record_totals, scores=[3, 1, -1, -3]) == (409, "sheet_has_lines")
    sheet = boompje.after(record_totals, scores=[3, 1, -1, -3], supersede=True).view()
    assert (sheet["lines"], column(sheet["seats"], "score")) == ([], [3, 1, -1, -3])


def test_a_boompje_can_be_finished_early(boompje):
    boompje.when(record_deal, vragen(1, 2))
    sheet = boompje.after(finish_early, reason="De zaal sluit.").view()
    assert column(sheet["seats"], "points") == [8, 8, 2, 2]
    assert (sheet["finish_reason"], sheet["warnings"]) == ("De zaal sluit.", [])


def test_dames_are_owed_from_the_moment_they_are_on_the_sheet(season, boompje):
    boompje.when(record_deal, contract="dames", caught=[{"member": member, "dames": 1} for member in (1, 2, 3, 4)])
    boompje.when(record_penalty, kind="dame_withheld", players=[2])
    dames = season.dames()
    assert (column(dames["accounts"], "owed"), dames["charged"]) == ([20, 100, 20, 20], 160)


def test_the_tariff_is_data(club):
    season = club.open_season(preset="iwwa", tariff={"miserie": {"lost": 9}})
    (boompje,) = season.seat([1, 2, 3, 4])
    assert boompje.refused(record_deal, LOST_PICO) == (422, "contract_not_played")
    assert boompje.after(record_deal, contract="miserie", won=[1], lost=[2]).view()["lines"][0]["scores"] == [
        30,
        -34,
        2,
        2,
    ]


def test_a_seasons_rules_can_be_sent_back_to_start_the_next(club):
    rules = club.open_season(preset="iwwa", cap=25).view()["rules"]
    assert club.open_season(**rules).view()["rules"] == rules


@pytest.mark.parametrize(
    "rules",
    [
        {"cap": 0},
        {"place_points": [1, 3, 6, 10]},
        {"place_points": [10]},
        {"tariff": {"dame_points": 4}},
        {"dame_cents": -1},
    ],
)
def test_rules_that_cannot_work_are_refused(club, rules):
    assert club.refused(open_season, id="odd", start_year=2026, rules=rules)[0] == 422


def test_the_sheet_is_handed_on_seat_by_seat(boompje):
    assert boompje.view()["scorekeeper"] == 1
    assert boompje.decide(hand_on_sheet) == [ScorekeeperChanged(boompje=1, seat=2)]
    assert [boompje.after(hand_on_sheet).view()["scorekeeper"] for _ in range(2)] == [2, 3]


def test_paper_totals_finish_the_boompje(boompje):
    assert boompje.when(record_totals, scores=[3, 1, -1, -3], dames=[0, 4, 0, 0]) == [
        TotalsRecorded(1, Totals(scores=(3, 1, -1, -3), dames=(0, 4, 0, 0), lines_superseded=0, accepted=None)),
        BoompjeFinished(1, reason=None),
    ]


def test_a_reopened_sheet_that_has_all_its_deals_takes_no_more(club):
    season = club.open_season(deals_per_boompje=1)
    (sheet,) = season.seat([1, 2, 3, 4])
    sheet.when(record_deal, vragen(1, 2))
    correct(season, "reopen_boompje", boompje=1)
    assert sheet.refused(record_deal, vragen(1, 2)) == (409, "boompje_full")
