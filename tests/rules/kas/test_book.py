from datetime import date

import pytest

from domain.club.seasons import SeasonPutAway
from domain.kas.entries import Balance, CarriedIn, CarriedOut, ExpenseRecorded, IncomeRecorded
from domain.kas.recording import (
    count_cash,
    move_money,
    open_kas,
    record_in_kas,
    record_payments,
    reverse_entry,
    waive_debt,
)
from domain.season.sheets.lines import record_totals
from tests.http.kas.steps import LEVEL, NOVEMBER, OCTOBER, SEPTEMBER
from tests.rules.kas.steps import findings, owed, paper_sheet, pay, purses, seat, sign, statement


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


def test_the_audit_finds_what_needs_looking_into(season):
    seat(season)
    seat(season).when(record_totals, scores=LEVEL, dames=[3, 0, 0, 0], accept_reason="As written")
    season.when(record_in_kas, ExpenseRecorded, amount=500, description="Cards", date=SEPTEMBER)
    assert findings(season) == ["cash_below_zero", "sheet_missing", "dames_not_four"]


def test_an_entry_behind_a_count_is_asked_about_explains_the_difference_and_leaves_the_cash(kept):
    kept.when(count_cash, counted=3100, date=NOVEMBER)
    assert findings(kept) == ["count_differs"]
    asked = kept.warned(record_payments, payments=[{"member": 1, "amount": 40}], date=OCTOBER)
    assert (list(asked), findings(kept), purses(kept)) == (["behind_count"], [], (3100, 15020))


def test_a_count_that_is_dated_ahead_is_asked_about(kept):
    assert list(kept.warned(count_cash, counted=3060, date="2026-12-02")) == ["dated_ahead"]


def test_a_reversed_count_never_was(kept):
    kept.when(count_cash, counted=9999, date=OCTOBER)
    kept.when(count_cash, counted=3060, date=NOVEMBER)
    kept.when(reverse_entry, 8, reason="Miscounted")
    assert (findings(kept), purses(kept, through=OCTOBER)) == ([], (5060, 20020))


def test_a_mistake_that_a_count_has_put_right_is_reversed_behind_that_count(kept):
    kept.when(count_cash, counted=2060, date=NOVEMBER)
    assert list(kept.trial().warned(reverse_entry, 6, reason="Never held", date="2026-11-30")) == [
        "reversal_after_count"
    ]
    kept.when(reverse_entry, 6, reason="Never held")
    assert (findings(kept), purses(kept)) == ([], (2060, 15020))


def test_each_season_shows_its_window_and_a_side_event_that_of_the_season_around_it(club):
    def window(season):
        return season.kas()["window"]["since"], season.kas()["window"]["through"]

    feast = club.open_side_event("2026-12-20")
    assert window(feast) == (None, None)
    assert [window(one) for one in [*map(club.open_season, (2028, 2025, 2026)), feast]] == [
        ("2028-09-01", None),
        (None, "2026-08-31"),
        ("2026-09-01", "2028-08-31"),
        ("2026-09-01", "2028-08-31"),
    ]


def test_a_side_events_dames_are_collected_at_the_leagues_queue_at_their_own_price(club, played):
    paper_sheet(club.open_side_event("2026-10-10", dame_cents=50), [4, 0, 0, 0], "2026-10-10")
    assert [(row["member"], row["before"]) for row in played.collection(OCTOBER)["members"]] == [(1, 260), (2, 20)]
    assert [line["season"] for line in played.statement(1)["lines"]] == ["2026-2027", "side-2026-10-10"]
    assert (played.audit()["dames"]["charged"], played.audit()["reconciles"]) == (280, True)


def test_the_next_season_opens_on_what_the_last_one_left(club, kept):
    following = club.open_season(2027)
    assert following.kas()["opening"] == kept.kas()["closing"] == {"cash": 3060, "bank": 15020, "total": 18080}
    pay(following, 1, 30, "2027-09-27")
    assert statement(following, 1, "kind", "balance") == [("carried_in", 40), ("payment", 10)]
    assert (owed(kept), owed(kept, through="2027-12-31"), owed(following)) == ({1: 40}, {1: 10}, {1: 10})
    assert [row["owed"] for row in kept.collection(OCTOBER)["members"] if row["member"] == 1] == [10]


def test_a_later_opening_balance_is_a_count_of_cash_and_bank(club, kept):
    following = club.open_season(2027)
    assert list(following.warned(open_kas, cash=3000, bank=15000)) == ["count_differs"]
    assert (purses(following), following.audit()["kas"]["count_differences"]["total"]) == ((3000, 15000), -80)
    assert findings(following) == ["count_differs"] * 2


def test_a_season_that_is_put_away_leaves_the_book_and_the_audit_says_so(club, kept):
    club.open_side_event("2026-12-20").when(record_in_kas, IncomeRecorded, amount=500, description="Try-out")
    sign(kept)
    club.given(SeasonPutAway("side-2026-12-20"))
    assert (purses(kept), findings(kept)) == ((3060, 15020), ["changed_after_sign_off"])
    assert [one["code"] for one in kept.audit()["taken_out"]] == ["season_put_away"]


def test_money_that_is_filed_under_a_season_that_is_put_away_is_asked_about(club, season):
    club.given(SeasonPutAway(season.state.id))
    assert list(season.warned(record_in_kas, IncomeRecorded, amount=500, description="Gift")) == ["season_put_away"]


def test_a_carry_over_of_an_earlier_version_moves_nothing(club, kept):
    following, carried = club.open_season(2027), (3060, 15020, (Balance(1, 40),))
    kept.given(CarriedOut(8, date(2027, 9, 1), "2027-2028", *carried))
    following.given(CarriedIn(1, date(2027, 9, 1), "2026-2027", *carried))
    club.given(SeasonPutAway("2026-2027"))
    assert [(purses(one), owed(one)) for one in (kept, following)] == [((3060, 15020), {1: 40})] * 2
    assert following.refused(reverse_entry, 1, reason="No") == (409, "not_reversible")
