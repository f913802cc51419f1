from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.http.kas.steps import LEVEL, NOVEMBER, OCTOBER, SEPTEMBER, findings, owed, paper_sheet, pay, purses, seat

CARRY = {"season": "2026-2027"}
MOVED_DAME = {"action": "replace_totals", "boompje": 1, "scores": LEVEL, "dames": [2, 2, 0, 0], "reason": "Misread"}


@pytest.fixture
def kept(played):
    """It ends with 3060 in cash and 15020 in the bank, and member 1 owing 40."""
    played.post("/kas/expenses", {"amount": 7000, "description": "Meal", "method": "transfer", "date": NOVEMBER})
    played.post("/kas/opening", {"cash": 4000, "bank": 20000})
    pay(played, 1, 60)
    paper_sheet(played, [2, 0, 2, 0], OCTOBER)
    pay(played, 2, 20, OCTOBER, method="transfer")
    played.post("/waivers", {"member": 3, "amount": 40, "reason": "Jubilee", "date": OCTOBER})
    played.post("/kas/income", {"amount": 1000, "description": "Tombola", "date": OCTOBER})
    played.post("/kas/moves", {"amount": 2000, "to": "bank", "date": NOVEMBER})
    return played


def new_season(club, year):
    club.post("/seasons", {"id": f"{year}-{year + 1}", "start_year": year})
    return club.at(f"/seasons/{year}-{year + 1}")


def test_the_book_goes_by_date_and_keeps_cash_and_bank_apart(kept):
    assert [(line["kind"], line["cash_balance"], line["bank_balance"]) for line in kept.get("/kas")["entries"]] == [
        ("opening", 4000, 20000),
        ("payment", 4060, 20000),
        ("payment", 4060, 20020),
        ("income", 5060, 20020),
        ("expense", 5060, 13020),
        ("move", 3060, 15020),
    ]
    october = kept.get("/kas", since=OCTOBER, through=OCTOBER, limit=1)
    assert (october["opening"]["total"], october["closing"]["total"]) == (24060, 25080)
    rest = kept.get("/kas", since=OCTOBER, through=OCTOBER, after=october["next"])
    assert ([line["note"] for line in rest["entries"]], rest["next"]) == (["Tombola"], None)


def test_the_audit_proves_a_period_also_as_it_stood(kept):
    audit = kept.get("/audit", since="2026-10-01", through="2026-10-31")
    assert audit["dames"] == {
        "owed_before": 20, "dames": 4, "price": 20, "charged": 80, "fees": 0,
        "paid": 20, "refunded": 0, "waived": 40, "owed_after": 40, "difference": 0,
    }  # fmt: skip
    totals = [audit["kas"][part]["total"] for part in ("opening", "money_in", "money_out", "closing")]
    assert (totals, audit["reconciles"], audit["findings"]) == ([24060, 1020, 0, 25080], True, [])
    pay(kept, 1, 40, OCTOBER)
    assert kept.get("/audit", since="2026-10-01", through="2026-10-31", as_of=audit["position"]) == audit
    assert kept.refused("GET", "/audit", since=OCTOBER, through=SEPTEMBER) == (422, "invalid_period")


def test_the_audit_starts_with_what_needs_looking_into(season):
    seat(season)
    seat(season).post("/totals", {"scores": LEVEL, "dames": [3, 0, 0, 0], "accept_reason": "As written"})
    season.post("/kas/expenses", {"amount": 500, "description": "Cards", "date": SEPTEMBER})
    assert next(iter(season.get("/audit"))) == "findings"
    assert findings(season) == ["cash_below_zero", "sheet_missing", "dames_not_four"]


def test_of_two_carry_overs_at_the_same_moment_one_is_refused(club, kept):
    rivals = [new_season(club, 2027), new_season(club, 2028)]
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda season: season.send("POST", "/kas/carry-over", CARRY).status_code, rivals)
    assert sorted(answers) == [201, 409]
    assert sorted(map(purses, rivals)) == [(0, 0), (3060, 15020)]


def test_a_carry_over_needs_an_earlier_season_and_a_kas_that_is_not_open(club, kept):
    following = new_season(club, 2027)
    assert kept.refused("POST", "/kas/carry-over", {"season": "2027-2028"}) == (422, "not_earlier")
    assert following.refused("POST", "/kas/carry-over", {"season": "none"}) == (422, "unknown_season")
    following.post("/kas/carry-over", CARRY, dry_run=True)
    following.post("/kas/opening", {"cash": 100})
    assert following.refused("POST", "/kas/carry-over", CARRY) == (409, "kas_opened")
    assert purses(kept) == (3060, 15020)


def test_a_late_correction_shows_in_every_later_season_until_its_difference_is_carried(club, kept):
    following, third = new_season(club, 2027), new_season(club, 2028)
    following.post("/kas/carry-over", CARRY)
    third.post("/kas/carry-over", {"season": "2027-2028"})
    before = third.get()["position"]
    warnings = kept.post("/corrections", MOVED_DAME)["warnings"]
    assert [warning["code"] for warning in warnings] == ["changed_after_carry_over"] * 2
    for season in (kept, following, third):
        assert findings(season) == ["changed_after_carry_over"] * 2
    assert findings(third, as_of=before) == []
    following.post("/kas/carry-over", CARRY | {"difference": True})
    third.post("/kas/carry-over", {"season": "2027-2028", "difference": True})
    assert (owed(third), findings(third), findings(kept)) == ({1: 20, 2: 20}, [], [])
    assert following.refused("POST", "/kas/carry-over", CARRY | {"difference": True}) == (409, "no_change")
