"""Random rulebooks, played at tables of four and five and corrected at random, against a plain reference."""

from random import Random

import pytest

from domain.corrections import correcting
from domain.season.sheets.lines import record_deal, record_totals
from domain.season.title import finish_season
from projections.season.standings.table import values_by_day
from tests.http.corrections.steps import correction
from tests.http.season.steps import DAYS, column
from tests.rules.season.reference import Sheet, period, reference_champions, reference_standings

MEMBERS = range(1, 10)
DEALS = 2


def random_counting(lot):
    return {
        "counting": lot.choice(["first", "best", "best", "all"]),
        "count_by": lot.choice(["boompje", "day"]),
        "rank_by": lot.choice(["points", "score", "average"]),
        "cap": lot.randint(1, 4),
        "minimum": lot.choice([0, 0, 5, 7]),
        "title": lot.choice(["tiebreak", "score", "shared"]),
        "ties": lot.choice(["share", "higher"]),
        "place_points": sorted(lot.choices(range(8), k=4), reverse=True),
        "place_points_five": sorted(lot.choices(range(8), k=5), reverse=True),
    }


def random_contracts(lot):
    def prices(*bids):
        return [{"bid": bid, "made": lot.randint(1, 3), "lost": lot.randint(1, 3)} for bid in bids]

    steps = {"over": lot.randint(0, 2), "under": lot.randint(0, 2)}
    contracts = [
        {"id": "pair", "kind": "tricks", "side": 2, "prices": prices(8, 9), "loser": lot.choice(["side", "bidder"])}
        | steps,
        {"id": "alone", "kind": "tricks", "side": 1, "prices": prices(5, 6)} | steps,
        {"id": "flat", "kind": "flat", "most": 3, "prices": prices(None)},
        {"id": "catch", "kind": "catches", "count": 2, "price": 6, "paid_to": lot.choice(["others", "clean"])},
        {"id": "pas", "kind": "pass", "doubles": lot.random() < 0.5},
    ]
    return [one | {"name": one["id"]} for one in contracts]


def random_deal(lot, playing):
    first, second, third = lot.sample(playing, 3)
    return lot.choice(
        [
            {"contract": "pair", "players": [first, second], "bid": lot.choice([8, 9]), "tricks": lot.randint(5, 13)},
            {"contract": "alone", "players": [first], "tricks": lot.randint(3, 8)},
            {"contract": "flat", "won": [first], "lost": [second, third][: lot.randint(0, 2)]},
            {"contract": "catch", "caught": [{"member": first, "count": 1}, {"member": second, "count": 1}]},
            {"contract": "pas"},
        ]
    )


class League:
    """A season, and beside it what the test knows that it holds. Only a dealt sheet's scores are read back."""

    def __init__(self, club, lot):
        self.lot, self.rules, self.zero_sum = lot, random_counting(lot), lot.random() < 0.7
        self.season = club.open_season(
            leftover="five",
            deals_per_boompje=DEALS,
            deals_five=DEALS,
            contracts=random_contracts(lot),
            zero_sum=self.zero_sum,
            **self.rules,
        )
        self.sheets, self.dealt, self.void, self.guests = {}, set(), set(), set()
        rounds = dict.fromkeys(DAYS[:4], 0)
        for day in lot.sample(DAYS[:4] * 3, 8):  # not in the order of play
            rounds[day] += 1
            players = lot.sample(MEMBERS, 9)
            tables = lot.choice([[players[:4]], [players[:5]], [players[:4], players[4:]]])
            for boompje, table in zip(self.season.seat(*tables, day=day), tables, strict=True):
                self.sheets[boompje.key] = Sheet(day, rounds[day], table, self.play(boompje, table))

    def totals(self, seats):
        scores = [self.lot.randint(-2, 2) for _ in range(seats)]
        return [*scores[1:], -sum(scores[1:])] if self.zero_sum else scores

    def play(self, boompje, table):
        if self.lot.random() < 0.6:
            boompje.when(record_totals, scores=(scores := self.totals(len(table))))
            return scores
        self.dealt.add(boompje.key)
        while (sheet := boompje.view())["status"] == "open":
            playing = [member for member in table if len(table) == 4 or member != sheet["next_dealer"]]
            boompje.when(record_deal, random_deal(self.lot, playing))
        return self.scores_of(boompje.key)

    def scores_of(self, number):
        lines = self.season.boompje(number).view()["lines"]
        table = column(self.season.boompje(number).view()["seats"], "member")
        for line in lines:
            assert sum(line["scores"]) == 0
            assert len(table) == 4 or line["scores"][table.index(line["sat_out"])] == 0
        return [sum(scores) for scores in zip(*column(lines, "scores"), strict=True)]

    def correct(self, action, **fields):
        self.season.when(correcting.correct, correction(action, **fields))

    def correct_something(self):
        lot = self.lot
        number, what = lot.choice(list(self.sheets)), lot.choice(["rules", "guest", "void", "sheet", "sheet"])
        sheet = self.sheets[number]
        if what == "rules":
            self.rules = random_counting(lot)
            self.correct("amend_rules", rules=self.rules | {"contracts": random_contracts(lot)})
            self.sheets |= {one: self.sheets[one]._replace(scores=self.scores_of(one)) for one in self.dealt}
        elif what == "guest":
            member = lot.choice(sheet.players)
            self.guests ^= {member}
            self.correct("mend_guest", member=member, guest=member in self.guests)
        elif what == "void" or number in self.void:
            self.void ^= {number}
            self.correct("void_boompje" if number in self.void else "restore_boompje", boompje=number)
        elif number in self.dealt:
            line = self.season.boompje(number).view()["lines"][-1]
            winner = lot.choice([member for member in sheet.players if member != line.get("sat_out")])
            entry = {"contract": "alone", "players": [winner], "tricks": lot.randint(9, 13)}
            if not entry.items() <= line["entry"].items():
                self.correct("replace_line", boompje=number, line=line["line"], entry=entry)
                self.sheets[number] = sheet._replace(scores=self.scores_of(number))
        elif (scores := self.totals(len(sheet.players))) != sheet.scores:
            self.correct("replace_totals", boompje=number, scores=scores)
            self.sheets[number] = sheet._replace(scores=scores)

    def expected(self, since=DAYS[0], through=DAYS[-1], **rules):
        sheets = [
            one for number, one in self.sheets.items() if number not in self.void and since <= one.date <= through
        ]
        return reference_standings(self.rules | rules, sheets, self.guests)


def listed(view):
    fields = ("rank", "value_exact", "points_exact", "score", "played", "counted")
    return [(row["member"], tuple(row[field] for field in fields)) for row in view["standings"]]


@pytest.mark.parametrize("seed", range(40))
def test_the_standings_are_those_of_the_reference_through_any_corrections(club, seed):
    league = League(club, Random(seed))
    season = league.season.after(finish_season)
    for _ in range(8):
        league.correct_something()
        expected = league.expected()
        assert listed(season.standings()) == list(expected.items())
        assert season.championship()["champions"] == reference_champions(league.rules, expected)
        since, through = sorted(league.lot.choices(DAYS[:4], k=2))
        assert listed(season.standings(through)) == list(league.expected(through=through).items())
        in_period = league.expected(since, through, counting="all", minimum=0)
        assert listed(period(season, since, through)) == list(in_period.items())

    race = values_by_day(season.state)
    for nth, day in enumerate(season.standings()["days"]):
        for member, row in league.expected(through=day).items():
            assert str(race[member][nth]) == row[1]
    assert listed(season.trial().standings()) == listed(season.standings())
