"""Random play, money and corrections over REST, beside a shoebox of slips that shares no code with the kas."""

from collections import Counter
from random import Random
from typing import NamedTuple

import pytest

from tests.http.kas.steps import LEVEL, NOVEMBER, OCTOBER, SEPTEMBER, dames_deal, owed, seat

DAYS = [SEPTEMBER, OCTOBER, NOVEMBER]
DATES = sorted([*DAYS, "2026-09-01", "2026-10-05", "2026-12-01"])
MEMBERS = range(1, 7)
MEANT = "booked_before"
WHY = {"reason": "By lot"}


class Slip(NamedTuple):
    date: str
    kind: str
    cash: int = 0
    bank: int = 0
    member: int | None = None
    debt: int = 0
    counted: int | None = None


class Sheet:
    def __init__(self, date, players):
        self.date, self.players = date, players
        self.lines, self.note, self.totals, self.void = {}, Counter(), None, False

    def dames(self):
        if self.void:
            return Counter()
        return self.totals if self.totals is not None else sum(self.lines.values(), Counter()) | self.note


class Shoebox:
    """Each step does something to the season, and writes down what the rules say that it means."""

    def __init__(self, season, lot):
        self.season, self.lot, self.price = season, lot, 20
        self.sheets, self.slips, self.reversible = {}, [], []

    def debts(self, wanted=lambda date: True):
        debts = Counter()
        for sheet in self.sheets.values():
            debts.update({member: count * self.price for member, count in sheet.dames().items() if wanted(sheet.date)})
        for slip in self.slips:
            debts[slip.member] += slip.debt * wanted(slip.date)
        return {member: debt for member, debt in debts.items() if debt}

    def play(self):
        if len(self.sheets) < 9 and self.lot.random() < 0.3:
            sheet = Sheet(DAYS[len(self.sheets) // 3], self.lot.sample(MEMBERS, 4))
            seat(self.season, sheet.date, sheet.players)
            self.sheets[len(self.sheets) + 1] = sheet
        number, sheet = self._pick({n: one for n, one in self.sheets.items() if one.totals is None and not one.void})
        if sheet is None:
            return
        boompje, caught, chance = self.season.at(f"/boompjes/{number}"), self._caught(sheet), self.lot.random()
        in_seats = [caught[member] for member in sheet.players]
        if chance < 0.2 or len(sheet.lines) == 15:
            boompje.post("/totals", {"scores": LEVEL, "dames": in_seats, "supersede": True})
            sheet.totals = caught
        elif chance < 0.4:
            boompje.post("/dames", {"dames": in_seats})
            sheet.note = caught
        else:
            boompje.post("/deals", dames_deal(caught))
            sheet.lines[len(sheet.lines) + 1] = caught

    def correct(self):
        number, sheet = self._pick(self.sheets)
        if sheet is None:
            return
        caught, chance = self._caught(sheet), self.lot.random()
        line, written = self._pick({line: dames for line, dames in sheet.lines.items() if dames})
        if sheet.void or chance < 0.15:
            self._correct("restore_boompje" if sheet.void else "void_boompje", boompje=number)
            sheet.void = not sheet.void
        elif chance < 0.25:
            self.price += 5
            self._correct("amend_rules", rules={"dame_cents": self.price})
        elif sheet.totals is not None:
            if caught != sheet.totals:
                dames = [caught[member] for member in sheet.players]
                self._correct("replace_totals", boompje=number, scores=LEVEL, dames=dames)
                sheet.totals = caught
        elif line and chance < 0.5:
            self._correct("void_line", boompje=number, line=line)
            sheet.lines[line] = Counter()
        elif line and caught != written:
            self._correct("replace_line", boompje=number, line=line, entry=dames_deal(caught))
            sheet.lines[line] = caught

    def pay(self):
        member, amount = self.lot.choice(MEMBERS), self.lot.randint(1, 150)
        self._book("/payments", {"member": member, "amount": amount}, amount, member, -amount)

    def settle(self):
        member, debt = self._pick(self.debts())
        if member is None:
            return
        amount, date = self.lot.randint(1, abs(debt)), self.lot.choice(DATES)
        if debt < 0:
            self._book("/refunds", {"member": member, "amount": amount}, -amount, member, amount)
        else:
            self._file(
                "/waivers", {"member": member, "amount": amount, **WHY}, Slip(date, "/waivers", 0, 0, member, -amount)
            )

    def keep_book(self):
        amount, date = self.lot.randint(1, 900), self.lot.choice(DATES)
        match self.lot.choice(["/kas/income", "/kas/expenses", "/kas/moves", "/kas/counts"]):
            case "/kas/moves" as path:
                self._file(path, {"amount": amount, "to": "bank"}, Slip(date, path, -amount, amount))
            case "/kas/counts" as path:
                self._file(path, {"counted": amount}, Slip(date, path, counted=amount))
            case path:
                self._book(path, {"amount": amount, "description": "By lot"}, amount if "income" in path else -amount)

    def reverse(self):
        if self.reversible:
            entry = self.reversible.pop(self.lot.randrange(len(self.reversible)))
            was = self.slips[entry - 1]
            date = self.lot.choice([date for date in DATES if date >= was.date])
            self.season.post(f"/kas/entries/{entry}/reverse", {"date": date, **WHY}, accept=MEANT)
            self.slips[entry - 1] = was._replace(counted=None)
            self.slips.append(Slip(date, was.kind, -was.cash, -was.bank, was.member, -was.debt))

    def _book(self, path, body, amount, member=None, debt=0):
        method = self.lot.choice(["cash", "transfer"])
        into = (amount, 0) if method == "cash" else (0, amount)
        self._file(path, body | {"method": method}, Slip(self.lot.choice(DATES), path, *into, member, debt))

    def _file(self, path, body, slip):
        for _ in range(self.lot.choice([1, 1, 2])):  # now and then an answer is lost, and the request sent again
            once = {"Idempotency-Key": f"slip-{len(self.slips)}"}
            self.season.post(path, body | {"date": slip.date}, headers=once, accept=MEANT)
        self.slips.append(slip)
        self.reversible.append(len(self.slips))

    def _correct(self, action, **fields):
        self.season.post("/corrections", {"action": action, **fields, **WHY})

    def _caught(self, sheet):
        return Counter(self.lot.choices(sheet.players, k=4))

    def _pick(self, options):
        return self.lot.choice(sorted(options.items())) if options else (None, None)


def held(slips):
    cash, bank = 0, sum(slip.bank for slip in slips)
    for slip in sorted(slips, key=lambda slip: slip.date):
        cash = cash + slip.cash if slip.counted is None else slip.counted
    return {"cash": cash, "bank": bank, "total": cash + bank}


def check_audit(box, since, through):
    audit = box.season.get("/audit", since=since, through=through)
    dames, kas = audit["dames"], audit["kas"]
    within = [slip for slip in box.slips if since <= slip.date <= through]
    expected = {
        "owed_before": sum(box.debts(lambda date: date < since).values()),
        "dames": sum(sheet.dames().total() for sheet in box.sheets.values() if since <= sheet.date <= through),
        "price": box.price,
        "paid": -sum(slip.debt for slip in within if slip.kind == "/payments"),
        "refunded": sum(slip.debt for slip in within if slip.kind == "/refunds"),
        "waived": -sum(slip.debt for slip in within if slip.kind == "/waivers"),
        "owed_after": sum(box.debts(lambda date: date <= through).values()),
    }
    assert {name: dames[name] for name in expected} == expected
    assert (
        dames["owed_before"] + dames["dames"] * dames["price"]
        == dames["paid"] - dames["refunded"] + dames["waived"] + dames["owed_after"]
    )
    assert kas["opening"] == held([slip for slip in box.slips if slip.date < since])
    assert kas["closing"] == held([slip for slip in box.slips if slip.date <= through])
    for purse in ("cash", "bank", "total"):
        assert kas["opening"][purse] + kas["money_in"][purse] - kas["money_out"][purse] == kas["closing"][purse]
    assert audit["reconciles"]
    return audit


@pytest.mark.parametrize("seed", range(3))
def test_both_equations_hold_through_random_play_payments_reversals_and_corrections(club, season, seed):
    lot = Random(seed)
    box, audits = Shoebox(season.as_role("board"), lot), []
    season.post("/kas/opening", {"cash": 5000, "bank": 20000, "date": "2026-08-31"})
    box.slips.append(Slip("2026-08-31", "/kas/opening", 5000, 20000))
    steps = [box.play, box.correct, box.pay, box.settle, box.keep_book, box.reverse]
    for step in lot.choices(steps, [6, 3, 3, 2, 2, 2], k=100):
        step()
        audits.append(check_audit(box, *sorted(lot.choices(DATES, k=2))))

    assert owed(season) == box.debts()
    for member in MEMBERS:
        assert season.get(f"/members/{member}/statement")["owed"] == box.debts().get(member, 0)
    for then in lot.sample(audits, 5):
        assert season.get("/audit", since=then["since"], through=then["through"], as_of=then["position"]) == then
    club.post("/seasons", {"id": "next", "start_year": 2027})
    following = club.at("/seasons/next")
    assert (owed(following), following.get("/kas")["closing"]) == (box.debts(), held(box.slips))
