import pytest

from tests.http.season.steps import seat, vragen


@pytest.fixture
def boompje(season):
    return seat(season, [1, 2, 3, 4])[0]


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


@pytest.mark.storage
def test_a_repeated_deal_gives_its_first_answer_and_is_stored_once(boompje):
    key = {"Idempotency-Key": boompje.path}
    first = boompje.post("/deals", vragen(1, 2), headers=key)
    boompje.post("/deals", vragen(3, 4))
    assert boompje.post("/deals", vragen(1, 2), headers=key) == first
    assert len(boompje.get()["lines"]) == 2
