"""A year beside a cash box and a bank account that share no code with the kas, with one error planted at a time.

The kassier files each thing under any of four seasons, and the opening balance is of the year before.
"""

import datetime as dt
from collections import Counter
from random import Random

import pytest

from domain.bank.account import reference
from domain.bank.movements import note_balance, set_movement_aside, withdraw_balance
from domain.kas.entries import ExpenseRecorded
from domain.kas.recording import charge_members, count_cash, move_money, open_kas, record_in_kas, record_payments
from tests.http.kas.steps import bank_csv
from tests.rules.kas.steps import owed, paper_sheet, set_clock
from tests.support.rules import Club

MEMBERS, FEE, CASH, BANK = range(1, 5), 1500, 5000, 40000

# What the kassier books of a payment, in place of the payment itself.
ERRORS = {
    "never booked": lambda payment, lot: [],
    "booked twice": lambda payment, lot: [payment, payment],
    "cash for transfer": lambda payment, lot: [payment | {"method": "cash"}],
    "wrong amount": lambda payment, lot: [payment | {"amount": payment["amount"] + lot.choice([-10, -1, 1, 900])}],
    "mistyped year": lambda payment, lot: [
        payment | {"date": payment["date"].replace(year=payment["date"].year + lot.choice([-1, 1, 36]))}
    ],
}


class Year:
    def __init__(self, seed, error=None, at=None):
        self.lot, self.error, self.at = Random(seed), error, at
        self.club = Club()
        self.seasons = [*map(self.club.open_season, (2025, 2026, 2027)), self.club.open_side_event("2026-12-20")]
        self.season, self.filing = self.seasons[1], Random(seed)
        self.box, self.account, self.debts = CASH, [], Counter(dict.fromkeys(MEMBERS, FEE))
        self.by_hand = []  # the methods of the payments that only the kassier can book

    @property
    def anywhere(self):
        return self.filing.choice(self.seasons)

    def play(self):
        self.seasons[0].when(open_kas, cash=CASH, bank=BANK)
        self.anywhere.when(count_cash, counted=CASH, date="2026-08-31")  # for last year's audit
        self.anywhere.when(charge_members, members=list(MEMBERS), amount=FEE, description="Lidgeld", date="2026-09-01")
        for day in sorted(self.season.state.days):
            self._afternoon(day)
            self._month(day)
        set_clock(self.club, "2027-08-20")
        self.anywhere.when(count_cash, counted=self.box)
        self.anywhere.when(note_balance, balance=BANK + sum(row[1] for row in self.account))
        return self

    def _afternoon(self, day):
        set_clock(self.club, day)
        caught = Counter(self.lot.choices(MEMBERS, k=8))
        paper_sheet(self.season, [caught[member] for member in MEMBERS], day)
        for member in MEMBERS:
            self.debts[member] += 20 * caught[member]
            if self.debts[member] and self.lot.random() < 0.5:
                self.box += self._book_payment(member, day, "cash")

    def _month(self, day):
        """Its transfers, and then a download that overlaps the one before."""
        for offset, member in enumerate(MEMBERS, 2):
            if self.debts[member] and self.lot.random() < 0.6:
                self._transfer(member, day + dt.timedelta(offset))
        later, amount = day + dt.timedelta(8), self.lot.randint(100, 400)
        set_clock(self.club, later)
        match self.lot.choice(["cash", "transfer", "deposit"]):
            case "deposit":
                self.anywhere.when(move_money, amount=amount, to="bank")
                self.box -= amount
                self.account.append((later + dt.timedelta(1), amount, "", "Storting"))
            case method:
                self.anywhere.when(record_in_kas, ExpenseRecorded, amount=amount, description="Kaarten", method=method)
                self.box -= amount * (method == "cash")
                self.account += [(later, -amount, "Winkel", "")] * (method == "transfer")
        start = day - dt.timedelta(40)
        if rows := [row for row in self.account if row[0] >= start]:
            before = BANK + sum(row[1] for row in self.account if row[0] < start)
            self.anywhere.import_bank(bank_csv(*rows, opening=before))

    def _transfer(self, member, day):
        set_clock(self.club, day)
        if self.lot.random() < 0.5:
            amount, message = self.debts.pop(member), reference("de-troef", member)
        else:
            amount, message = self._book_payment(member, day + dt.timedelta(self.lot.randint(0, 3)), "transfer"), ""
        self.account.append((day, amount, f"SPELER {member}", message))

    def _book_payment(self, member, day, method):
        true = {"amount": self.debts.pop(member), "date": day, "method": method}
        for one in ERRORS[self.error](true, Random(self.at)) if len(self.by_hand) == self.at else [true]:
            shares = [{"member": member, "amount": one["amount"]}]
            self.anywhere.when(record_payments, payments=shares, date=one["date"], method=one["method"])
        self.by_hand.append(method)
        return true["amount"]


@pytest.mark.parametrize("seed", range(5))
def test_a_year_without_an_error_is_clean(seed):
    year = Year(seed).play()
    audit = year.season.audit()
    assert (audit["verdict"], audit["findings"], audit["unchecked"]) == ("clean", [], [])
    closing = audit["kas"]["closing"]
    assert (closing["cash"], closing["bank"]) == (year.box, BANK + sum(row[1] for row in year.account))
    assert owed(year.season) == +year.debts


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize("seed", range(3))
def test_a_year_with_one_error_is_never_clean(seed, error):
    methods = Year(seed).play().by_hand
    for method in ["transfer"] if error == "cash for transfer" else ["cash", "transfer"]:
        first, *between, last = (at for at, one in enumerate(methods) if one == method)
        for at in (first, Random(seed).choice(between), last):
            assert Year(seed, error, at).play().season.audit()["verdict"] != "clean", (method, at)


@pytest.mark.parametrize("balance", ["left as it was", "imported", "imported and withdrawn"])
@pytest.mark.parametrize("seed", range(3))
def test_a_withdrawal_that_is_set_aside_is_never_clean_and_always_listed(seed, balance):
    year, day = Year(seed).play(), dt.date(2027, 8, 25)
    set_clock(year.club, day)
    filed, before = year.anywhere, BANK + sum(row[1] for row in year.account)
    filed.import_bank(bank_csv((day, -400, "Automaat", ""), opening=None if balance == "left as it was" else before))
    filed.when(set_movement_aside, max(filed.state.treasury.movements), reason="Not ours")
    if "withdrawn" in balance:
        set_clock(year.club, "2027-08-26")
        year.anywhere.when(withdraw_balance, day)
    audit = year.season.audit()
    assert audit["verdict"] == ("fails" if balance == "imported" else "findings")
    listed = [one["code"] for one in audit["taken_out"]]
    assert listed == ["movement_set_aside", *["balance_withdrawn"] * ("withdrawn" in balance)]
