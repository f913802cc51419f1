"""Two nodes on one database, eight tables playing, and one fault after another."""

import json
import resource
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import httpx
import psutil

from tests.support.client import Client, found_club
from tests.support.forks import Forked
from tests.support.hall import DEALS_IN_A_BOOMPJE, MEMBERS, PATIENCE_SECONDS, TABLES, Hall
from tests.support.server import environment, free_port
from tests.support.storage import command, is_sqlite, roll_back, sql, stored_events

FAULTS = {
    "sqlite": ("kill_node", "roll_back", "move_file", "delete_file", "fill_disk"),
    "postgresql": ("kill_node", "roll_back", "kill_database", "fail_over", "fill_disk"),
}
ROOM_FOR_A_FAULT = 48  # deals


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)


class Node:
    """`boompje serve` in a process of its own."""

    def __init__(self, url, folder, workers=1):
        port = free_port()
        self.arguments = ["serve", "--port", str(port), "--workers", str(workers)]
        self.environment = environment(url) | {"BOOMPJE_LOG_LEVEL": "warning", "TMPDIR": str(folder)}
        self.log = Path(folder, f"node-{port}.log")
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.http.close()

    @property
    def processes(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def health(self):
        with suppress(httpx.TransportError):
            return self.http.get("/health").status_code
        return None

    def start(self):
        self.process = Forked(self.arguments, self.environment, self.log)

    def wait_until_healthy(self):
        wait_until(lambda: self.process.poll() is not None or self.health() == 200, "a healthy node")
        assert self.process.poll() is None, self.log.read_text()

    def kill(self):
        if self.process.poll() is None:
            for process in self.processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()


@dataclass
class Tally:
    faults: Counter = field(default_factory=Counter)
    kept: int = 0  # acknowledged, and found once at the end
    taken: int = 0  # acknowledged, and then taken from the database on purpose
    unanswered: int = 0  # found stored after a fault took their answer


class Evening:
    """Each fault is a method. After each, both nodes must show every answered deal once, and `verify` must pass."""

    def __init__(self, url, folder, lot, tally, pair=None, workers=1):
        self.url, self.folder, self.lot, self.tally, self.pair = url, Path(folder), lot, tally, pair
        self.file = Path(url.removeprefix("sqlite:///"))
        self.nodes = [Node(url, folder, workers) for _ in range(2)]
        self.halls = []

    def run(self, faults):
        assert command(self.url, "migrate").exit_code == 0
        with ExitStack() as stack:
            for node in self.nodes:
                stack.enter_context(node)
            self._wait_for_nodes()
            self.club = found_club(Client(self.nodes[0].http), members=MEMBERS)
            for fault in faults:
                if not self.halls or self.hall.answered > TABLES * DEALS_IN_A_BOOMPJE - ROOM_FOR_A_FAULT:
                    self._next_season()
                self.lot.shuffle(self.nodes)
                getattr(self, fault)()
                self._wait_for_nodes()
                self._check()
                self.tally.faults[fault] += 1
            self._finish()

    @property
    def hall(self):
        return self.halls[-1]

    def kill_node(self):
        with self._during_play():
            self.nodes[0].kill()
        self.nodes[0].start()

    def kill_database(self):
        with self._during_play():
            self.pair.primary.stop()
            self.pair.primary.start()

    def roll_back(self):
        """One node fills the lost positions again, while the other still has them in its cache."""
        self._play()
        self._check()
        name = f"clubs/de-troef/seasons/season-{len(self.halls)}"
        lost = self.lot.randint(1, min(3, self.hall.answered))
        # A database loses whole transactions, and a boompje's last deal is stored together with its finish.
        ends = sorted({json.loads(state)["last"] for _, _, state in stored_events(self.url, name)})
        self._took(roll_back(self.url, name, ends[-1 - lost]))
        self._refill(lost)

    def fail_over(self):
        """To an asynchronous replica that has fallen behind."""
        self.pair.start_replica()
        self.pair.cut_replica_off()
        held = self._keys()  # nothing was played since the copy began
        self._play()
        self.pair.fail_over()
        self._wait_for_nodes()
        self._refill(self._took(self._all_keys() - held))

    def move_file(self):
        away = self.file.with_name("elsewhere.db")
        with self._during_play():
            self.file.rename(away)
            self._expect_refusals("database_gone")
        away.rename(self.file)

    def delete_file(self):
        """The host goes back to the last backup."""
        backup = self.folder / "evening.backup"
        assert command(self.url, "backup", backup).exit_code == 0
        held = self._keys()
        with self._during_play():
            self.file.unlink()
            self._expect_refusals("database_gone")
        for node in self.nodes:
            node.kill()
        for file in self.file.parent.glob(f"{self.file.name}-*"):
            file.unlink()
        assert command(self.url, "restore", backup).exit_code == 0
        self._took(self._all_keys() - held)
        for node in self.nodes:
            node.start()

    def fill_disk(self):
        with ExitStack() as full, self._during_play():
            full.enter_context(self._no_room_for_files() if is_sqlite(self.url) else self._no_room_for_rows())
            self._expect_refusals("database_unwritable")

    @contextmanager
    def _no_room_for_files(self):
        processes = [process for node in self.nodes for process in node.processes]
        usual = processes[0].rlimit(resource.RLIMIT_FSIZE)
        for process in processes:
            process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
        yield
        for process in processes:
            process.rlimit(resource.RLIMIT_FSIZE, usual)

    @contextmanager
    def _no_room_for_rows(self):
        """The error of a PostgreSQL that cannot extend a table, raised by a trigger."""
        body = "BEGIN RAISE disk_full; END"
        sql(self.url, f"CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS '{body}'")
        sql(self.url, "CREATE TRIGGER no_room BEFORE INSERT ON stored_events EXECUTE FUNCTION no_room()")
        yield
        sql(self.url, "DROP FUNCTION no_room CASCADE")

    @contextmanager
    def _during_play(self):
        with self.hall.playing() as pause:
            self.hall.wait_for(self.hall.answered + self.lot.randint(1, 4))
            yield
            pause.set()

    def _play(self):
        with self._during_play():
            pass

    def _refill(self, deals):
        hall = self.hall
        for _ in range(deals):
            table = self.lot.choice([table for table in hall.tables if table.answered < len(table.deals)])
            wait_until(lambda table=table: hall.attempt(self.nodes[0].http, *table.deals[table.answered]), "a deal")
            table.answered += 1

    def _expect_refusals(self, code):
        for node in self.nodes:
            answer = replace(self.club, http=node.http).send("POST", "/members", {"name": "Jef"})
            assert (answer.status_code, answer.json()["code"]) == (503, code), answer.text
            wait_until(lambda node=node: node.health() == 503, "a failing health check")

    def _keys(self):
        return {key for (key,) in sql(self.url, "SELECT key FROM receipts")}

    def _all_keys(self):
        return {key for table in self.hall.tables for _, key, _ in table.deals}

    def _took(self, keys):
        taken = self.hall.take_back(keys)
        self.tally.taken += taken
        return taken

    def _wait_for_nodes(self):
        for node in self.nodes:
            node.wait_until_healthy()

    def _next_season(self):
        servers = [node.http for node in self.nodes]
        self.halls.append(Hall.open(self.club, f"season-{len(self.halls) + 1}", rounds=1, servers=servers))

    def _check(self):
        seasons = [replace(self.hall.season, http=node.http) for node in self.nodes]
        self.tally.unanswered += replace(self.hall, season=seasons[1]).check()
        last, other = (season.get("/events", after=max(0, self.hall.answered - 8))["events"] for season in seasons)
        assert last == other != []
        verified = command(self.url, "verify")
        assert verified.exit_code == 0, verified.output

    def _finish(self):
        for hall in self.halls:
            hall.stop_after_this_deal()
            hall.play()
            assert hall.check() == 0
        answered = sum(hall.answered for hall in self.halls)
        assert sql(self.url, "SELECT COUNT(*) FROM stored_events WHERE topic LIKE ?", "deal.recorded.%") == [
            (answered,)
        ]
        assert command(self.url, "verify").exit_code == 0
        self.tally.kept += answered
