"""One account's year, in overlapping files of any layout and order, beside a kassier who notes transfers by hand."""

import datetime as dt
from collections import Counter
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pytest

from domain.bank.account import change_bank_account, reference
from domain.bank.movements import book_movement, match_movement
from domain.club.members import MemberRenamed
from domain.kas.entries import ExpenseRecorded
from domain.kas.recording import charge_members, open_kas, record_in_kas, record_payments
from tests.rules.kas.steps import findings, owed, purses
from tests.support.bank_files import IBAN, Move
from tests.support.bank_layouts import write
from tests.support.rules import text

NAMES = ("Odile Verbruggen", "Wannes Tielemans", "René Haesaert", "Lowie Daneels", "Maria Janssens", "Marc Janssens")
FIRST, OPENING, MOVES = dt.date(2026, 9, 20), 500_000, 36


class Truth(NamedTuple):
    """A movement, and whose payments it is. Without `shares` it is a bill."""

    move: Move
    shares: dict[int, int]


def a_year(rng):
    """Few amounts and few payers, so that much looks alike."""
    day, year = FIRST, []
    for number in range(1, MOVES + 1):
        day += dt.timedelta(rng.choice([0, 0, 1, 6, 14, 21]))
        members = rng.sample(range(1, len(NAMES) + 1), rng.choice([0, 1, 1, 1, 2]))
        shares = {member: rng.choice([1500, 1500, 60]) for member in members}
        if not shares:
            year.append(Truth(Move(day, rng.choice([-4000, -1500]), "Zaal De Kring", "huur", number=number), {}))
            continue
        references = [reference("de-troef", member) for member in members]
        # With one reference, a couple's transfer cannot be told from one member's payment in advance.
        said = rng.choice([{"message": "lidgeld"}, {"message": " ".join(references)}])
        name, account = NAMES[members[0] - 1].upper(), f"BE{members[0]:02}999000445563"
        year.append(Truth(Move(day, sum(shares.values()), name, account=account, number=number, **said), shares))
    return year


def files_of(rng, moves):
    """Each with its last day. A bank exports whole days."""
    days = sorted({move.date for move in moves})
    cuts = [0, *sorted(rng.sample(range(1, len(days)), 5)), len(days)]
    for start, end in pairwise(cuts):
        some = days[max(0, start - rng.randint(0, 4)) : end + rng.randint(0, 4)]
        opening = OPENING + sum(move.amount for move in moves if move.date < some[0])
        yield some[-1], write(rng, [move for move in moves if move.date in some], opening).content


def note(season, truth, date):
    if truth.shares:
        payments = [{"member": member, "amount": amount} for member, amount in truth.shares.items()]
        season.by_hand(record_payments, payments=payments, method="transfer", date=date)
    else:
        bill = {"amount": -truth.move.amount, "description": "Huur", "method": "transfer"}
        season.by_hand(record_in_kas, ExpenseRecorded, date=date, **bill)


def deal_with(season, movement, truth):
    """The kassier knows what a movement is, and books only what the book does not have."""
    number, free = movement["movement"], season.bank()["unmatched"]
    wanted = list(truth.shares.items()) or [(None, truth.move.amount)]
    found = {one: next((e["entry"] for e in free if (e["member"], e["bank"]) == one), None) for one in wanted}
    if not any(found.values()):
        shares = [{"member": member, "amount": amount} for member, amount in truth.shares.items()]
        season.when(book_movement, number, **({"members": shares} if shares else {"description": "Huur"}))
        return
    for member, amount in (one for one, entry in found.items() if not entry):
        share = {"member": member, "amount": amount}
        (payment,) = season.when(record_payments, payments=[share], method="transfer", date=movement["date"])
        found[member, amount] = payment.entry
    season.when(match_movement, number, [(season.state.id, entry) for entry in found.values()])


@pytest.mark.parametrize("seed", range(12))
def test_each_movement_ends_up_once_and_the_book_equals_the_bank(club, season, seed):
    rng = Random(seed)
    year, paid = a_year(rng), Counter()
    moves = [truth.move for truth in year]
    club.given(*(MemberRenamed(number, text(name)) for number, name in enumerate(NAMES, 1)))
    club.when(change_bank_account, iban=IBAN)
    season.when(open_kas, bank=OPENING)
    for truth in year:
        paid.update(truth.shares)
    for member, total in paid.items():
        season.when(charge_members, members=[member], amount=total, description="Alles", date=FIRST)

    steps = []
    for last, file in files_of(rng, moves):
        steps.append((last + dt.timedelta(rng.choice([0, 3, 90])), partial(season.import_bank, file)))
    for truth in rng.sample(year, MOVES // 2):
        date = max(FIRST, truth.move.date + dt.timedelta(rng.choice([-40, -15, -2, 0, 3, 12])))
        steps.append((date, partial(note, season, truth, date)))
    for _, step in sorted(steps, key=lambda one: one[0]):
        step()

    truths = {(str(one.move.date), one.move.amount, one.move.name): one for one in year}
    stored = season.bank()["movements"]
    assert Counter((one["date"], one["amount"]) for one in stored) == Counter((str(m.date), m.amount) for m in moves)
    for one in stored:
        if one["status"] == "open":
            deal_with(season, one, truths[one["date"], one["amount"], one["counterparty"]])
    assert purses(season) == (0, OPENING + sum(move.amount for move in moves))
    assert (owed(season), season.bank()["unmatched"]) == ({}, [])
    assert not {"bank_differs", "only_at_bank", "only_in_book"} & set(findings(season))
