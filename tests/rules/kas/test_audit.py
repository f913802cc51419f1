import pytest

from domain.bank.movements import note_balance, set_movement_aside, withdraw_balance
from domain.club.erasing import RemarksErased
from domain.corrections import correcting
from domain.kas.entries import ExpenseRecorded, IncomeRecorded
from domain.kas.recording import count_cash, move_money, open_kas, record_in_kas, reverse_entry
from tests.http.kas.steps import LEVEL, NOVEMBER, OCTOBER, SEPTEMBER, bank_csv
from tests.rules.kas.steps import paper_sheet, pay, sign, verdict


@pytest.fixture
def counted(played):
    """It has 1060 in cash and 5000 in the bank."""
    played.when(open_kas, cash=1000, bank=5000)
    pay(played, 1, 60)
    played.when(count_cash, counted=1060, date=OCTOBER)
    played.when(note_balance, balance=5000, date=SEPTEMBER)
    return played


def spend(season, amount, method="transfer", date=OCTOBER):
    return season.warned(record_in_kas, ExpenseRecorded, amount=amount, description="Meal", method=method, date=date)


def test_it_is_clean_only_while_the_cash_is_counted(played):
    assert verdict(played) == ("findings", ["no_count"])
    played.when(count_cash, counted=0, date=SEPTEMBER)
    assert verdict(played) == ("clean", [])
    pay(played, 1, 60, OCTOBER)
    assert verdict(played) == ("findings", ["cash_since_count"])
    assert verdict(played, through=SEPTEMBER) == ("clean", [])


def test_a_count_after_the_period_answers_for_it(played):
    pay(played, 1, 60)
    played.when(count_cash, counted=50, date=NOVEMBER)
    assert verdict(played, through=OCTOBER) == ("findings", ["count_differs"])


@pytest.mark.parametrize(("method", "code"), [("cash", "cash_below_zero"), ("transfer", "bank_below_zero")])
def test_money_below_zero_is_asked_about_and_fails(counted, method, code):
    assert list(spend(counted, 80000, method)) == [code]
    result, codes = verdict(counted)
    assert (result, codes[0], counted.audit()["reconciles"]) == ("fails", code, True)


def test_a_transfer_is_held_against_a_typed_balance(counted):
    spend(counted, 1200)
    assert verdict(counted) == ("findings", ["no_bank_statement"])
    assert counted.warned(note_balance, balance=3700, date=NOVEMBER) == {
        "bank_differs": "On 23 November 2026 the bank has €37.00, and the book €38.00."
    }
    assert verdict(counted) == ("fails", ["bank_differs"])
    counted.when(note_balance, balance=3800, date=NOVEMBER)
    assert verdict(counted) == ("clean", [])
    counted.when(withdraw_balance, NOVEMBER)
    assert verdict(counted) == ("findings", ["no_bank_statement"])


def test_the_same_transfer_twice_is_a_finding_until_the_bank_bears_it_out(counted):
    assert [list(spend(counted, 1200)) for _ in range(2)] == [[], ["booked_before"]]
    assert verdict(counted) == ("findings", ["transfer_twice", "no_bank_statement"])
    counted.when(note_balance, balance=2600, date=NOVEMBER)
    assert verdict(counted) == ("clean", [])


def test_a_mistyped_year_is_asked_about_and_found_in_every_period_until_it_is_reversed(counted):
    assert list(spend(counted, 100, date="2062-10-26")) == ["date_outside_season"]
    assert verdict(counted, through=NOVEMBER) == ("findings", ["date_outside_season"])
    counted.when(reverse_entry, 4, reason="Wrong year")
    assert verdict(counted) == ("clean", [])


def test_an_erased_description_is_a_finding(club, counted):
    counted.when(record_in_kas, IncomeRecorded, amount=40, description="Gift", date=NOVEMBER)
    counted.when(count_cash, counted=1100, date=NOVEMBER)
    club.given(RemarksErased(("Gift",)))
    assert verdict(counted) == ("findings", ["description_erased"])


def test_a_deposit_and_a_reversal_are_neither_income_nor_expense(counted):
    counted.when(move_money, amount=500, to="bank", date=NOVEMBER)
    spend(counted, 1200)
    counted.when(reverse_entry, 5, reason="Not ours")
    book = counted.audit()["kas"]
    assert (book["income"]["total"], book["expenses"]["total"]) == (60, 0)
    assert book["moved"] == {"cash": -500, "bank": 500, "total": 0}


def test_what_reaches_into_a_signed_period_is_listed_until_it_is_signed_again(counted):
    sign(counted, through=OCTOBER)
    assert list(spend(counted, 100, date=NOVEMBER)) == []
    assert verdict(counted, through=OCTOBER) == ("clean", [])
    assert list(counted.warned(reverse_entry, 2, reason="Wrong member", date=NOVEMBER)) == [
        "period_signed",
        "reversal_after_count",
    ]
    moved = {"action": "replace_totals", "boompje": 1, "scores": LEVEL, "dames": [2, 2, 0, 0], "reason": "Misread"}
    counted.when(correcting.correct, moved)
    assert list(spend(counted, 200, date=SEPTEMBER)) == ["period_signed"]
    (signed,) = counted.audit()["sign_offs"]
    assert (signed["auditors"], signed["verdict"]) == ("Jef and Rita", "clean")
    assert [
        (one["entry"], one["member"], one["cash"], one["bank"], one["owed"]) for one in signed["later_changes"]
    ] == [
        (5, 1, -60, 0, 60),
        (None, 1, 0, 0, -20),
        (None, 2, 0, 0, 20),
        (6, None, 0, -200, 0),
    ]
    assert "changed_after_sign_off" in verdict(counted)[1]
    sign(counted)
    assert "changed_after_sign_off" not in verdict(counted)[1]


def since_signing(season):
    return [(one["movement"], one["description"]) for one in season.audit()["sign_offs"][0]["later_changes"]]


def test_what_the_bank_says_later_of_a_signed_period_is_listed_from_any_season(club, counted):
    sign(counted, through=OCTOBER)
    following = club.open_season(2027)
    following.import_bank(bank_csv((OCTOBER, -4000, "Automaat", ""), (NOVEMBER, -100, "Automaat", "")))
    following.when(note_balance, balance=900, date=NOVEMBER)
    ((address, told),) = since_signing(counted)
    assert (address % 1_000_000, address > 1_000_000, told) == (1, True, "The bank has -€40.00 on 26 October 2026.")
    following.when(set_movement_aside, 1, reason="Not ours")
    counted.when(withdraw_balance, SEPTEMBER)
    assert sorted(told for _, told in since_signing(counted)) == [
        "The bank has -€40.00 on 26 October 2026. Movement 1 is set aside.",
        "The bank's balance of 28 September 2026 is withdrawn.",
    ]
    assert "changed_after_sign_off" in verdict(counted, through=OCTOBER)[1]


def test_a_movement_that_bears_out_a_signed_entry_is_no_change(counted):
    spend(counted, 1200)
    sign(counted)
    counted.import_bank(bank_csv((OCTOBER, -1200, "Traiteur", "")))
    assert since_signing(counted) == []


def taken_out(season):
    return [one["detail"] for one in season.audit()["taken_out"]]


def test_money_in_the_bank_needs_a_balance(season):
    season.when(open_kas, bank=50000)
    season.when(count_cash, counted=0)
    assert verdict(season) == ("findings", ["no_bank_statement"])
    assert list(season.warned(note_balance, balance=50000, date="2026-12-02")) == ["dated_ahead"]
    assert verdict(season) == ("clean", [])


def test_a_withdrawal_cannot_be_hidden_by_setting_it_aside_and_withdrawing_the_balance(counted):
    counted.import_bank(bank_csv((NOVEMBER, -4000, "Automaat", "")))
    counted.when(set_movement_aside, 1, reason="Not ours")
    assert verdict(counted) == ("findings", ["no_bank_statement"])
    counted.when(note_balance, balance=1000, date=NOVEMBER)
    assert verdict(counted) == ("fails", ["bank_differs"])
    counted.when(withdraw_balance, NOVEMBER)
    counted.when(reverse_entry, 3, reason="Miscounted")
    assert verdict(counted) == ("findings", ["no_count", "no_bank_statement"])
    assert taken_out(counted) == [
        "The bank's -€40.00 of 23 November 2026 is set aside: Not ours",
        "The bank's balance of €10.00 on 23 November 2026 is withdrawn.",
        "Cash count, €10.60 on 26 October 2026, is reversed: Miscounted",
    ]


def test_a_reversal_says_whose_it_was_or_what_for(counted):
    spend(counted, 1200)
    for entry in (2, 4):
        counted.when(reverse_entry, entry, reason="Slip", date=NOVEMBER)
    assert taken_out(counted) == [
        "Dames paid (Speler 1), €0.60 on 28 September 2026, is reversed: Slip",
        "Expense (Meal), €12.00 on 26 October 2026, is reversed: Slip",
    ]


def test_a_balance_that_is_typed_over_is_listed_too(counted):
    counted.when(note_balance, balance=4000, date=SEPTEMBER)
    assert taken_out(counted) == ["The bank's balance of €50.00 on 28 September 2026 is withdrawn."]


def test_a_count_that_differs_names_cash_that_is_booked_ahead(counted):
    pay(counted, 2, 20, "2026-12-28")
    assert list(counted.warned(count_cash, counted=1080)) == ["count_differs", "booked_ahead"]


def test_a_sign_off_lists_what_reaches_its_period_from_any_season_and_nothing_else(club, counted):
    earlier, following = club.open_season(2025), club.open_season(2027)
    sign(counted)
    assert list(spend(following, 100, date="2027-09-02")) == []
    assert verdict(counted) == ("clean", [])
    assert list(spend(following, 200, date="2027-08-30")) == ["period_signed"]
    paper_sheet(earlier, [4, 0, 0, 0], "2025-09-22")
    (signed,) = counted.audit()["sign_offs"]
    changes = {(one["season"], one["bank"], one["owed"]) for one in signed["later_changes"]}
    assert changes == {("2027-2028", -200, 0), ("2025-2026", 0, 80)}
    assert "changed_after_sign_off" in verdict(counted)[1]


@pytest.mark.parametrize(
    ("cash", "bank", "codes"),
    [
        (1080, 5000, []),
        (1000, 5000, ["count_differs"]),
        (1080, 1000, ["count_differs", "no_bank_statement"]),
    ],
)
def test_the_next_seasons_opening_balance_hides_nothing_from_this_audit(club, season, cash, bank, codes):
    season.when(open_kas, cash=1000, bank=4900)
    season.when(record_in_kas, IncomeRecorded, amount=80, description="Gift", date=OCTOBER)
    season.when(record_in_kas, IncomeRecorded, amount=100, description="Gift", method="transfer", date=OCTOBER)
    following = club.open_season(2027)
    following.when(open_kas, cash=cash, bank=bank)
    following.when(count_cash, counted=cash, date="2027-10-01")
    following.when(note_balance, balance=bank, date="2027-10-01")
    assert verdict(season) == ("findings" if codes else "clean", codes)


def test_what_is_counted_after_the_books_opening_says_nothing_of_a_season_before_it(club, counted):
    earlier = club.open_season(2025)
    for method in ("cash", "transfer"):
        earlier.when(record_in_kas, IncomeRecorded, amount=9999, description="Gift", method=method, date="2025-10-01")
    assert verdict(earlier) == ("findings", ["no_count", "no_bank_statement"])
    assert verdict(counted) == ("clean", [])
