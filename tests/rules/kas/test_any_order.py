"""Three years of dated facts, entered in any order and under any season, beside a book that shares no code."""

import datetime as dt
from collections import Counter
from random import Random
from typing import NamedTuple

import pytest

from domain.kas.entries import ExpenseRecorded, IncomeRecorded
from domain.kas.recording import charge_members, count_cash, move_money, open_kas, record_in_kas, reverse_entry
from projections.kas.yearly_account import yearly_account
from tests.rules.kas.steps import owed, paper_sheet, pay
from tests.support.rules import Club

YEARS = (2024, 2025, 2026)
SIDE_EVENTS = {"2024-12-20": 50, "2025-07-14": 20, "2026-12-19": 10}  # each with its price of a dame
WINDOWS = {2024: ("2000-01-01", "2025-08-31"), 2025: ("2025-09-01", "2026-08-31"), 2026: ("2026-09-01", "2099-12-31")}
KINDS = ["payment"] * 3 + ["fee", "income", "expense", "move", "count"]


class Fact(NamedTuple):
    date: str
    kind: str
    amount: int
    method: str = "cash"
    member: int = 1
    reversed_on: str | None = None


def facts_of(lot):
    """A count has a day to itself, since within a day it is the order of entry that decides."""
    days = [str(dt.date(2024, 9, 2) + dt.timedelta(day)) for day in lot.sample(range(1090), 70)]
    days = [day for day in days if day[5:] != "09-01"]
    quiet, busy = days[:20], days[20:]
    facts = [Fact("2024-09-01", "opening", 10000), Fact("2026-09-01", "opening", 7000)][: lot.randint(1, 2)]
    for kind in lot.choices(KINDS, k=60):
        day = quiet.pop() if kind == "count" else lot.choice(busy)
        undone = lot.choice([day, *(one for one in busy if one > day)]) if lot.random() < 0.15 else None
        method = lot.choice(["cash", "transfer"])
        facts.append(Fact(day, kind, lot.randint(1, 9000), method, lot.randint(1, 4), undone))
    return facts


def reference(facts, dames):
    """After each day on which something happened: the cash, the bank and the debts."""
    steps = [(one.date, one, 1) for one in facts] + [(one.reversed_on, one, -1) for one in facts if one.reversed_on]
    steps += [(one.date, one, 1) for one in dames]
    purse, debts, days = Counter(), Counter(), {}
    for day, fact, sign in sorted(steps, key=lambda step: step[0]):
        amount = sign * fact.amount
        if fact.kind == "opening":
            purse = Counter(cash=amount, transfer=3 * amount)
        elif fact.kind == "count" and not fact.reversed_on:
            purse["cash"] = amount
        elif fact.kind == "move":
            purse.update(cash=-amount, transfer=amount)
        purse[fact.method] += amount * {"payment": 1, "income": 1, "expense": -1}.get(fact.kind, 0)
        debts[fact.member] += amount * {"payment": -1, "fee": 1, "dames": 1}.get(fact.kind, 0)
        days[day] = purse["cash"], purse["transfer"], {member: debt for member, debt in debts.items() if debt}
    return days


def enter(season, fact):
    day, amount = {"date": fact.date}, fact.amount
    match fact.kind:
        case "opening":
            season.when(open_kas, cash=amount, bank=3 * amount)
        case "payment":
            pay(season, fact.member, amount, fact.date, method=fact.method)
        case "fee":
            season.when(charge_members, day, members=[fact.member], amount=amount, description="Meal")
        case "move":
            season.when(move_money, day, amount=amount, to="bank")
        case "count":
            season.when(count_cash, day, counted=amount)
        case kind:
            event = IncomeRecorded if kind == "income" else ExpenseRecorded
            season.when(record_in_kas, event, day, amount=amount, description="By lot", method=fact.method)
    if fact.reversed_on:
        season.when(reverse_entry, max(season.state.entries), reason="By lot", date=fact.reversed_on)


def play(season, day, price, lot):
    caught = Counter(lot.choices(range(1, 5), k=8))
    paper_sheet(season, [caught[member] for member in range(1, 5)], day)
    return [Fact(str(day), "dames", count * price, member=member) for member, count in caught.items()]


@pytest.mark.parametrize("order", range(3))
@pytest.mark.parametrize("seed", range(4))
def test_the_same_dated_facts_give_the_same_book(seed, order):
    lot, shuffle, club = Random(seed), Random(order), Club()
    facts = facts_of(lot)
    leagues = {year: club.open_season(year) for year in shuffle.sample(YEARS, 3)}
    sides = {day: club.open_side_event(day, dame_cents=price) for day, price in SIDE_EVENTS.items()}
    dames = [one for year in YEARS for one in play(leagues[year], min(leagues[year].state.days), 20, lot)]
    dames += [one for day, price in SIDE_EVENTS.items() for one in play(sides[day], day, price, lot)]
    for fact in shuffle.sample(facts, len(facts)):
        club.now += dt.timedelta(minutes=1)
        enter(leagues[int(fact.date[:4])] if fact.kind == "opening" else shuffle.choice(club.seasons), fact)

    expected = reference(facts, dames)
    for day, (cash, bank, debts) in expected.items():
        season = shuffle.choice(club.seasons)
        closing = season.kas(since=day, through=day)["closing"]
        assert (closing["cash"], closing["bank"], owed(season, through=day)) == (cash, bank, debts), day
    shown = [*leagues.items(), *zip((2024, 2024, 2026), sides.values(), strict=True)]
    for year, season in shown:
        first, last = WINDOWS[year]
        cash, bank, debts = expected[max(day for day in expected if day <= last)]
        book, account = season.kas(), yearly_account(season.reader())
        assert (book["closing"]["cash"], book["closing"]["bank"], owed(season)) == (cash, bank, debts)
        money = (one for one in facts if one.kind != "fee")
        dates = sorted(day for one in money for day in (one.date, one.reversed_on) if day and first <= day <= last)
        assert [line["date"] for line in book["entries"]] == dates
        assert {member: debt for member in range(1, 5) if (debt := season.statement(member)["owed"])} == debts
        assert account.opening.total.amount + account.result.amount == cash + bank + sum(debts.values())
        assert season.audit()["reconciles"]
