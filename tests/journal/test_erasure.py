"""An erased member's name and account are in no answer, file or table, whatever came before or after."""

import datetime as dt
import re
from itertools import count
from pathlib import Path
from random import Random

import pytest

from api.pages.site import PAGES
from api.rest.routes import ROUTES
from domain.bank.account import reference
from service import erasing
from tests.contract import demo
from tests.contract.fetching import FILES, Browser, text_of
from tests.support.bank_files import IBAN, Move, belfius, coda, kbc
from tests.support.client import found_club
from tests.support.server import HOST_TOKEN
from tests.support.storage import all_rows, command, is_sqlite, running_app

HE, TWICE, SHE = 5, 6, 7
HIS, HIS_OTHER, HERS = "BE71096123456769", "BE62510007547061", "BE43068999999501"
AGAIN = "booked_before,champion_twice"  # a step may come up more than once
NAMES = ("Quirinus Zwaenepoel", "Kwirien Zwanepoel", "Quirijn Zwaenepoel", "Quirke Zwaen")
HIM = re.compile(rf"(?<!re)quir|kwirien|zwanepoel|{HIS}|{HIS_OTHER}|BE71 0961", re.IGNORECASE)
SEASONS = {"2025-2026": 2025, "2026-2027": 2026}


class Story:
    """What a club may do around one member. His sister has his surname, and keeps all that is hers."""

    def __init__(self, host, seed):
        self.lot, self.cents = Random(seed), count(101)
        self.club = found_club(host, members=4)
        self.club.put("/bank-account", {"iban": IBAN, "holder": NAMES[0]})
        for name in (NAMES[0], NAMES[1], "Wilhelmina Zwaenepoel"):
            self.club.post("/members", {"name": name})
        for slug, year in SEASONS.items():
            self.club.post("/seasons", {"id": slug, "start_year": year})
        self.club.post(f"/members/{TWICE}/merge", {"into": HE, "reason": f"{NAMES[1]} stond er twee keer"})
        self.files, self.hers, self.answers = [], 0, []

    def play(self, steps, times):
        for step in self.lot.sample(steps * times, len(steps) * times):
            slug = self.lot.choice(list(SEASONS))
            self.season = self.club.at(f"/seasons/{slug}")
            self.day = dt.date(SEASONS[slug], 10, self.lot.randint(1, 28))
            step()

    def take(self, *rows):
        """Gives the address and amount of the first row's movement."""
        moves = [Move(self.day, next(self.cents), *row) for row in rows]
        self.files.append((self.season, moves))
        return self.send(self.season, moves), moves[0].amount

    def send(self, season, moves):
        self.answers.append(season.post("/imports/bank", self.lot.choice([kbc, belfius, coda])(moves)))
        first = next(row for row in self.answers[-1]["movements"] if row["amount"] == moves[0].amount)
        return season.at(f"/bank/movements/{first['movement']}")

    def leave(self, movement):
        """As it is, or opened again in either way, and then perhaps set aside."""
        if (entries := movement.get()["entries"]) and self.lot.random() < 0.7:
            if self.lot.random() < 0.5:
                movement.post("/reopen")
            else:
                self.season.post(f"/kas/entries/{entries[0]}/reverse", {"reason": "Vergist"})
        if movement.get()["status"] == "open" and self.lot.random() < 0.5:
            movement.post("/set-aside", {"reason": "Privé"})

    def by_name(self):
        name = self.lot.choice(["ZWAENEPOEL QUIRINUS", "ZWAENEPOEL Q.", "Zwanepoel-Maes Kwirien"])
        self.leave(self.take((name, "lidgeld", "", HIS))[0])

    def by_reference(self):
        digits = reference("de-troef", self.lot.choice([HE, TWICE]))
        self.leave(self.take(("QUIRCO BV", "", digits, HIS_OTHER), ("DE ZAAK", "van Quir", "", HIS_OTHER))[0])

    def booked_from_the_bank(self):
        movement, amount = self.take(("QUIRCO BV", "dames Quir", "", HIS_OTHER))
        self.answers.append(movement.post("/book", {"members": [{"member": HE, "amount": amount}]}))
        self.leave(movement)

    def booked_by_hand(self):
        movement, amount = self.take(("QUIRCO BV", "", "", HIS_OTHER))
        self.answers.pop()  # nothing showed yet whose it was
        paid = {"member": HE, "amount": amount, "method": "transfer", "date": str(self.day)}
        self.season.post("/payments", paid, accept=AGAIN)
        self.leave(movement)

    def booked_from_the_bank_later(self):
        self.booked_from_the_bank()
        del self.answers[-2]

    def a_file_again(self):
        self.send(*self.lot.choice(self.files))

    def an_overlapping_file(self):
        """Only a row that the club has already shows whose account the new one is from."""
        self.booked_from_the_bank_later()
        season, moves = self.files.pop()
        self.files.append((season, [*moves, Move(self.day, next(self.cents), "QUIRCO", "", "", HIS_OTHER)]))
        self.send(*self.files[-1])

    def his_sister_pays(self):
        self.take(("ZWAENEPOEL WILHELMINA", "eigen lidgeld", "", HERS))
        self.take(("ZWAENEPOEL WILHELMINA", "", reference("de-troef", HE), HERS))
        self.hers += 1

    def remarks(self):
        name, spent = self.lot.choice(NAMES[:2]), {"amount": next(self.cents), "date": str(self.day)}
        self.take(("BLOEMIST", f"boeket {name}", "", "BE48001123456727"))
        self.season.post("/kas/expenses", spent | {"description": f"Bloemen voor {name}"}, accept=AGAIN)
        self.season.post("/payments", spent | {"member": SHE, "note": f"van {name.upper()}"}, accept=AGAIN)
        self.season.post("/audit/sign-offs", {"auditors": f"{name} en Rita", "remark": "In orde"})
        self.club.post("/tokens", {"role": "reader", "label": f"gsm van {name}"})

    def once(self):
        self.season = self.club.at("/seasons/2026-2027")
        self.day = dt.date(2026, 10, 1)
        self.by_name()
        self.season.post("/kas/income", {"amount": 9, "description": "Terug van BE71 0961 2345 6769"}, accept=AGAIN)
        self.club.post("/past-champions", {"start_year": 1999, "name": NAMES[1]}, accept=AGAIN)
        self.club.post("/kratzen", {"id": "freitag", "players": [1, 2, 3, HE], "name": f"Bij {NAMES[0]}"})
        self.sheet = f"naam;28/09/2026\n{NAMES[3]};10\nSpeler 1;6\n".encode()
        self.season.post("/imports/sheets", self.sheet, names=f"{NAMES[3]}={HE}")
        self.season.post("/bulletins", {})
        self.club.patch(f"/members/{HE}", {"name": NAMES[2]})


def every_answer(club):
    """Live feeds never end, and say what the feeds say."""
    browser = Browser(club, HOST_TOKEN)
    for slug in SEASONS:
        for route in (one for one in ROUTES if one.method == "GET" and not one.live):
            needed = {name: 1 for name, one in route.query_parameters.items() if one.required}
            path = demo.address(route.path, season=slug, member=HE)
            yield club.http.get(path, params=needed, headers={"Authorization": f"Bearer {HOST_TOKEN}"})
        for page in (one for one in PAGES if one.method == "GET"):
            for name in FILES if "{name}" in page.path else [""]:
                yield browser.ask("GET", demo.address(page.path, season=slug, member=HE, name=f"{name}.csv"), None)


def on_disk(url):
    files = Path(url.removeprefix("sqlite:///")).parent.glob("boompje.db*") if is_sqlite(url) else ()
    return str(all_rows(url)) + "".join(file.read_bytes().decode("latin-1") for file in files)


@pytest.mark.parametrize("seed", range(4))
def test_an_erased_member_is_nowhere_whatever_was_imported_before_or_after(database_url, seed):
    with running_app(database_url) as host:
        story = Story(host, seed)
        club, always = story.club, [story.by_reference, story.booked_by_hand, story.a_file_again, story.his_sister_pays]
        story.once()
        story.play([*always, story.by_name, story.booked_from_the_bank, story.remarks], 2)
        assert {HIS, HIS_OTHER, "Quir", "Kwirien"} <= set(HIM.findall(on_disk(database_url)))
        money = [club.get(f"/seasons/{slug}/kas")["closing"] for slug in SEASONS]

        club.post(f"/members/{HE}/erase")
        assert HIM.findall(on_disk(database_url)) == []
        assert [club.get(f"/seasons/{slug}/kas")["closing"] for slug in SEASONS] == money

        story.answers.clear()
        story.play([*always, story.booked_from_the_bank_later, story.an_overlapping_file], 2)
        assert club.post("/seasons/2026-2027/imports/sheets", story.sheet, names=f"{NAMES[3]}={HE}")["added"] == 0
        assert club.refused("POST", "/imports/members", f"nummer;naam\n{HE};{NAMES[0]}\n".encode())[0] == 422
        assert HIM.findall(f"{story.answers}{on_disk(database_url)}") == []
        assert [str(one.url) for one in every_answer(club) if one.status_code >= 500 or HIM.search(text_of(one))] == []

        movements = [
            one
            for slug, year in SEASONS.items()
            for one in club.get(f"/seasons/{slug}/bank")["movements"]
            if one["date"].startswith(str(year))  # one that waits is listed in later seasons too
        ]
        assert len(movements) == sum(len(moves) for _, moves in story.files)
        assert sum(one["counterparty_account"] == HERS for one in movements) == story.hers
        assert sum(one["counterparty"] == "BLOEMIST" for one in movements) == 2
        assert club.get(f"/members/{SHE}")["name"] == "Wilhelmina Zwaenepoel"
    assert command(database_url, "verify").exit_code == 0


def test_the_page_lists_what_goes_with_a_name(database_url):
    with running_app(database_url) as host:
        story = Story(host, 0)
        story.play([story.remarks, story.by_reference, story.his_sister_pays], 1)
        page = Browser(story.club, HOST_TOKEN).ask("GET", f"/clubs/de-troef/members/{HE}/erase", None).text
    listed = re.findall("<li>([^<]+)</li>", page)
    assert {"QUIRCO BV", HIS_OTHER, f"{NAMES[1]} stond er twee keer"} < set(listed)
    assert not {"eigen lidgeld", "BLOEMIST", "In orde"} & set(listed)


def test_erasing_again_takes_the_movements_that_an_earlier_release_left(database_url, monkeypatch):
    with running_app(database_url) as host:
        story = Story(host, 0)
        story.play([story.by_reference], 1)
        with monkeypatch.context() as earlier:
            earlier.setattr(erasing, "texts_about", lambda *_: {})
            story.club.post(f"/members/{HE}/erase")
        assert HIS_OTHER in on_disk(database_url)
        story.club.post(f"/members/{HE}/erase")
        assert HIS_OTHER not in on_disk(database_url)
