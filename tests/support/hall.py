"""Eight tables that enter deals at once, as phones do: a key for each deal, sent again until it is answered."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

import httpx
import psutil

from tests.support.client import Client

TABLES = 8
MEMBERS = 4 * TABLES
DEALS_IN_A_BOOMPJE = 16
PATIENCE_SECONDS = 60


@dataclass
class Table:
    deals: list  # boompje, key and body, in the order of play
    answered: int = 0


@dataclass
class Hall:
    season: Client
    tables: list
    servers: list  # each attempt goes to any of them
    resend: float = 0  # the share of answers that a phone does not get, so that it sends the deal again
    progress: threading.Condition = field(default_factory=threading.Condition)

    @classmethod
    def open(cls, club, slug, rounds, servers=None, **options):
        club.post("/seasons", {"id": slug, "start_year": 2026})
        season, tables = club.at(f"/seasons/{slug}"), [Table([]) for _ in range(TABLES)]
        seats = [list(range(first, first + 4)) for first in range(1, MEMBERS, 4)]
        for _ in range(rounds):
            drawn = season.post("/days/2026-09-28/rounds", {"tables": seats})
            for table, boompje in zip(tables, drawn["boompjes"], strict=True):
                table.deals += _deals(slug, boompje["number"], boompje["players"])
        return cls(season, tables, servers or [season.http], **options)

    @property
    def answered(self):
        return sum(table.answered for table in self.tables)

    @contextmanager
    def playing(self):
        """Gives an event to set for a pause, in which a table leaves its deal unanswered. Else all deals are played."""
        pause = threading.Event()
        with ThreadPoolExecutor(TABLES) as pool:
            playing = [pool.submit(self._play, table, pause) for table in self.tables]
            try:
                yield pause
                for table in playing:
                    table.result()
            finally:
                pause.set()

    def play(self):
        with self.playing():
            pass

    def take_back(self, keys):
        """The database no longer has these deals, so their tables enter them again. Returns how many were answered."""
        before = self.answered
        for table in self.tables:
            lost = [index for index, (_, key, _) in enumerate(table.deals) if key in keys]
            table.answered = min([table.answered, *lost])
        return before - self.answered

    def wait_for(self, deals):
        with self.progress:
            assert self.progress.wait_for(lambda: self.answered >= deals, PATIENCE_SECONDS), "play has stalled"

    def stop_after_this_deal(self):
        for table in self.tables:
            del table.deals[table.answered + 1 :]

    def written(self, table):
        boompjes = dict.fromkeys(boompje for boompje, _, _ in table.deals)
        return [
            (boompje, line["entry"]["players"], line["entry"]["tricks"])
            for boompje in boompjes
            for line in self.season.get(f"/boompjes/{boompje}")["lines"]
        ]

    def check(self):
        """Every answered deal is there once, in order. Returns how many are there whose answer never came."""
        unanswered = 0
        for table in self.tables:
            sent = [(boompje, body["players"], body["tricks"]) for boompje, _, body in table.deals]
            written = self.written(table)
            assert written in (sent[: table.answered], sent[: table.answered + 1]), (table.answered, written)
            unanswered += len(written) - table.answered
        return unanswered

    def _play(self, table, pause):
        lot = random.Random(f"{table.deals[0][1]} {table.answered}")
        for boompje, key, body in table.deals[table.answered :]:
            answers, wanted = [], 1 + (lot.random() < self.resend)
            deadline = time.monotonic() + PATIENCE_SECONDS
            while len(answers) < wanted:
                if pause.is_set():
                    return
                assert time.monotonic() < deadline, f"{key} got no answer"
                if answer := self.attempt(lot.choice(self.servers), boompje, key, body):
                    answers.append(answer)
                else:
                    pause.wait(0.05)
            assert answers[0] == answers[-1]
            with self.progress:
                table.answered += 1
                self.progress.notify_all()

    def attempt(self, server, boompje, key, body):
        with suppress(httpx.TransportError):
            phone = replace(self.season, http=server)
            response = phone.send("POST", f"/boompjes/{boompje}/deals", body, headers={"Idempotency-Key": key})
            assert response.status_code in (201, 503), response.text
            if response.status_code == 201:
                return response.json()
        return None


def _deals(slug, boompje, players):
    """No two alike, and with no `deal` number, so that only the key keeps one from being entered twice."""
    return [
        (
            boompje,
            f"{slug}/{boompje}/{deal}",
            {"contract": "vragen", "players": [players[0], players[1 + deal % 3]], "tricks": 5 + deal // 3},
        )
        for deal in range(DEALS_IN_A_BOOMPJE)
    ]


def kill(server):
    """kill -9 to the server and all its workers."""
    parent = psutil.Process(server.process.pid)
    processes = [*parent.children(recursive=True), parent]
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    server.process.wait()


def kill_during_play(server, hall, after_deals):
    """Returns how many deals were stored without their answer getting out. They must not be stored again."""
    with hall.playing() as pause:
        hall.wait_for(after_deals)
        kill(server)
        pause.set()
    server.start()
    unanswered = hall.check()
    hall.stop_after_this_deal()
    hall.play()
    hall.check()
    return unanswered
