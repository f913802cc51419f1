"""Two phones on a hall's plain HTTP: each line ends on the sheet in the order chosen, with the board, or in sight."""

from itertools import combinations, product
from random import Random

import pytest
from playwright.sync_api import Error, expect

from tests.support.pages.browsing import HALL, press
from tests.support.pages.tables import DAY, NAMES, follow, qr_address, seat_table, sheet_address, tick

SEED, STEPS = 3, 16
MISHAPS = {"before", "last", "board", "taken away", "struck", "lost answer", "reload", "scan"}


def names(deal):
    return [NAMES[member - 1].split()[0] for member in deal[0]]


class Phone:
    """Only the phone whose turn it is has a connection, and a turn ends when its outbox rests. So nothing races."""

    def __init__(self, page, server, season):
        self.page, self.server, self.weather = page, server.url, "fine"
        self.origin = server.url.replace("127.0.0.1", HALL)
        self.code, self.address = qr_address(season), sheet_address(season)
        # What it should hold: deals that wait or were taken away, and how many of the other's changes it has seen.
        self.waiting, self.withdrawn, self.changes, self.shown, self.rests_on = [], [], [], 0, 0
        page.on("dialog", lambda dialog: dialog.accept())
        page.route(lambda url: "/static/" not in url, self._connection)
        self.open(self.code)
        assert not page.evaluate("isSecureContext")
        self.weather = "cut"

    def _connection(self, route):
        request = route.request
        if request.resource_type == "fetch" and request.method == "GET" and request.url.endswith(self.address):
            return route.fulfill(status=304)  # a poll comes when it will, and would show the other's lines or not
        if self.weather == "answers are lost" and request.url.endswith("/queue"):
            route.fetch(url=f"{self.server}{self.address}/queue", headers=request.all_headers())
            return route.abort()
        return route.abort("connectionrefused") if self.weather == "cut" else route.continue_()

    def open(self, address):
        self.page.goto(self.origin + address)

    def rest(self):
        """The first call may join a try that began in other weather."""
        self.page.evaluate("async (sheet) => { await outbox.send(sheet); await outbox.send(sheet); }", self.address)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def check(self):
        lines = [f"Vragen en meegaan: {', '.join(names(deal))} · {deal[1]}" for deal in self.waiting]
        expect(self.page.locator(".kept-lines strong:visible")).to_have_text(lines)


class Afternoon:
    """Plays it, and keeps beside it what must come of it."""

    def __init__(self, season, phones, lot):
        self.season, self.phones, self.lot = season, phones, lot
        self.deals = lot.sample(list(product(combinations(range(1, 5), 2), range(5, 13))), STEPS + 2)
        self.sheet, self.board, self.met = [], [], set()

    def enter(self, phone):
        deal = self.deals.pop()
        follow(phone.page, "Vragen en meegaan")
        for answer in (*names(deal), str(deal[1])):
            tick(phone.page, answer)
        press(phone.page, "Write it down")
        if not phone.waiting:
            phone.rests_on = phone.shown
        phone.waiting.append(deal)

    def take_away(self, phone):
        index = self.lot.randrange(len(phone.waiting))
        phone.button("Take this line away").nth(index).click()
        phone.withdrawn.append(phone.waiting.pop(index))
        self.met.add("taken away")

    def arrive(self, phone, before=None):
        """The server hears from the phone. False if the other has changed the sheet."""
        other = next(one for one in self.phones if one is not phone)
        for deal in set(phone.withdrawn) & set(self.sheet):
            self.sheet.remove(deal)
            other.changes.append(None)
            self.met.add("struck")
        new = [deal for deal in phone.waiting if deal not in self.sheet]
        if new and phone.changes[phone.rests_on :]:
            return False
        at = self.sheet.index(before) if before else len(self.sheet)
        self.sheet[at:at] = new
        other.changes += new
        return True

    def lose_the_answer(self, phone):
        phone.weather = "answers are lost"
        phone.rest()
        if self.arrive(phone):
            self.met.add("lost answer")
        phone.weather = "cut"

    def reconnect(self, phone):
        way = self.lot.choice(["wait", "reload", "scan"])
        self.met.add(way)
        if way == "reload":  # against the advice, and too early
            with phone.page.expect_event("load"), pytest.raises(Error):
                phone.page.reload()
        phone.weather = "fine"
        if way != "wait":
            phone.open(phone.code if way == "scan" else phone.address)
        phone.rest()
        if not self.arrive(phone):
            self.choose(phone)
        phone.waiting, phone.withdrawn, phone.shown, phone.weather = [], [], len(phone.changes), "cut"

    def choose(self, phone):
        phone.waiting = [deal for deal in phone.waiting if deal not in self.sheet]
        phone.check()
        others = [deal for deal in self.sheet if deal in phone.changes[phone.rests_on :]]
        expect(phone.button("Before deal")).to_have_count(len(others))
        choice = self.lot.choice(["last", "board", *["before"] * bool(others)])
        self.met.add(choice)
        before = self.lot.choice(others) if choice == "before" else None
        if choice == "board":
            self.hand_over(phone)
        else:
            phone.button(f"Before deal {self.sheet.index(before) + 1}:" if before else "After all").click()
            phone.rests_on = len(phone.changes)
            self.arrive(phone, before)
        phone.rest()

    def hand_over(self, phone):
        phone.button("Hand them to the board").click()
        expect(phone.page.get_by_text("The board has your lines")).to_be_visible()
        self.board.append(phone.waiting)
        phone.waiting = []

    def step(self):
        phone = self.lot.choice(self.phones)
        self.enter(phone)
        if self.lot.random() < 0.4:
            self.lose_the_answer(phone)
        if self.lot.random() < 0.25:
            self.take_away(phone)
        if self.lot.random() < 0.55:
            self.reconnect(phone)
        phone.check()
        self.check()

    def close(self):
        """One phone hands its lines to the board. The other goes to another page, and keeps them."""
        for phone in self.phones:
            self.enter(phone)
        self.season.post(f"{DAY}/close")
        first, second = self.lot.sample(self.phones, 2)
        for phone, address in ((first, first.code), (second, "/sign-in")):
            phone.weather = "fine"
            phone.open(address)
            expect(phone.page.locator("#kept").get_by_role("alert")).to_contain_text("its day was closed")
            phone.waiting = [deal for deal in phone.waiting if deal not in self.sheet]
            phone.check()
        self.hand_over(first)
        first.check()
        self.check()

    def check(self):
        entries = [line["entry"] for line in self.season.get("/boompjes/1")["lines"]]
        assert [(tuple(one["players"]), one["tricks"]) for one in entries] == self.sheet
        told = [
            " ".join(
                f"({nth}) Vragen en meegaan: seat {one}, seat {other}, {tricks} tricks."
                for nth, ((one, other), tricks) in enumerate(deals, 1)
            )
            for deals in self.board
        ]
        claims = [one["reason"].partition("sheet: ")[2] for one in self.season.get("/disputes")["disputes"]]
        assert sorted(claims) == sorted(told)


def test_no_line_is_lost_doubled_or_out_of_order(window, server, club):
    season = seat_table(club, deals_per_boompje=STEPS + 4)
    afternoon = Afternoon(season, [Phone(window("phone", None), server, season) for _ in range(2)], Random(SEED))
    for _ in range(STEPS):
        afternoon.step()
    afternoon.close()
    assert afternoon.met >= MISHAPS, "choose a seed that meets them all"
