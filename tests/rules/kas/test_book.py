from datetime import date

import pytest

from domain.corrections.correcting import correct
from domain.kas.carry_over import carry_over, take_back
from domain.kas.entries import Balance, CarriedIn, CarriedOut, ExpenseRecorded, IncomeRecorded
from domain.kas.recording import count_cash, move_money, open_kas, record_in_kas, reverse_entry, waive_debt
from domain.season.sheets.lines import record_totals
from tests.http.kas.steps import LEVEL, NOVEMBER, OCTOBER, SEPTEMBER
from tests.rules.kas.steps import findings, owed, paper_sheet, pay, purses, seat


@pytest.fixture
def kept(played):
    """It ends with 3060 in cash and 15020 in the bank, and member 1 owing 40."""
    played.when(record_in_kas, ExpenseRecorded, amount=7000, description="Meal", method="transfer", date=NOVEMBER)
    played.when(open_kas, cash=4000, bank=20000)
    pay(played, 1, 60)
    paper_sheet(played, [2, 0, 2, 0], OCTOBER)
    pay(played, 2, 20, OCTOBER, method="transfer")
    played.when(waive_debt, member=3, amount=40, reason="Jubilee", date=OCTOBER)
    played.when(record_in_kas, IncomeRecorded, amount=1000, description="Tombola", date=OCTOBER)
    played.when(move_money, amount=2000, to="bank", date=NOVEMBER)
    return played


def test_the_book_goes_by_date_and_keeps_cash_and_bank_apart(kept):
    assert [(line["kind"], line["cash_balance"], line["bank_balance"]) for line in kept.kas()["entries"]] == [
        ("opening", 4000, 20000),
        ("payment", 4060, 20000),
        ("payment", 4060, 20020),
        ("income", 5060, 20020),
        ("expense", 5060, 13020),
        ("move", 3060, 15020),
    ]
    october = kept.kas(since=OCTOBER, through=OCTOBER)
    assert (october["opening"]["total"], october["closing"]["total"]) == (24060, 25080)


def test_a_wrong_opening_balance_is_reversed_on_its_own_date(season):
    season.when(open_kas, cash=4000, date="2020-09-01")
    assert season.refused(open_kas, cash=400) == (409, "kas_opened")
    season.when(reverse_entry, 1, reason="A zero too many")
    season.when(open_kas, cash=400, date="2020-09-01")
    assert purses(season, through="2020-09-01") == (400, 0)


def test_a_count_records_expected_and_counted_and_books_the_difference(kept):
    count = kept.after(count_cash, counted=5000, date=OCTOBER).entry()
    assert (count["expected"], count["counted"], count["cash"]) == (5060, 5000, -60)
    assert purses(kept) == (3000, 15020)
    assert (findings(kept), findings(kept, since=NOVEMBER)) == (["count_differs"], [])


def test_an_entry_dated_behind_a_count_is_shown_until_the_cash_is_counted_again(kept):
    kept.when(count_cash, counted=3060, date=NOVEMBER)
    pay(kept, 1, 40, OCTOBER)
    assert findings(kept) == ["count_outdated"]
    kept.when(count_cash, counted=3100, date=NOVEMBER)
    assert findings(kept) == []


def test_the_audit_finds_what_needs_looking_into(season):
    seat(season)
    seat(season).when(record_totals, scores=LEVEL, dames=[3, 0, 0, 0], accept_reason="As written")
    season.when(record_in_kas, ExpenseRecorded, amount=500, description="Cards", date=SEPTEMBER)
    assert findings(season) == ["cash_below_zero", "sheet_missing", "dames_not_four"]


def test_the_kas_and_the_open_balances_are_carried_over_exactly_once(club, kept):
    following, other = club.open_season(2027), club.open_season(2028)
    entry = following.carry_over(kept)[1].entry
    assert (purses(following), owed(following)) == ((3060, 15020), {1: 40})
    assert (purses(kept), owed(kept)) == ((0, 0), {})
    assert following.collection("2027-09-27")["members"][0]["before"] == 40
    assert kept.audit()["kas"]["closing"] == following.audit()["kas"]["opening"]
    assert kept.audit()["dames"]["owed_after"] == following.audit()["dames"]["owed_before"] == 40
    for season in (following, other):
        assert season.refused(carry_over, kept.state, season="2026-2027") == (409, "already_carried")
    assert following.refused(open_kas, cash=1) == (409, "kas_opened")
    assert following.refused(reverse_entry, entry, reason="No") == (409, "not_reversible")


def test_a_carry_over_leaves_one_season_as_it_enters_the_other(club, kept):
    leaving, entering = club.open_season(2027).carry_over(kept, date="2027-09-01")
    carried = {"date": date(2027, 9, 1), "cash": 3060, "bank": 15020, "balances": (Balance(member=1, owed=40),)}
    assert leaving == CarriedOut(entry=8, season="2027-2028", **carried)
    assert entering == CarriedIn(entry=1, season="2026-2027", **carried)


def test_a_hasty_carry_over_is_asked_about(club, kept):
    club.open_season(2027)
    club.open_season(2028).carry_over(kept)
    assert [club.localizer.say(one.message) for one in club.warnings] == [
        "2026-2027 still has 7 play days to go.",
        "This skips 2027-2028.",
    ]
    assert list(kept.warned(record_in_kas, IncomeRecorded, amount=5, description="Late")) == ["season_carried"]


def test_the_old_queue_tells_what_was_carried_from_what_was_paid(club, kept):
    club.open_season(2027).carry_over(kept)
    rows = kept.collection(OCTOBER)["members"]
    assert {row["member"]: (row["owed"], row["carried"]) for row in rows} == {1: (0, 40), 2: (0, 0), 3: (0, 0)}


def test_a_carry_over_is_taken_back_with_its_differences_and_can_be_made_again(club, kept):
    following, third = club.open_season(2027), club.open_season(2028)
    following.carry_over(kept)
    pay(kept, 1, 10, NOVEMBER)
    following.carry_over(kept, difference=True)
    third.carry_over(following)
    assert following.refused(take_back, kept.state, reason="Too early") == (409, "carried_onward")
    third.take_back(following)
    following.take_back(kept)
    assert (purses(kept), owed(kept), findings(kept)) == ((3070, 15020), {1: 30}, [])
    assert (purses(following), owed(following), findings(following)) == ((0, 0), {}, [])
    assert following.refused(take_back, kept.state, reason="Again") == (409, "not_carried")
    following.carry_over(kept)
    assert (
        kept.audit()["kas"]["closing"]
        == following.audit()["kas"]["opening"]
        == {"cash": 3070, "bank": 15020, "total": 18090}
    )


def test_a_correction_after_the_carry_over_is_told_against_what_was_carried(club, kept):
    club.open_season(2027).carry_over(kept)
    before = kept.position
    kept.when(correct, action="replace_totals", boompje=2, scores=LEVEL, dames=[1, 0, 3, 0], reason="Misread")
    after = {one["member"]: one["after"] for one in kept.changes(before)["changes"]["dames"]}
    assert (after[1]["carried_out"], after[1]["owed"]) == (40, -20)
