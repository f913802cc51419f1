import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from tests.kas.support import (
    LEVEL,
    NOVEMBER,
    OCTOBER,
    SEPTEMBER,
    dames_deal,
    findings,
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


def test_an_earlier_list_counts_later_money_but_does_not_take_it_for_credit(played):
    paper_sheet(played, [2, 2, 0, 0], OCTOBER)
    pay(played, 1, 100, OCTOBER)
    pay(played, 2, 70, OCTOBER)
    assert queue(played, SEPTEMBER) == {1: (0, 60, 60, 0), 2: (0, 20, 30, -10)}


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


def test_a_noted_dame_is_charged_once_and_leads_to_its_line_when_that_comes(season):
    boompje = seat(season)
    boompje.post("/dames", {"dames": [4, 0, 0, 0]})
    boompje.post("/deals", dames_deal({1: 4}))
    assert statement(season, 1, "amount", "line") == [(80, None), (-80, None), (80, 1)]
    assert owed(season) == {1: 80}


def test_a_note_on_a_tiebreak_goes_when_the_tiebreak_is_decided(season):
    seat(season).post("/totals", {"scores": [5, 5, -5, -5]})
    season.post("/finish", {})
    tiebreak = season.at(f"/boompjes/{season.post('/tiebreaks', {'volunteers': [3, 4]})['boompjes'][0]['number']}")
    tiebreak.post("/dames", {"dames": [1, 1, 1, 1]})
    tiebreak.post("/deals", dames_deal({3: 4}))
    for _ in range(3):
        tiebreak.post("/deals", {"contract": "sol5", "players": [1], "tricks": 5})
    assert owed(season) == {3: 80}
    assert findings(season) == []


def test_a_payment_may_be_part_all_or_too_much_in_cash_or_by_transfer(played):
    assert pay(played, 1, 25)["still_owed"] == 35
    assert pay(played, 1, 35, method="transfer")["still_owed"] == 0
    assert pay(played, 2, 100)["still_owed"] == -80
    assert purses(played) == (125, 35)


def test_a_payment_without_a_date_is_of_today(played):
    payment = played.post("/payments", {"member": 1, "amount": 60})
    stored = dt.datetime.fromisoformat(payment["recorded_at"]).astimezone(ZoneInfo("Europe/Brussels"))
    assert (payment["date"], payment["method"]) == (stored.date().isoformat(), "cash")


def test_several_members_pay_at_once_or_none_does(played):
    shares = [{"member": 1, "amount": 60}, {"member": 2, "amount": 20}]
    stranger = {"member": 99, "amount": 20}
    assert played.refused("POST", "/payments/batch", {"payments": [*shares, stranger]}) == (422, "unknown_member")
    assert played.refused("POST", "/payments/batch", {"payments": shares * 2}) == (422, "player_twice")
    assert [one["payment"] for one in played.post("/payments/batch", {"payments": shares})["payments"]] == [1, 2]
    assert owed(played) == {}


def test_a_retried_payment_is_stored_once(played):
    body, once = {"member": 1, "amount": 60}, {"Idempotency-Key": "queue-1"}
    first = played.post("/payments", body, headers=once)
    pay(played, 1, 10)
    assert played.post("/payments", body, headers=once) == first
    assert [one["amount"] for one in played.get("/payments")["payments"]] == [60, 10]
    assert played.refused("POST", "/payments", body | {"amount": 40}, headers=once)[0] == 422


def test_a_refund_needs_a_credit_and_a_waiver_a_debt_and_a_reason(played):
    pay(played, 2, 50)
    assert played.refused("POST", "/refunds", {"member": 2, "amount": 31}) == (409, "refund_too_large")
    assert played.refused("POST", "/waivers", {"member": 1, "amount": 61, "reason": "Ill"}) == (409, "waiver_too_large")
    assert played.refused("POST", "/waivers", {"member": 1, "amount": 60, "reason": " "})[0] == 422
    played.post("/refunds", {"member": 2, "amount": 30, "date": OCTOBER})
    played.post("/waivers", {"member": 1, "amount": 60, "reason": "Ill", "date": OCTOBER})
    assert (owed(played), purses(played)) == ({}, (20, 0))
    assert statement(played, 1, "kind", "reason")[-1] == ("waiver", "Ill")


def test_a_reversal_is_a_new_entry_with_its_own_date_and_is_made_once(played):
    pay(played, 1, 60)
    reverse, why = "/kas/entries/1/reverse", {"reason": "Wrong member"}
    assert played.refused("POST", reverse, why | {"date": "2026-09-27"}) == (422, "reversal_too_early")
    played.post(reverse, why | {"date": OCTOBER})
    assert played.get("/kas/entries/1").items() >= {"amount": 60, "reversed_by": 2}.items()
    assert (owed(played, through=SEPTEMBER), owed(played)) == ({2: 20}, {1: 60, 2: 20})
    assert played.refused("POST", reverse, why) == (409, "already_reversed")
    assert played.refused("POST", "/kas/entries/2/reverse", why) == (409, "not_reversible")
    assert played.refused("POST", "/kas/entries/3/reverse", why) == (404, "not_found")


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


def test_a_withheld_dame_costs_all_four_and_a_void_boompje_nothing(season):
    seat(season).post("/penalties", {"kind": "dame_withheld", "players": [3]})
    assert owed(season) == {3: 80}
    season.post("/corrections", {"action": "void_boompje", "boompje": 1, "reason": "Not played"})
    assert statement(season, 3, "amount", "reason") == [(80, None), (-80, "Not played")]


MOVES = {
    "/payments": {"member": 1},
    "/refunds": {"member": 1},
    "/waivers": {"member": 1, "reason": "Ill"},
    "/kas/income": {"description": "Tombola"},
    "/kas/expenses": {"description": "Prizes"},
    "/kas/moves": {"to": "bank"},
}


@pytest.mark.parametrize("path", MOVES)
def test_a_wrong_amount_date_or_member_is_refused(played, path):
    body = MOVES[path]
    for amount in (0, -20, 10**9):
        assert played.refused("POST", path, body | {"amount": amount}) == (422, "invalid_amount")
    for amount in (0.6, "60", True):
        answer = played.send("POST", path, body | {"amount": amount})
        assert (answer.status_code, "amount" in answer.json()["detail"]) == (400, True)
    if "member" in body:
        assert played.refused("POST", path, body | {"member": 99, "amount": 20}) == (422, "unknown_member")
    if path != "/refunds":
        assert played.refused("POST", path, body | {"amount": 20, "date": "0026-09-28"}) == (422, "out_of_range")


def test_only_kassier_and_board_move_money_and_the_public_never_sees_it(club, played):
    moves = {path: body | {"amount": 20} for path, body in MOVES.items()} | {
        "/payments/batch": {"payments": [{"member": 1, "amount": 20}]},
        "/kas/opening": {},
        "/kas/counts": {"counted": 0},
        "/kas/carry-over": {"season": "2025-2026"},
        "/kas/entries/1/reverse": {"reason": "Wrong"},
        "/boompjes/1/dames": {"dames": LEVEL},
    }
    for role in ("kassier", "board"):
        pay(played.as_role(role), 1, 20)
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
