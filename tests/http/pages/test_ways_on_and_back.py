"""A random walk through the states in docs/api/play-day.md. Every step is taken by the pages' links and buttons.

Only the slips come over REST: what another program, or an import, can leave behind.
"""

import re
import secrets
from random import Random

import pytest

from tests.support.client import found_club
from tests.support.pages.browsing import address
from tests.support.pages.plain import submit
from tests.support.pages.visitor import Visitor
from tests.support.server import HOST_TOKEN
from tests.support.storage import running_app

DATES = ["2040-09-24", "2040-10-22"]
PLAYERS = list(range(1, 10))
ACTIVE = {"drawn", "playing", "played", "imported"}
UNCLOSED = {"planned", "ticked", *ACTIVE}

# For each state, the way on and the way back, each with the states that it may lead to.
DAY_WAYS = {
    "cancelled": [("put_back", {"planned"})],
    "planned": [("tick", {"ticked"}), ("cancel", {"cancelled"})],
    "ticked": [("draw", {"drawn"}), ("untick", {"planned"})],
    "drawn": [("type_sheet", {"playing", "played"}), ("withdraw", UNCLOSED)],
    "playing": [("type_sheet", {"playing", "played"}), ("void_sheet", UNCLOSED)],
    "played": [("close", {"closed"}), ("void_sheet", UNCLOSED)],
    "imported": [("close", {"closed"}), ("void_result", UNCLOSED)],
    "closed": [("reopen", UNCLOSED)],
}
SEASON_WAYS = {
    "running": [("finish", {"tiebreak due", "tiebreak", "decided"})],
    "tiebreak due": [("draw_tiebreak", {"tiebreak"}), ("reopen_season", {"running"})],
    "tiebreak": [("forfeit", {"tiebreak", "tiebreak due", "decided"}), ("reopen_season", {"running"})],
    "decided": [("reopen_season", {"running"})],
}


class Walk:
    def __init__(self, visitor, season, lot, taken):
        self.visitor, self.season, self.lot, self.taken = visitor, season, lot, taken

    def step(self):
        self.date, stage = self.lot.choice(DATES), self.season_state()
        state, title = self.day_state(), self.season.get("/championship")
        can_finish = stage == "running" and title["ranking"] and not title["open_boompjes"]
        if stage != "running" and state in ("played", "imported"):
            self.take(state, DAY_WAYS[state][:1], self.day_state)
        elif stage != "running" or (can_finish and self.lot.random() < 0.4):
            # A tiebreak that is still due is the rarest state, and this slip leads to it.
            due_untried = any(("tiebreak due", way) not in self.taken for way, _ in SEASON_WAYS["tiebreak due"])
            if can_finish and self.lot.random() < (0.8 if due_untried else 0.3):
                self.season.post("/finish", {})  # this leaves the days open
            else:
                self.take(stage, SEASON_WAYS[stage], self.season_state)
        elif state == "planned" and self.lot.random() < 0.3:
            points = self.lot.choice([1, 3, 6, 10])
            rows = f"datum,ronde,nummer,punten\n{self.date},1,{self.lot.randint(10, 12)},{points}\n"
            self.season.send("POST", "/imports/sheets", rows.encode())  # refused if the same was voided before
        else:
            self.take(state, DAY_WAYS[state], self.day_state)

    def take(self, state, ways, state_now):
        untried = [way for way in ways if (state, way[0]) not in self.taken]
        way, leads_to = (untried or [ways[0] if self.lot.random() < 0.65 else ways[-1]])[0]
        getattr(self, way)()
        assert state_now() in leads_to, (state, way)
        self.taken.add((state, way))

    def season_state(self):
        title = self.season.get("/championship")
        due = title["status"] == "tiebreak" and title["tiebreak"]["phase"] == "awaiting_draw"
        return "tiebreak due" if due else title["status"]

    def day_state(self):
        if self.date not in [day["date"] for day in self.season.get()["days"]]:
            return "cancelled"
        day = self.season.get(f"/days/{self.date}")
        if day["status"] == "closed":
            return "closed"
        if day["missing_sheets"]:
            last = [table for table in day["rounds"][-1]["boompjes"] if table["status"] != "void"]
            return "playing" if any(table["started"] for table in last) else "drawn"
        if day["played"]:
            return "played" if self.tables("finished") else "imported"
        return "ticked" if day["attendance"] else "planned"

    def tables(self, status):
        rounds = self.season.get(f"/days/{self.date}")["rounds"]
        return [table["number"] for round in rounds for table in round["boompjes"] if table["status"] == status]

    def calendar(self):
        return self.visitor.open(address(self.season)).follow("Play days")

    def day(self):
        return self.calendar().follow(to=f"/days/{self.date}")

    def prizes(self):
        return self.visitor.open(address(self.season)).follow("Prizes")

    def put_back(self):
        self.calendar().press(f"Put it back: {int(self.date[-2:])}")

    def cancel(self):
        self.day().follow("Move or cancel this day").insist("Cancel the day", reason="Snow")

    def tick(self):
        self.tap(PLAYERS)

    def untick(self):
        self.tap([one["member"] for one in self.season.get(f"/days/{self.date}")["attendance"]])

    def tap(self, members):
        door = self.day()
        if door.offers("Someone arrives or leaves"):
            door.follow("Someone arrives or leaves")
        for member in members:
            door.tap(f"tap-here-{member}")

    def draw(self):
        # Rounds that are void keep their numbers until they are withdrawn.
        while self.season.get(f"/days/{self.date}")["rounds"]:
            self.withdraw()
        self.day().insist("Draw round")

    def withdraw(self):
        self.day().follow("Change the tables").insist("Withdraw the round")

    def type_sheet(self):
        sheet = self.day().follow("Type in paper sheets")
        boxes = re.findall(r'name="(score_\d+)"', sheet.text)
        sheet.insist("Store the sheet", **dict(zip(boxes, (9, 3, -4, -8), strict=False)))

    def void_sheet(self):
        sheet = self.day().follow(to=f"/boompjes/{self.tables('finished')[-1]}")
        self.correct(sheet.follow("Make a correction").follow(to="void_boompje"))

    def void_result(self):
        result = self.season.get(f"/days/{self.date}")["results"][0]["result"]
        self.correct(
            self.day().follow("Mend an imported result").follow(to=f"result={result}").follow(to="void_result")
        )

    def correct(self, form):
        form.press("Show what changes", reason="A slip").insist("Make the correction")

    def close(self):
        assert "/bulletins/" in str(self.day().follow("Close the day").insist("Close the day").url)

    def reopen(self):
        self.day().insist("Reopen", reason="Too soon")

    def finish(self):
        self.prizes().insist("Finish the season")
        played = [day for day in self.season.get()["days"] if day["played"]]
        last = self.season.get(f"/days/{played[-1]['date']}")
        assert {day["status"] for day in played} == {"closed"}
        assert last["bulletin"]
        assert not last["bulletin_outdated"]

    def reopen_season(self):
        self.prizes().insist("Reopen", reason="Too soon")

    def draw_tiebreak(self):
        tiebreak = self.season.get("/championship")["tiebreak"]
        volunteers = [member for member in range(1, 13) if member not in tiebreak["contenders"]]
        ticks = {"volunteers": volunteers[:needed]} if (needed := tiebreak["volunteers_needed"]) else {}
        self.prizes().insist("Draw the tiebreak", **ticks)

    def forfeit(self):
        self.prizes().insist("Record the forfeit", member=self.season.get("/championship")["contenders"][:1])


@pytest.fixture
def host(tmp_path, monkeypatch):
    """The app in this process, so that its draws can be seeded too."""
    monkeypatch.setattr(secrets, "randbelow", Random(1).randrange)
    with running_app(f"sqlite:///{tmp_path / 'boompje.db'}") as running:
        running.http.headers["Accept-Language"] = "en"
        yield running


def test_every_state_of_a_day_and_a_season_has_a_way_on_and_a_way_back(host):
    http = host.http
    submit(http, "/sign-in", token=HOST_TOKEN)
    every_way = {(state, way) for state, ways in (DAY_WAYS | SEASON_WAYS).items() for way, _ in ways}
    taken = set()
    for seed in range(20):
        club = found_club(host, f"walk-{seed}")
        club.post("/seasons", {"id": "s", "start_year": 2040})
        walk = Walk(Visitor(http), club.at("/seasons/s"), Random(seed), taken)
        for _ in range(30):
            walk.step()
        if seed >= 2 and taken == every_way:
            break
    assert taken == every_way
