import csv
from decimal import Decimal

import pytest

from tests.http.kas.steps import LEVEL, NOVEMBER, OCTOBER, SEPTEMBER, findings, paper_sheet, pay, purses, seat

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


def feast_of(club):
    club.post("/seasons", {"id": "feast", "days": ["2026-10-10"]})
    return club.at("/seasons/feast")


@pytest.mark.parametrize("count_first", [False, True])
def test_one_box_is_counted_for_the_old_season_after_the_new_ones_fees(club, season, count_first):
    last = new_season(club, 2025)
    last.post("/kas/opening", {"cash": 10000})
    steps = [
        lambda: season.post("/kas/income", {"amount": 12000, "description": "Fees", "date": SEPTEMBER}),
        lambda: last.post("/kas/counts", {"counted": 22000, "date": "2026-10-05"}),
    ]
    for step in reversed(steps) if count_first else steps:
        step()
    assert (purses(last), purses(season)) == ((10000, 0), (22000, 0))
    assert [one.get("/audit")["verdict"] for one in (last, season)] == ["clean", "clean"]


def test_a_listed_row_reaches_its_own_entry_under_any_season(club, season):
    feast = feast_of(club)
    for filed, amount in ((season, 100), (feast, 200), (feast, 300), (season, 400)):
        filed.post("/kas/income", {"amount": amount, "description": "Gift", "date": f"2026-10-0{amount // 100}"})
    rows, after = [], 0
    while after is not None:
        listed = season.get("/kas", limit=1, after=after)
        rows, after = rows + listed["entries"], listed["next"]
    filed = [("2026-2027", 1, 100), ("feast", 1, 300), ("feast", 2, 600), ("2026-2027", 2, 1000)]
    assert [(row["season"], row["number"], row["cash_balance"]) for row in rows] == filed
    for row in rows:
        for asked in (season, club.at(f"/seasons/{row['season']}")):
            assert asked.get(f"/kas/entries/{row['entry']}")["amount"] == row["amount"]
    reverse, once = f"/kas/entries/{rows[1]['entry']}/reverse", {"Idempotency-Key": "undo"}
    answers = [season.post(reverse, {"reason": "No"}, **how) for how in ({"dry_run": True}, *[{"headers": once}] * 2)]
    assert {(one["season"], one["cash"], one["reverses"]) for one in answers} == {("feast", -200, rows[1]["entry"])}
    assert purses(season) == (800, 0)
    assert season.refused("GET", "/kas/entries/9000001") == (404, "not_found")


def test_a_signed_audit_comes_back_as_the_auditors_saw_every_season(club, kept):
    following = new_season(club, 2027)
    following.post("/kas/counts", {"counted": 3060, "date": "2026-11-24"})
    following.post("/bank/balances", {"balance": 15020, "date": "2026-11-24"})
    seen = kept.get("/audit")
    following.post("/kas/income", {"amount": 5, "description": "Unseen", "date": OCTOBER})
    body = {"auditors": "Jef and Rita", "position": seen["position"], "seasons": seen["seasons"]}
    forged = [seen["seasons"][0], seen["seasons"][1] | {"hash": "0" * 64}]
    assert kept.refused("POST", "/audit/sign-offs", body | {"seasons": forged}) == (422, "unknown_position")
    signed = kept.post("/audit/sign-offs", body)
    assert (signed["verdict"], [one["cash"] for one in signed["later_changes"]]) == ("clean", [5])
    paper_sheet(feast_of(club), [4, 0, 0, 0], "2026-10-10")
    assert kept.get("/audit", as_of=signed["audited_position"]) == seen
    (now,) = kept.get("/audit")["sign_offs"]
    assert [one["season"] for one in now["later_changes"]] == ["2027-2028", "feast"]
    assert kept.refused("POST", "/audit/sign-offs", body | {"seasons": []}) == (409, "changed_since")


def test_a_correction_tells_the_members_whole_debt(club, played):
    pay(new_season(club, 2027), 1, 60, OCTOBER)
    changes = played.post("/corrections", MOVED_DAME)["changes"]["dames"]
    assert {one["member"]: one["after"]["owed"] for one in changes} == {1: -20, 2: 40}


def test_the_dames_download_adds_up_to_what_there_is_to_collect(played):
    played.post("/charges", {"members": [1], "amount": 1500, "description": "Lidgeld", "date": SEPTEMBER})
    pay(played, 2, 500)
    rows = list(csv.DictReader(played.send("GET", "/dames.csv").text.splitlines()))
    totals = {name: str(sum(Decimal(row[name]) for row in rows)) for name in ("charged", "fees", "owed", "to_collect")}
    assert totals == {"charged": "0.80", "fees": "15.00", "owed": "10.80", "to_collect": "15.60"}
