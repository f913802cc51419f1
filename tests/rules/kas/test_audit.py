import datetime as dt

import pytest

from domain.bank.movements import note_balance, withdraw_balance
from domain.club.erasing import RemarksErased
from domain.corrections import correcting
from domain.kas.audit import SignOffForm, sign_off
from domain.kas.book import Linked
from domain.kas.entries import ExpenseRecorded, IncomeRecorded
from domain.kas.recording import count_cash, move_money, open_kas, record_in_kas, reverse_entry
from tests.http.kas.steps import LEVEL, NOVEMBER, OCTOBER, SEPTEMBER
from tests.rules.kas.steps import pay, purses, set_clock, verdict


@pytest.fixture
def counted(played):
    """It has 1060 in cash and 5000 in the bank."""
    played.when(open_kas, cash=1000, bank=5000)
    pay(played, 1, 60)
    played.when(count_cash, counted=1060, date=OCTOBER)
    return played


def spend(season, amount, method="transfer", date=OCTOBER):
    return season.warned(record_in_kas, ExpenseRecorded, amount=amount, description="Meal", method=method, date=date)


def sign(season, **form):
    context, audit = season.club.context("kassier"), season.audit(**form)
    signed = SignOffForm("Jef and Rita", **{name: dt.date.fromisoformat(day) for name, day in form.items()})
    season.given(*sign_off(context, signed, audit["position"], audit["hash"], audit["verdict"]))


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


@pytest.mark.parametrize(("in_box", "booked"), [(1080, 0), (1060, 0), (1075, -5)])
def test_a_payment_dated_ahead_is_never_booked_again_by_a_count(counted, in_box, booked):
    pay(counted, 2, 20, "2026-12-28")
    assert list(counted.warned(count_cash, counted=in_box)) == ["count_differs"] * bool(booked)
    assert purses(counted)[0] == 1080 + booked


@pytest.mark.parametrize("day", ["2027-07-10", "2027-09-10"])
def test_after_a_carry_over_a_count_in_either_season_expects_the_one_box(club, counted, day):
    set_clock(club, "2027-07-01")
    following = club.open_season(2027)
    following.carry_over(counted)
    pay(following, 2, 20, "2027-07-05")
    set_clock(club, day)
    here = following.after(count_cash, {"counted": 1080}, Linked(earlier=[counted.state])).entry()
    there = counted.after(count_cash, {"counted": 1080}, Linked(later=[following.state])).entry()
    assert (here["expected"], there["expected"]) == (1080, 1080)
    assert (purses(counted)[0], purses(following)[0]) == (0, 1080)
    assert verdict(following) == ("clean", [])


def test_a_count_ahead_of_the_carry_over_is_asked_about_at_both_steps(club, counted):
    set_clock(club, "2027-07-01")
    following = club.open_season(2027)
    assert list(following.warned(count_cash, counted=1060)) == ["count_differs", "kas_not_opened"]
    following.carry_over(counted)
    assert [one.code for one in club.warnings] == ["behind_count"]
    assert "count_outdated" in verdict(following)[1]


def test_what_reaches_into_a_signed_period_is_listed_until_it_is_signed_again(counted):
    sign(counted, through=OCTOBER)
    assert list(spend(counted, 100, date=NOVEMBER)) == []
    assert verdict(counted, through=OCTOBER) == ("clean", [])
    assert list(counted.warned(reverse_entry, 2, reason="Wrong member", date=NOVEMBER)) == ["period_signed"]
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
