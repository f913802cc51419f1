import pytest

from tests.http.season.steps import column, open_season, seat, vragen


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
        ("/deals", vragen(1, 2, "9"), 400, "invalid_field", "tricks"),
        ("/deals", vragen(1, 2) | {"won": [1]}, 400, "invalid_field", "won"),
        ("/deals", vragen(1, 2) | {"deal": 2}, 409, "deal_out_of_turn", "deal"),
    ],
)
def test_bad_input_names_its_field_and_stores_nothing(boompje, path, body, status, code, field):
    assert boompje.refused("POST", path, body) == (status, code)
    assert boompje.send("POST", path, body).json()["field"] == field


def test_only_the_board_accepts_a_sheet_that_does_not_add_up(boompje):
    crooked = {"scores": [10, 0, 0, -8], "accept_reason": "Het blad is zoek."}
    assert boompje.as_role("scorer").refused("POST", "/totals", crooked) == (403, "wrong_role")
    sheet = boompje.as_role("board").post("/totals", crooked)
    assert (sheet["status"], column(sheet["warnings"], "code")) == ("finished", ["scores_not_zero"])


def test_a_seasons_rules_can_be_sent_back_to_start_the_next(club):
    rules = open_season(club, preset="iwwa", cap=25).get()["rules"]
    assert open_season(club, **rules).get()["rules"] == rules


def test_a_repeated_deal_gives_its_first_answer_and_is_stored_once(boompje):
    key = {"Idempotency-Key": boompje.path}
    first = boompje.post("/deals", vragen(1, 2), headers=key)
    boompje.post("/deals", vragen(3, 4))
    assert boompje.post("/deals", vragen(1, 2), headers=key) == first
    assert len(boompje.get()["lines"]) == 2
