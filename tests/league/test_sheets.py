import pytest

from tests.league.playing import DAYS, column, open_season, play, seat, vragen

LOST_PICO = {"contract": "pico", "lost": [1]}


@pytest.fixture
def boompje(season):
    return seat(season, [1, 2, 3, 4])[0]


def test_a_deal_is_scored_explained_and_passes_the_deal_on(boompje):
    sheet = boompje.post("/deals", vragen(1, 3, 9) | {"deal": 1})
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


def test_a_dry_run_shows_the_score_and_stores_nothing(boompje):
    preview = boompje.post("/deals", vragen(1, 3), dry_run=True)
    assert boompje.get()["lines"] == []
    assert boompje.post("/deals", vragen(1, 3)) == preview


@pytest.mark.parametrize(
    ("path", "body", "status", "code", "field"),
    [
        ("/deals", vragen(1, 5), 422, "not_at_table", "players"),
        ("/deals", vragen(1, 1), 422, "player_twice", "players"),
        ("/deals", vragen(1, 2, 14), 422, "out_of_range", "tricks"),
        ("/deals", vragen(1, 2, "9"), 400, "invalid_field", "tricks"),
        ("/deals", vragen(1, 2) | {"won": [1]}, 400, "invalid_field", "won"),
        ("/deals", vragen(1, 2) | {"deal": 2}, 409, "deal_out_of_turn", "deal"),
        ("/deals", {"contract": "vragen", "players": [1, 2]}, 400, "missing_field", "tricks"),
        ("/deals", {"contract": "sol5", "players": [1, 2], "tricks": 5}, 422, "wrong_length", "players"),
        ("/deals", {"contract": "pico"}, 422, "wrong_declarers", "won"),
        ("/deals", {"contract": "pico", "won": [1, 2], "lost": [3, 4]}, 422, "wrong_declarers", "won"),
        ("/deals", {"contract": "pico", "won": [1], "lost": [1]}, 422, "player_twice", "lost"),
        ("/deals", {"contract": "abondance", "bid": 13, "won": [1]}, 422, "out_of_range", "bid"),
        ("/deals", {"contract": "dames", "caught": [{"member": 1, "dames": 3}]}, 422, "dames_not_four", "caught"),
        ("/penalties", {"kind": "revoke", "players": [1]}, 422, "contract_needed", "during"),
        ("/penalties", {"kind": "other_fault", "players": [1], "during": "pico"}, 422, "note_needed", "note"),
        ("/penalties", {"kind": "miscount", "players": [1]}, 422, "wrong_length", "players"),
        (
            "/penalties",
            {"kind": "dame_withheld", "players": [1], "ends_deal": False},
            422,
            "always_ends_deal",
            "ends_deal",
        ),
        ("/totals", {"scores": [1, 0, 0, 0]}, 422, "totals_unbalanced", "scores"),
        ("/totals", {"scores": [0, 0, 0, 0], "dames": [3, 0, 0, 0]}, 422, "totals_unbalanced", "dames"),
        ("/totals", {"scores": [0, 0, 0]}, 422, "wrong_length", "scores"),
    ],
)
def test_bad_input_names_its_field_and_stores_nothing(boompje, path, body, status, code, field):
    assert boompje.refused("POST", path, body) == (status, code)
    assert boompje.send("POST", path, body).json()["field"] == field


def test_two_lost_picos_bar_a_third_but_won_ones_and_revokes_do_not_count(boompje):
    boompje.post("/deals", {"contract": "pico", "won": [1]})
    boompje.post("/penalties", {"kind": "revoke", "players": [1], "during": "pico"})
    boompje.post("/deals", LOST_PICO)
    assert boompje.post("/deals", LOST_PICO)["barred_from_pico"] == [1]

    assert boompje.refused("POST", "/deals", {"contract": "pico", "won": [2, 1]}) == (409, "pico_limit")
    assert boompje.post("/deals", {"contract": "pico", "won": [2]})["deals"] == 5


def test_the_sixteenth_deal_finishes_the_boompje(boompje):
    for _ in range(14):
        boompje.post("/deals", vragen(1, 2))
    boompje.post("/penalties", {"kind": "troel_unannounced", "players": [4]})
    assert boompje.post("/penalties", {"kind": "missing_card", "players": [2]})["status"] == "open"

    sheet = boompje.post("/deals", vragen(1, 3))

    assert column(sheet["lines"], "deal")[-3:] == [15, 15, 16]
    assert column(sheet["seats"], "score") == [40, 16, -16, -40]
    assert column(sheet["seats"], "points") == [10, 6, 3, 1]
    assert boompje.refused("POST", "/deals", vragen(1, 2)) == (409, "boompje_finished")


def test_a_penalty_that_ends_no_deal_can_follow_until_the_day_is_closed(season, boompje):
    forgotten = {"kind": "troel_unannounced", "players": [1]}
    boompje.post("/totals", {"scores": [12, 8, -8, -12]})
    assert column(boompje.post("/penalties", forgotten)["seats"], "score") == [-3, 13, -3, -7]
    season.post(f"/days/{DAYS[0]}/close")
    assert boompje.refused("POST", "/penalties", forgotten) == (409, "day_closed")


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
    (sheet,) = play(open_season(club, ties=ties), [1, 2, 3, 4], scores=scores)
    assert [column(sheet["seats"], field) for field in ("place", "points_exact", "points")] == [places, exact, shown]


def test_only_the_board_accepts_a_sheet_that_does_not_add_up(boompje):
    crooked = {"scores": [10, 0, 0, -8], "accept_reason": "Het blad is zoek."}
    assert boompje.as_role("scorer").refused("POST", "/totals", crooked) == (403, "wrong_role")
    sheet = boompje.as_role("board").post("/totals", crooked)
    assert (sheet["status"], column(sheet["warnings"], "code")) == ("finished", ["scores_not_zero"])


def test_totals_replace_lines_only_when_that_is_meant(boompje):
    boompje.post("/deals", vragen(1, 2))
    assert boompje.refused("POST", "/totals", {"scores": [3, 1, -1, -3]}) == (409, "sheet_has_lines")
    sheet = boompje.post("/totals", {"scores": [3, 1, -1, -3], "supersede": True})
    assert (sheet["lines"], column(sheet["seats"], "score")) == ([], [3, 1, -1, -3])


def test_a_boompje_can_be_finished_early(boompje):
    boompje.post("/deals", vragen(1, 2))
    sheet = boompje.post("/finish", {"reason": "De zaal sluit."})
    assert column(sheet["seats"], "points") == [8, 8, 2, 2]
    assert (sheet["finish_reason"], sheet["warnings"]) == ("De zaal sluit.", [])


def test_dames_are_owed_from_the_moment_they_are_on_the_sheet(season, boompje):
    boompje.post("/deals", {"contract": "dames", "caught": [{"member": member, "dames": 1} for member in (1, 2, 3, 4)]})
    boompje.post("/penalties", {"kind": "dame_withheld", "players": [2]})
    dames = season.get("/dames")
    assert (column(dames["accounts"], "owed"), dames["charged"]) == ([20, 100, 20, 20], 160)


def test_the_tariff_is_data(club):
    season = open_season(club, preset="iwwa", tariff={"miserie": {"lost": 9}})
    (boompje,) = seat(season, [1, 2, 3, 4])
    assert boompje.refused("POST", "/deals", LOST_PICO) == (422, "contract_not_played")
    assert boompje.post("/deals", {"contract": "miserie", "won": [1], "lost": [2]})["lines"][0]["scores"] == [
        30,
        -34,
        2,
        2,
    ]


def test_a_seasons_rules_can_be_sent_back_to_start_the_next(club):
    rules = open_season(club, preset="iwwa", cap=25).get()["rules"]
    assert open_season(club, **rules).get()["rules"] == rules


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
    assert club.refused("POST", "/seasons", {"id": "odd", "start_year": 2026, "rules": rules})[0] == 422


def test_the_sheet_is_handed_on_seat_by_seat(boompje):
    assert boompje.get()["scorekeeper"] == 1
    assert [boompje.post("/scorekeeper")["scorekeeper"] for _ in range(2)] == [2, 3]


def test_a_repeated_deal_gives_its_first_answer_and_is_stored_once(boompje):
    key = {"Idempotency-Key": boompje.path}
    first = boompje.post("/deals", vragen(1, 2), headers=key)
    boompje.post("/deals", vragen(3, 4))
    assert boompje.post("/deals", vragen(1, 2), headers=key) == first
    assert len(boompje.get()["lines"]) == 2
