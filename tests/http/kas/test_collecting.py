import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from tests.http.kas.steps import (
    LEVEL,
    NOVEMBER,
    OCTOBER,
    SEPTEMBER,
    dames_deal,
    owed,
    paper_sheet,
    pay,
    purses,
    seat,
    statement,
)


def queue(season, date):
    rows = season.get(f"/days/{date}/collection")["members"]
    return {row["member"]: (row["before"], row["today"], row["settled"], row["owed"]) for row in rows}


def test_the_list_keeps_today_apart_from_before_and_names_the_missing_sheets(played):
    seat(played, SEPTEMBER, (5, 6, 7, 8))
    pay(played, 1, 20)
    paper_sheet(played, [2, 0, 2, 0], OCTOBER)
    seat(played, OCTOBER)
    seat(played, NOVEMBER)
    pay(played, 3, 100, OCTOBER)
    assert queue(played, OCTOBER) == {1: (40, 40, 0, 80), 2: (20, 0, 0, 20), 3: (0, 40, 100, -60)}
    listed = played.get(f"/days/{OCTOBER}/collection")
    assert (listed["to_collect"], listed["received"]) == (100, 100)
    assert [(one["boompje"], one["date"]) for one in listed["missing_sheets"]] == [(2, SEPTEMBER), (4, OCTOBER)]
    assert played.refused("GET", "/days/2026-09-29/collection") == (404, "not_a_play_day")


def test_noted_dames_can_be_paid_and_the_totals_replace_the_note(season):
    boompje = seat(season)
    boompje.as_role("kassier").post("/dames", {"dames": [3, 1, 0, 0]})
    assert season.get(f"/days/{SEPTEMBER}/collection")["missing_sheets"][0]["noted_dames"] == [3, 1, 0, 0]
    pay(season, 1, 60)
    boompje.post("/totals", {"scores": LEVEL, "dames": [2, 2, 0, 0]})
    assert owed(season) == {1: -20, 2: 40}
    assert statement(season, 2, "description", "balance") == [
        ("1 dame in boompje 1, noted ahead of the sheet", 20),
        ("The sheet of boompje 1 replaces the kassier's note", 0),
        ("2 dames in boompje 1, by the paper sheet", 40),
    ]
    assert boompje.refused("POST", "/dames", {"dames": [4, 0, 0, 0]}) == (409, "boompje_finished")


def test_a_payment_may_be_part_all_or_too_much_in_cash_or_by_transfer(played):
    assert pay(played, 1, 25)["still_owed"] == 35
    assert pay(played, 1, 35, method="transfer")["still_owed"] == 0
    assert pay(played, 2, 100)["still_owed"] == -80
    assert purses(played) == (125, 35)


def test_a_payment_without_a_date_is_of_today(played):
    payment = played.post("/payments", {"member": 1, "amount": 60})
    stored = dt.datetime.fromisoformat(payment["recorded_at"]).astimezone(ZoneInfo("Europe/Brussels"))
    assert (payment["date"], payment["method"]) == (stored.date().isoformat(), "cash")


def test_a_retried_payment_is_stored_once(played):
    body, once = {"member": 1, "amount": 60}, {"Idempotency-Key": "queue-1"}
    first = played.post("/payments", body, headers=once)
    pay(played, 1, 10)
    assert played.post("/payments", body, headers=once) == first
    assert [one["amount"] for one in played.get("/payments")["payments"]] == [60, 10]
    assert played.refused("POST", "/payments", body | {"amount": 40}, headers=once)[0] == 422


def test_a_dame_moved_after_it_was_paid_is_a_credit_and_a_debt_that_both_say_why(season):
    boompje = seat(season)
    boompje.post("/deals", {"contract": "sol5", "players": [1], "tricks": 5})
    boompje.post("/deals", dames_deal({1: 4}))
    pay(season.as_role("kassier"), 1, 80)
    moved = {"action": "replace_line", "boompje": 1, "line": 2, "entry": dames_deal({1: 3, 2: 1}), "reason": "Misread"}
    season.post("/corrections", moved)
    fields = "kind", "boompje", "line", "reason", "balance"
    assert statement(season, 1, *fields) == [
        ("charge", 1, 2, None, 80),
        ("payment", None, None, None, 0),
        ("correction", 1, 2, "Misread", -20),
    ]
    assert statement(season, 2, *fields) == [("correction", 1, 2, "Misread", 20)]
    assert season.get("/members/1/statement")["lines"][1]["recorded_by"]["label"] == "kassier"


MOVES = {
    "/payments": {"member": 1},
    "/refunds": {"member": 1},
    "/waivers": {"member": 1, "reason": "Ill"},
    "/kas/income": {"description": "Tombola"},
    "/kas/expenses": {"description": "Prizes"},
    "/kas/moves": {"to": "bank"},
}


@pytest.mark.parametrize("path", MOVES)
def test_an_amount_is_a_whole_number_of_cents(played, path):
    body = MOVES[path]
    assert played.refused("POST", path, body | {"amount": 0}) == (422, "invalid_amount")
    for amount in (0.6, "60", True):
        answer = played.send("POST", path, body | {"amount": amount})
        assert (answer.status_code, "amount" in answer.json()["detail"]) == (400, True)


def test_only_kassier_and_board_move_money_and_the_public_never_sees_it(club, played):
    moves = {path: body | {"amount": 20} for path, body in MOVES.items()} | {
        "/payments/batch": {"payments": [{"member": 1, "amount": 20}]},
        "/kas/opening": {},
        "/kas/counts": {"counted": 0},
        "/kas/entries/1/reverse": {"reason": "Wrong"},
        "/boompjes/1/dames": {"dames": LEVEL},
    }
    for member, role in enumerate(("kassier", "board"), 1):
        pay(played.as_role(role), member, 20)
    for other in (played.as_role("scorer"), played.as_role("reader")):
        assert {other.send("POST", path, body).status_code for path, body in moves.items()} == {403}
    club.patch("", {"public": True})
    reads = (
        "/dames",
        "/payments",
        "/kas",
        "/kas/entries/1",
        "/audit",
        "/members/1/statement",
        f"/days/{SEPTEMBER}/collection",
    )
    assert {played.using(None).send("GET", path).status_code for path in reads} == {401}
