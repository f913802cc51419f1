import pytest

from domain.corrections import correcting
from domain.kas.entries import ExpenseRecorded, IncomeRecorded, PaymentRecorded
from domain.kas.recording import move_money, record_in_kas, record_payments, record_refund, reverse_entry, waive_debt
from domain.season.sheets.lines import record_deal, record_penalty, record_totals
from domain.season.sheets.margin import note_dames
from domain.season.title import draw_tiebreak, finish_season
from tests.http.kas.steps import LEVEL, NOVEMBER, OCTOBER, SEPTEMBER, dames_deal
from tests.rules.kas.steps import findings, owed, paper_sheet, pay, purses, seat, statement


def queue(season, date):
    rows = season.collection(date)["members"]
    return {row["member"]: (row["before"], row["today"], row["settled"], row["owed"]) for row in rows}


def test_the_list_keeps_today_apart_from_before_and_names_the_missing_sheets(played):
    seat(played, SEPTEMBER, (5, 6, 7, 8))
    pay(played, 1, 20)
    paper_sheet(played, [2, 0, 2, 0], OCTOBER)
    seat(played, OCTOBER)
    seat(played, NOVEMBER)
    pay(played, 3, 100, OCTOBER)
    assert queue(played, OCTOBER) == {1: (40, 40, 0, 80), 2: (20, 0, 0, 20), 3: (0, 40, 100, -60)}
    listed = played.collection(OCTOBER)
    assert (listed["to_collect"], listed["received"]) == (100, 100)
    assert [(one["boompje"], one["date"]) for one in listed["missing_sheets"]] == [(2, SEPTEMBER), (4, OCTOBER)]


def test_an_earlier_list_counts_later_money_but_does_not_take_it_for_credit(played):
    paper_sheet(played, [2, 2, 0, 0], OCTOBER)
    pay(played, 1, 100, OCTOBER)
    pay(played, 2, 70, OCTOBER)
    assert queue(played, SEPTEMBER) == {1: (0, 60, 60, 0), 2: (0, 20, 30, -10)}


def test_noted_dames_can_be_paid_and_the_totals_replace_the_note(season):
    boompje = seat(season)
    boompje.by("kassier").when(note_dames, dames=[3, 1, 0, 0])
    assert season.collection(SEPTEMBER)["missing_sheets"][0]["noted_dames"] == [3, 1, 0, 0]
    pay(season, 1, 60)
    boompje.when(record_totals, scores=LEVEL, dames=[2, 2, 0, 0])
    assert owed(season) == {1: -20, 2: 40}
    assert statement(season, 2, "description", "balance") == [
        ("1 dame in boompje 1, noted ahead of the sheet", 20),
        ("The sheet of boompje 1 replaces the kassier's note", 0),
        ("2 dames in boompje 1, by the paper sheet", 40),
    ]
    assert boompje.refused(note_dames, dames=[4, 0, 0, 0]) == (409, "boompje_finished")


def test_a_noted_dame_is_charged_once_and_leads_to_its_line_when_that_comes(season):
    boompje = seat(season)
    boompje.when(note_dames, dames=[4, 0, 0, 0])
    boompje.when(record_deal, dames_deal({1: 4}))
    assert statement(season, 1, "amount", "line") == [(80, None), (-80, None), (80, 1)]
    assert owed(season) == {1: 80}


def test_a_note_on_a_tiebreak_goes_when_the_tiebreak_is_decided(season):
    seat(season).when(record_totals, scores=[5, 5, -5, -5])
    season.when(finish_season)
    season.when(draw_tiebreak, volunteers=[3, 4])
    tiebreak = season.boompje(2)
    tiebreak.when(note_dames, dames=[1, 1, 1, 1])
    tiebreak.when(record_deal, dames_deal({3: 4}))
    for _ in range(3):
        tiebreak.when(record_deal, contract="sol5", players=[1], tricks=5)
    assert owed(season) == {3: 80}
    assert findings(season) == []


def test_a_payment_may_be_part_all_or_too_much_in_cash_or_by_transfer(played):
    assert pay(played, 1, 25)["still_owed"] == 35
    assert pay(played, 1, 35, method="transfer")["still_owed"] == 0
    assert pay(played, 2, 100)["still_owed"] == -80
    assert purses(played) == (125, 35)


def test_a_payment_without_a_date_is_of_today(club, played):
    assert played.when(record_payments, payments=[{"member": 1, "amount": 60}]) == [
        PaymentRecorded(entry=1, date=club.now.date(), member=1, amount=60, method="cash", note=None)
    ]


def test_several_members_pay_at_once_or_none_does(played):
    shares = [{"member": 1, "amount": 60}, {"member": 2, "amount": 20}]
    stranger = {"member": 99, "amount": 20}
    assert played.refused(record_payments, payments=[*shares, stranger]) == (422, "unknown_member")
    assert played.refused(record_payments, payments=shares * 2) == (422, "player_twice")
    assert [one["payment"] for one in played.after(record_payments, payments=shares).payments()] == [1, 2]
    assert owed(played) == {}


def test_a_refund_needs_a_credit_and_a_waiver_a_debt_and_a_reason(played):
    pay(played, 2, 50)
    assert played.refused(record_refund, member=2, amount=31) == (409, "refund_too_large")
    assert played.refused(waive_debt, member=1, amount=61, reason="Ill") == (409, "waiver_too_large")
    assert played.refused(waive_debt, member=1, amount=60, reason=" ")[0] == 422
    played.when(record_refund, member=2, amount=30, date=OCTOBER)
    played.when(waive_debt, member=1, amount=60, reason="Ill", date=OCTOBER)
    assert (owed(played), purses(played)) == ({}, (20, 0))
    assert statement(played, 1, "kind", "reason")[-1] == ("waiver", "Ill")


def test_a_reversal_is_a_new_entry_with_its_own_date_and_is_made_once(played):
    pay(played, 1, 60)
    why = {"reason": "Wrong member"}
    assert played.refused(reverse_entry, 1, why | {"date": "2026-09-27"}) == (422, "reversal_too_early")
    played.when(reverse_entry, 1, why | {"date": OCTOBER})
    assert played.entry(1).items() >= {"amount": 60, "reversed_by": 2}.items()
    assert (owed(played, through=SEPTEMBER), owed(played)) == ({2: 20}, {1: 60, 2: 20})
    assert played.refused(reverse_entry, 1, why) == (409, "already_reversed")
    assert played.refused(reverse_entry, 2, why) == (409, "not_reversible")
    assert played.refused(reverse_entry, 3, why) == (404, "not_found")


def test_a_dame_moved_after_it_was_paid_is_a_credit_and_a_debt_that_both_say_why(season):
    boompje = seat(season)
    boompje.when(record_deal, contract="sol5", players=[1], tricks=5)
    boompje.when(record_deal, dames_deal({1: 4}))
    pay(season.by("kassier"), 1, 80)
    moved = {"action": "replace_line", "boompje": 1, "line": 2, "entry": dames_deal({1: 3, 2: 1}), "reason": "Misread"}
    season.when(correcting.correct, moved)
    fields = "kind", "boompje", "line", "reason", "balance"
    assert statement(season, 1, *fields) == [
        ("charge", 1, 2, None, 80),
        ("payment", None, None, None, 0),
        ("correction", 1, 2, "Misread", -20),
    ]
    assert statement(season, 2, *fields) == [("correction", 1, 2, "Misread", 20)]
    assert season.statement(1)["lines"][1]["recorded_by"]["role"] == "kassier"


def test_a_withheld_dame_costs_all_four_and_a_void_boompje_nothing(season):
    seat(season).when(record_penalty, kind="dame_withheld", players=[3])
    assert owed(season) == {3: 80}
    season.when(correcting.correct, action="void_boompje", boompje=1, reason="Not played")
    assert statement(season, 3, "amount", "reason") == [(80, None), (-80, "Not played")]


def paying(member=1, amount=20, **more):
    return record_payments, {"payments": [{"member": member, "amount": amount}], **more}


MOVES = {
    "payment": paying,
    "refund": lambda **form: (record_refund, {"member": 1} | form),
    "waiver": lambda **form: (waive_debt, {"member": 1, "reason": "Ill"} | form),
    "income": lambda **form: (record_in_kas, IncomeRecorded, {"description": "Tombola"} | form),
    "expense": lambda **form: (record_in_kas, ExpenseRecorded, {"description": "Prizes"} | form),
    "move": lambda **form: (move_money, {"to": "bank"} | form),
}


@pytest.mark.parametrize("kind", MOVES)
def test_a_wrong_amount_date_or_member_is_refused(played, kind):
    move = MOVES[kind]
    for amount in (0, -20, 10**9):
        assert played.refused(*move(amount=amount)) == (422, "invalid_amount")
    if kind in ("payment", "refund", "waiver"):
        assert played.refused(*move(member=99, amount=20)) == (422, "unknown_member")
    if kind != "refund":
        assert played.refused(*move(amount=20, date="0026-09-28")) == (422, "out_of_range")
