"""Random seasons and rulebooks, corrected, merged and erased at random, against a plain reference."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from tests.http.career import reference
from tests.http.corrections.steps import correction
from tests.http.exports.reading import records as csv_rows
from tests.rules.season.reference import reference_champions
from tests.rules.season.test_counting_at_random import random_contracts, random_counting, random_deal

TWINS = {10: 1, 11: 2}  # on the list twice: the two numbers are never in one round
SLAM = {"id": "solo_slim", "name": "Solo-slim", "kind": "flat", "prices": [{"made": 4}]}
SIDE = "2024"
STEPS = ("rules", "guest", "void", "sheet", "sheet", "merge", "merge", "erase", "put_away")


class Years:
    """A club, and beside it what the test knows that it holds. Only a sheet's scores and dames are read back."""

    def __init__(self, club, lot):
        self.club, self.lot, self.sheets, self.rules, self.guests = club, lot, [], {}, {}
        self.merged, self.erased, self.put_away, self.finished = {}, set(), set(), set()
        for year in lot.sample(["2023", SIDE, "2025"], 3):  # not in the order of play
            self.play_season(year)

    def new_rules(self, season):
        self.rules[season] = random_counting(self.lot) | {"minimum": self.lot.choice([0, 0, 3])}
        return self.rules[season] | {"contracts": [*random_contracts(self.lot), SLAM]}

    def play_season(self, year):
        lot, days, rounds = self.lot, [f"{year}-03-0{day}" for day in (1, 2, 3)], Counter()
        rules = self.new_rules(year) | {"leftover": "five", "deals_per_boompje": 3, "deals_five": 3}
        self.club.post("/seasons", {"id": year, "days": days, "rules": rules, "side": year == SIDE})
        self.guests[year], season, own = set(), self.club.at(f"/seasons/{year}"), []
        for day in lot.sample(days * 2, 4):
            rounds[day] += 1
            players = lot.sample([lot.choice([1, 10]), lot.choice([2, 11]), *range(3, 10)], 9)
            tables = lot.choice([[players[:4]], [players[:5]], [players[:4], players[4:]]])
            drawn = season.post(f"/days/{day}/rounds", {"tables": tables})["boompjes"]
            own += [reference.Sheet(year, one["number"], day, rounds[day], one["players"]) for one in drawn]
        left_open = lot.choice([None, None, own[-1]])
        for sheet in own:
            self.play(sheet, season.at(f"/boompjes/{sheet.number}"), sheet is left_open)
        self.sheets += own
        if not left_open:
            season.post("/finish", {})
            self.finished.add(year)

    def play(self, sheet, boompje, stays_open):
        view = boompje.get()
        while view["status"] == "open" and not (stays_open and sheet.deals):
            if not stays_open and self.lot.random() < 0.15:
                view = boompje.post("/totals", self.paper(sheet) | {"supersede": True})
                sheet.paper, sheet.deals = True, {}
            else:
                view = boompje.post("/deals", deal := self.deal(sheet, view["next_dealer"]))
                sheet.deals[view["lines"][-1]["line"]] = deal
        sheet.finished = not stays_open
        self.read_back(sheet)

    def paper(self, sheet):
        scores, catcher = [self.lot.randint(-6, 6) for _ in sheet.players[1:]], self.lot.choice(sheet.players)
        return {"scores": [*scores, -sum(scores)], "dames": [4 * (one == catcher) for one in sheet.players]}

    def deal(self, sheet, dealer):
        playing = [member for member in sheet.players if len(sheet.players) == 4 or member != dealer]
        slam = {"contract": "solo_slim", self.lot.choice(["won", "lost"]): [self.lot.choice(playing)]}
        return slam if self.lot.random() < 0.1 else random_deal(self.lot, playing)

    def read_back(self, sheet):
        view = self.club.get(f"/seasons/{sheet.season}/boompjes/{sheet.number}")
        sheet.scores, sheet.dames = ([seat[key] for seat in view["seats"]] for key in ("score", "dames"))
        return view

    def today(self, deal):
        """With the numbers that its players have after the merges."""
        named = {key: [self.merged.get(m, m) for m in deal[key]] for key in ("players", "won", "lost") if key in deal}
        return deal | named

    def change(self, step):
        lot = self.lot
        sheet, twin, member = lot.choice(self.sheets), lot.choice(list(TWINS)), lot.randint(3, 9)
        year = sheet.season

        def correct(action, **fields):
            self.club.post(f"/seasons/{year}/corrections", correction(action, **fields))

        if step == "rules":
            correct("amend_rules", rules=self.new_rules(year))
        elif step == "guest":
            self.guests[year] ^= {member}
            correct("mend_guest", member=member, guest=member in self.guests[year])
        elif step == "merge" and self.merged.pop(twin, None):
            self.club.post(f"/members/{twin}/unmerge", {"reason": "Zussen"})
        elif step == "merge":
            self.merged[twin] = TWINS[twin]
            self.club.post(f"/members/{twin}/merge", {"into": TWINS[twin], "reason": "Dubbel"})
        elif step == "erase":
            self.erased.add(member)
            self.club.post(f"/members/{member}/erase")
        elif step == "put_away":
            self.put_away.add(year)
            self.club.post("/put-away-seasons", {"season": year})
        elif step == "void" or sheet.void:
            sheet.void = not sheet.void
            correct("void_boompje" if sheet.void else "restore_boompje", boompje=sheet.number)
        elif sheet.paper:
            correct("replace_totals", boompje=sheet.number, **self.paper(sheet))
        else:
            line = self.read_back(sheet)["lines"][-1]
            pair = lot.sample([m for m in sheet.players if self.merged.get(m, m) != line.get("sat_out")], 2)
            deal = sheet.deals[line["line"]] = {"contract": "pair", "players": pair, "tricks": lot.choice([4, 12])}
            correct("replace_line", boompje=sheet.number, line=line["line"], entry=self.today(deal))
        for one in self.sheets:
            if one is sheet or (step == "rules" and one.season == year):
                self.read_back(one)

    def counting(self):
        sheets = deepcopy([s for s in self.sheets if s.finished and not s.void and s.season not in self.put_away])
        for sheet in sheets:
            sheet.players = [self.merged.get(member, member) for member in sheet.players]
            sheet.deals = {line: self.today(deal) for line, deal in sheet.deals.items()}
        return sheets

    def titles(self, sheets):
        won = Counter()
        for year in self.finished - {SIDE}:
            rows = reference.standings(self.rules[year], [s for s in sheets if s.season == year], self.guests[year])
            won.update(reference_champions(self.rules[year], rows))
        return won


def counts(rows, key):
    return Counter({(row[key], k): n for row in rows for k, n in row.items() if k not in (key, "name") and n})


def comparable(career):
    return {key: career[key] for key in ("boompjes", "on_paper", "score", "dames")} | {
        "places": +Counter(dict(enumerate(career["places"], 1))),
        "seasons": [
            (one["season"], one["rank"], [(day["date"], day["rank"]) for day in one["days"]])
            for one in career["seasons"]
        ],
        "contracts": counts(career["contracts"], "contract"),
        "partners": counts(career["partners"], "member"),
        "opponents": counts(career["opponents"], "member"),
    }


def listed(rows, *keys):
    return sorted(tuple(row[key] for key in keys) for row in rows)


def check_deals(years, expected):
    """What a program counts in `deals.csv` is what the careers say."""
    rows = [row for row in csv_rows(years.club, "/deals.csv") if row["status"] == "finished"]
    for member, career in expected.items():
        own = [row for row in rows if row["member"] == str(member)]
        declared = Counter((row["contract"], "made" if row["made"] == "true" else "lost") for row in own if row["made"])
        assert declared == {key: count for key, count in career["contracts"].items() if key[1] in ("made", "lost")}
        assert len({(row["season"], row["boompje"]) for row in own}) == career["boompjes"]
        assert [sum(int(row[key]) for row in own) for key in ("score", "dames")] == [career["score"], career["dames"]]
        assert {row["name"] for row in own} <= {"" if member in years.erased else f"Speler {member}"}


def check(years):
    club, sheets = years.club, years.counting()
    expected = {member: reference.career(member, sheets, years.rules, years.guests) for member in range(1, 13)}
    careers, records = {member: club.get(f"/members/{member}/career") for member in expected}, club.get("/records")
    assert {member: comparable(one) for member, one in careers.items()} == expected
    check_deals(years, expected)
    named = [*careers.values(), *records["table"], *records["best_boompjes"], *records["solo_slims"]]
    for row in [*named, *(row for one in careers.values() for row in one["partners"] + one["opponents"])]:
        assert row["name"] == (None if row["member"] in years.erased else f"Speler {row['member']}")

    ranked = {m for sheet in sheets for m in sheet.players if m not in years.guests[sheet.season]}
    rank = {m: 1 + sum(expected[other]["score"] > expected[m]["score"] for other in ranked) for m in ranked}
    titles = years.titles(sheets)
    assert listed(records["table"], "member", "rank", "boompjes", "score", "dames", "titles") == [
        (m, rank.get(m), one["boompjes"], one["score"], one["dames"], titles[m])
        for m, one in expected.items()
        if one["boompjes"]
    ]
    assert records["most_titles"] == sorted(m for m in titles if titles[m] == max(titles.values()))
    assert reference.records(sheets) == {
        "best_boompjes": listed(records["best_boompjes"], "score", "season", "boompje", "member"),
        "best_days": listed(records["best_days"], "score", "season", "date", "member"),
        "solo_slims": listed(records["solo_slims"], "season", "boompje", "member", "made"),
    }


@pytest.mark.parametrize("seed", range(4))
def test_careers_records_and_deals_are_those_of_the_reference_after_every_change(club, seed):
    years = Years(club, lot := Random(seed))
    check(years)
    for step in lot.sample(STEPS, len(STEPS)):
        years.change(step)
        check(years)
