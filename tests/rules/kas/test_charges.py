import pytest
from stdnum.be import ogm_vcs

from domain.bank.account import change_bank_account, member_with_reference, reference
from domain.club.state import Member
from domain.kas.entries import ExpenseRecorded, IncomeRecorded
from domain.kas.recording import charge_members, open_kas, record_in_kas, record_payments, reverse_charge, waive_debt
from projections.kas.yearly_account import yearly_account
from tests.http.kas.steps import OCTOBER, SEPTEMBER
from tests.rules.kas.steps import owed, pay, set_clock, statement
from tests.support.rules.stream import plain

FEE = {"members": [1, 2, 3], "amount": 1500, "description": "Lidgeld", "date": SEPTEMBER}


def test_a_charge_is_owed_paid_and_waived_like_dames_but_kept_apart_from_them(played):
    played.when(charge_members, FEE)
    pay(played, 1, 1560)
    played.when(waive_debt, member=3, amount=1500, reason="Honorary member")
    assert owed(played) == {2: 1520}
    assert [played.dames()[name] for name in ("dames", "charged", "fees")] == [4, 80, 4500]
    assert statement(played, 1, "description", "balance")[1:] == [("Lidgeld", 1560), ("Payment", 0)]
    assert [line["kind"] for line in played.kas()["entries"]] == ["payment"]
    assert played.audit()["reconciles"]


def test_the_queue_asks_for_a_charge_from_its_date_on(played):
    played.when(charge_members, FEE, members=[2], date=OCTOBER)
    pay(played, 2, 1520, OCTOBER, method="transfer")
    pay(played, 1, 60, OCTOBER)
    assert [row["owed"] for row in played.collection(SEPTEMBER)["members"]] == [0, 0]
    october = played.collection(OCTOBER)
    assert [(row["before"], row["fees"], row["owed"]) for row in october["members"]] == [(60, 0, 0), (20, 1500, 0)]
    assert [october[name] for name in ("received", "received_cash", "received_transfer")] == [1580, 60, 1520]


def test_charging_twice_is_asked_about_and_reversed_for_everyone_at_once(season):
    season.when(charge_members, FEE)
    assert season.warned(charge_members, FEE, members=[2, 3, 4]) == {
        "charged_before": "This amount was charged before to Speler 2, Speler 3."
    }
    season.when(reverse_charge, 5, reason="Twice")
    assert owed(season) == {1: 1500, 2: 1500, 3: 1500}
    assert season.refused(reverse_charge, 4, reason="Again") == (409, "already_reversed")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"members": []}, "out_of_range"),
        ({"members": [1, 1]}, "player_twice"),
        ({"members": [1, 99]}, "unknown_member"),
        ({"amount": -5}, "invalid_amount"),
        ({"description": " "}, "empty_text"),
    ],
)
def test_a_charge_that_cannot_be_right_is_refused(season, change, code):
    assert season.refused(charge_members, FEE | change) == (422, code)


@pytest.mark.parametrize(
    ("member", "amount", "codes"), [(1, 100, []), (1, 6000, ["far_more_than_owed"]), (3, 20, ["nothing_owed"])]
)
def test_a_payment_that_fits_no_debt_is_asked_about(played, member, amount, codes):
    assert list(played.warned(record_payments, payments=[{"member": member, "amount": amount}])) == codes


def test_the_yearly_account_goes_by_category_beside_last_years(club, played):
    played.when(open_kas, cash=10000)
    played.when(charge_members, FEE)
    pay(played, 1, 1560)
    played.when(record_in_kas, ExpenseRecorded, amount=700, description="Cups", category="Prizes", receipt="7")
    following = club.open_season(2027)
    set_clock(club, "2027-10-01")
    following.when(record_in_kas, IncomeRecorded, amount=300, description="Gift", category="lidgeld")
    following.when(record_in_kas, ExpenseRecorded, amount=50, description="Stamps")
    following.when(waive_debt, member=2, amount=20, reason="Ill")
    account = plain(yearly_account(following.reader()))

    def lines(side):
        return [(one["category"], one["amount"], one["last_year"]) for one in account[side]]

    assert lines("income") == [("Dames", 0, 80), ("lidgeld", 300, 4500)]
    assert lines("expenses") == [("Other", 50, 0), ("Prizes", 0, 700), ("Waived", 20, 0)]
    assert account["opening"]["total"] == {"amount": 13880, "last_year": 10000}
    assert account["result"] == {"amount": 230, "last_year": 3880}
    assert [account["closing"][part]["amount"] for part in ("cash", "owed", "total")] == [11110, 3000, 14110]


def test_a_members_reference_is_valid_its_own_and_never_changes():
    assert reference("de-troef", 7) == "+++137/0000/00740+++"
    for member in (1, 7, 999_999_999):
        digits = ogm_vcs.validate(reference("de-troef", member))
        assert (
            member_with_reference("de-troef", digits, {n: Member(n, (), False) for n in (1, 7, 999_999_999)}) == member
        )
        assert member_with_reference("de-aas", digits, {n: Member(n, (), False) for n in range(10_000)}) is None


def test_an_iban_is_checked_and_kept_without_spaces(club):
    assert club.refused(change_bank_account, iban="BE68 5390 0754 7043") == (422, "invalid_iban")
    club.when(change_bank_account, iban="iban be68 5390 0754 7034")
    assert club.localizer.club_text(club.state.bank_account.iban) == "BE68539007547034"


def test_only_a_charge_is_taken_back_for_everyone(played):
    pay(played, 1, 60)
    assert played.refused(reverse_charge, 1, reason="Wrong") == (409, "not_a_charge")
