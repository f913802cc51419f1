"""Play and corrections, mixed at random, against the reference. BOOMPJE_RANDOM_SEASONS=500 makes it a long run."""

import itertools
import os
from collections import Counter
from contextlib import contextmanager

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.http.corrections import reference
from tests.http.corrections.facts import RULES, Facts, as_entry, as_form, random_line, random_paper
from tests.http.corrections.reference import Sheet
from tests.http.corrections.steps import NOVEMBER, OCTOBER, SEPTEMBER, correction
from tests.support.apps import serving
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN

MEMBERS = range(1, 13)
READS = ("/boompjes", "/standings", "/dames", "/championship")
AMENDMENTS = {
    "deals_per_boompje": [2, 3, 4], "cap": [1, 2, 3], "ties": ["share", "higher"], "dame_cents": [20, 25, 50],
    "dame_points": [3, 6], "place_points": [[10, 6, 3, 1], [4, 3, 2, 1], [5, 5, 1, 0]],
}  # fmt: skip
# What each action may be refused for. Any other refusal fails the test.
REFUSALS = {
    "replace_line": {"boompje_void", "line_void", "sheet_has_totals", "no_change"},
    "void_line": {"boompje_void", "line_void", "sheet_has_totals"},
    "insert_line": {"boompje_void", "sheet_has_totals"},
    "replace_totals": {"boompje_void", "no_change"},
    "replace_player": {"boompje_void", "contender_stays"},
    "void_boompje": set(),
    "restore_boompje": {"already_in_round"},
    "reopen_boompje": {"boompje_void"},
    "mend_draw_outs": {"no_change"},
    "amend_rules": {"no_change"},
    "mend_guest": set(),
    "undo": {"already_undone", "changed_since", "boompje_void", "sheet_has_totals", "already_in_round"},
}
ACTIONS = [action for action in REFUSALS if action != "undo"]


class Season(RuleBasedStateMachine):
    def __init__(self, club, other_worker, slug, tally):
        super().__init__()
        club.post("/seasons", {"id": slug, "start_year": 2026, "rules": as_form(RULES)})
        self.api, self.other_worker = club.at(f"/seasons/{slug}"), other_worker.at(f"{club.path}/seasons/{slug}")
        self.facts, self.undos, self.answers, self.tally = Facts(), [], {}, tally
        # The club has one book, which holds the seasons of the earlier runs too.
        self.owed_before = {row["member"]: row["owed"] for row in self.api.get("/dames")["accounts"]}

    @initialize(lot=st.randoms(use_true_random=True))
    def start(self, lot):
        """One round of two tables mostly ends in a tie for first, which later play would seldom give."""
        self.lot = lot
        for step in (self.draw_round, self.play, self.play_for_the_title, self.draw_round, self.play):
            step()
        for action in ACTIONS:
            if proposal := self.propose(action):
                self.send(action, *proposal)

    @rule()
    def draw_round(self):
        """Days are drawn in any order, so that the order of entry is not the order of play."""
        when = self.lot.choice([SEPTEMBER, OCTOBER, NOVEMBER]), self.lot.randint(1, 4)
        if when in self.facts.drawn_out or len(self.facts.sheets) > 7:
            return
        if self.facts.finished:
            self.api.post("/reopen", {"reason": "Nog een ronde"})
            self.facts.finished = False
        members = self.lot.sample(MEMBERS, 9)
        tables, out = [members[:4], members[4:8]], members[8:]
        self.api.post(f"/days/{when[0]}/rounds", {"round": when[1], "tables": tables, "drawn_out": out})
        self.facts.sheets += [Sheet(*when, table) for table in tables]
        self.facts.drawn_out[when] = out

    @rule()
    def play(self):
        for number, sheet in self.open_sheets():
            if self.lot.random() < 0.25 and not sheet.contenders:
                self.enter_paper(number, sheet)
            for _ in range(self.lot.randint(0, 4)):
                self.enter_line(number, sheet)
        member, amount = self.lot.choice(MEMBERS), self.lot.randint(1, 8) * 10
        self.api.post("/payments", {"member": member, "amount": amount}, accept="booked_before")
        self.facts.paid[member] += amount
        self.check()

    @rule()
    def play_for_the_title(self):
        for number, sheet in self.open_sheets():
            if not sheet.contenders:
                self.api.post(f"/boompjes/{number}/finish", {"reason": "Sluitingsuur"})
                self.facts.finish(sheet, "early")
        if not self.facts.finished and self.expected()["standings"]:
            self.api.post("/finish", {})
            self.facts.finished = True
        contenders = self.prizes()["contenders"]
        if 2 <= len(contenders) <= 4 and not any(n not in self.superseded() for n, _ in self.open_sheets()):
            volunteers = self.lot.sample(sorted(set(MEMBERS) - set(contenders)), 4 - len(contenders))
            (table,) = self.api.post("/tiebreaks", {"volunteers": volunteers, "seed": 1})["boompjes"]
            self.facts.sheets.append(Sheet("2027-06-28", None, table["players"], contenders=contenders))
        self.play()

    @rule()
    def correct(self):
        for action in self.lot.sample(ACTIONS, 3):
            if proposal := self.propose(action):
                self.send(action, *proposal)

    @rule()
    def undo_any(self):
        for number in self.lot.sample(range(1, len(self.undos) + 1), min(2, len(self.undos))):
            self.send("undo", {"correction": number}, self.undos[number - 1])

    @rule()
    def correct_and_think_better_of_it(self):
        action, before = self.lot.choice(ACTIONS), self.expected()
        if (proposal := self.propose(action)) and self.send(action, *proposal):
            for expected in (before, self.expected()):
                assert self.send("undo", {"correction": len(self.undos)}, self.undos[-1])
                assert self.expected() == expected

    def teardown(self):
        """The other worker has none of these answers cached: it works each one out from the stored log."""
        for position, answers in self.answers.items():
            path = READS[position % len(READS)]
            assert self.other_worker.get(path, as_of=position) == answers[path]

    def open_sheets(self):
        return [(n, s) for n, s in enumerate(self.facts.sheets, 1) if reference.status(s, self.facts.rules) == "open"]

    def enter_paper(self, number, sheet):
        paper = random_paper(self.lot)
        self.api.post(f"/boompjes/{number}/totals", paper | {"supersede": True})
        self.facts.finish(sheet, "paper", paper | {"covers": set(sheet.lines)})

    def enter_line(self, number, sheet):
        full = not sheet.contenders and sheet.deals() >= self.facts.length
        if full or reference.status(sheet, self.facts.rules) != "open" or number in self.superseded():
            return
        line = random_line(self.lot)
        path = f"/boompjes/{number}/{'penalties' if 'kind' in line else 'deals'}"
        response = self.api.send("POST", path, as_entry(line, sheet), accept="penalty_twice")
        if response.status_code == 201:
            self.facts.write(sheet, line)
        else:
            assert response.json()["code"] == "pico_limit"

    def propose(self, action):
        """A correction's fields, and how it changes the facts if it is accepted."""
        facts, member = self.facts, self.lot.choice(MEMBERS)
        if action == "amend_rules":
            rules = facts.rules | {
                name: self.lot.choice(AMENDMENTS[name]) for name in self.lot.sample(sorted(AMENDMENTS), 2)
            }
            return {"rules": as_form(rules)}, lambda: facts.set(facts, "rules", rules)
        if action == "mend_guest":
            return {"member": member, "guest": member not in facts.guests}, lambda: facts.toggle_guest(member)
        if action == "mend_draw_outs":
            when = self.lot.choice(sorted(facts.drawn_out))
            seated = {m for s in facts.sheets if (s.date, s.round) == when and not s.void for m in s.players}
            out = self.lot.sample(sorted(set(MEMBERS) - seated), self.lot.randint(0, 3))
            return {"date": when[0], "round": when[1], "drawn_out": out}, lambda: facts.set_drawn_out(when, out)
        fits = {
            "replace_line": lambda sheet: sheet.lines,
            "void_line": lambda sheet: sheet.lines,
            "replace_totals": lambda sheet: sheet.paper,
            "void_boompje": lambda sheet: not sheet.void,
            "restore_boompje": lambda sheet: sheet.void,
            "reopen_boompje": lambda sheet: sheet.finished,
        }.get(action, bool)
        if not (choices := [(number, sheet) for number, sheet in enumerate(facts.sheets, 1) if fits(sheet)]):
            return None
        number, sheet = self.lot.choice(choices)
        fields, mend = self.propose_on_sheet(action, sheet)
        return {"boompje": number, **fields}, mend

    def propose_on_sheet(self, action, sheet):
        facts, line, paper, member = (
            self.facts,
            random_line(self.lot),
            random_paper(self.lot),
            self.lot.choice(sheet.players),
        )
        entry, at = as_entry(line, sheet), self.lot.choice(list(sheet.lines) or [None])
        before, by = self.lot.choice([at, None]), self.lot.choice([other for other in MEMBERS if other != member])
        return {
            "replace_line": ({"line": at, "entry": entry}, lambda: facts.set_line(sheet, at, line)),
            "void_line": ({"line": at}, lambda: facts.set_line(sheet, at, None)),
            "insert_line": ({"before": before, "entry": entry}, lambda: facts.write(sheet, line, before)),
            "replace_totals": (paper, lambda: facts.set(sheet, "paper", sheet.paper | paper)),
            "replace_player": ({"member": member, "by": by}, lambda: facts.swap(sheet, member, by)),
            "void_boompje": ({}, lambda: facts.set(sheet, "void", True)),
            "restore_boompje": ({}, lambda: facts.set(sheet, "void", False)),
            "reopen_boompje": ({}, lambda: facts.reopen(sheet)),
        }[action]

    def send(self, action, fields, mend):
        """As a correction, or now and then as the verdict on a dispute."""
        path, body = "/corrections", correction(action, **fields)
        if self.lot.random() < 0.1:
            dispute = self.api.post("/disputes", {"boompje": 1, "reason": "Klopt niet"})["dispute"]
            path, body = f"/disputes/{dispute}/uphold", {"reason": "Terecht", "corrections": [body]}
        tried = self.api.send("POST", path, body, dry_run=True)
        made = self.api.send("POST", path, body, accept="penalty_twice,sheet_full,inserted_before")
        assert made.json() | {"settled_at": None} == tried.json() | {"settled_at": None}
        if made.status_code != 201:
            assert made.json()["code"] in REFUSALS[action], (body, made.text)
            return False
        before = self.expected()["standings"]
        self.undos.append(mend())
        moved = {row[1] for row in set(before) ^ set(self.expected()["standings"])}
        assert {row["member"] for row in made.json()["changes"]["standings"]} == moved
        self.tally[action] += 1
        self.check()
        return True

    def prizes(self):
        return reference.prizes(self.facts.sheets, self.facts.rules, self.facts.guests, self.facts.finished)

    def superseded(self):
        return self.prizes()["superseded_boompjes"]

    def expected(self):
        sheets, rules = self.facts.sheets, self.facts.rules
        return {
            "sheets": [
                (reference.status(s, rules), s.players, reference.scores(s, rules), reference.dames(s)) for s in sheets
            ],
            "standings": reference.standings(sheets, rules, self.facts.guests),
            "owed": reference.owed(sheets, rules, self.facts.paid),
            "prizes": self.prizes(),
        }

    def check(self):
        answers, expected = {path: self.api.get(path) for path in READS}, self.expected()
        columns = ("rank", "member", "points_exact", "played", "counted", "dames")
        assert expected == {
            "sheets": [
                (sheet["status"], *([seat[key] for seat in sheet["seats"]] for key in ("member", "score", "dames")))
                for sheet in answers["/boompjes"]["boompjes"]
            ],
            "standings": [tuple(row[key] for key in columns) for row in answers["/standings"]["standings"]],
            "owed": {
                row["member"]: owed
                for row in answers["/dames"]["accounts"]
                if (owed := row["owed"] - self.owed_before.get(row["member"], 0))
            },
            "prizes": {key: answers["/championship"][key] for key in expected["prizes"]},
        }
        turns = Counter(m for (_, round), out in self.facts.drawn_out.items() if round < 4 for m in out)
        assert all(row["draw_outs"] == turns[row["member"]] for row in answers["/standings"]["standings"])
        self.answers[answers["/standings"]["position"]] = answers
        self.tally.update([expected["prizes"]["status"], *["superseded"] * bool(self.superseded())])


@contextmanager
def worker(folder):
    with serving(Runtime.open(Settings(f"sqlite:///{folder / 'boompje.db'}", HOST_TOKEN))) as http:
        yield Client(http)


def test_any_mix_of_play_and_corrections_equals_the_reference_and_leaves_the_past_alone(tmp_path):
    slugs, tally = (f"s{number}" for number in itertools.count()), Counter()
    seasons = int(os.environ.get("BOOMPJE_RANDOM_SEASONS", "5"))
    with worker(tmp_path) as host, worker(tmp_path) as other_worker:
        club = found_club(host)
        run_state_machine_as_test(
            lambda: Season(club, other_worker, next(slugs), tally),
            settings=settings(max_examples=seasons, stateful_step_count=20, phases=[Phase.generate]),
        )
    print(dict(tally))
    assert tally.keys() == {*REFUSALS, "running", "tiebreak", "decided", "superseded"}
