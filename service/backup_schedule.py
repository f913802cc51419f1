"""Makes the automatic backups while a server runs, away from the requests."""

import logging
import threading
from collections.abc import Sequence
from typing import Any

from domain.league.events.days import DayClosed
from journal.errors import JournalError
from journal.records import Record
from service.runtime import Runtime, automatic_backups

LOOK_EVERY_SECONDS = 20.0  # for a backup that is due, and for a stick that was put in

log = logging.getLogger("boompje")


class BackupSchedule:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._backups = automatic_backups(runtime.settings)
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._wake, self._day_closed, self._stopping = threading.Event(), threading.Event(), threading.Event()
        self._failure: str | None = None

    def start(self) -> None:
        if self._backups:
            self._runtime.journal.after_commit.append(self._notice)
            self._thread.start()

    def stop(self) -> None:
        """A day that was just closed still gets its backup."""
        self._stopping.set()
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join()

    def _notice(self, records: Sequence[Record[Any]]) -> None:
        if any(isinstance(record.data, DayClosed) for record in records):
            self._day_closed.set()
            self._wake.set()

    def _run(self) -> None:
        while not self._stopping.is_set() or self._day_closed.is_set():
            if not self._stopping.is_set():
                self._wake.wait(LOOK_EVERY_SECONDS)
                self._wake.clear()
            try:
                self._look()
                self._failure = None
            except (JournalError, OSError) as error:
                if self._failure != type(error).__name__:
                    log.error("the automatic backup failed: %s", error)
                self._failure = type(error).__name__

    def _look(self) -> None:
        assert self._backups
        database, now = self._runtime.journal.database, self._runtime.clock()
        if self._day_closed.is_set():
            self._day_closed.clear()
            self._backups.make(database, now)
        elif not self._stopping.is_set():
            self._backups.make_if_due(database, now)
        self._backups.copy(database)
