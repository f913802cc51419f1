"""Keeps the automatic backups up while a server runs, away from the requests."""

import logging
import threading
from contextlib import suppress
from functools import cache

from domain.club.hosting import Host
from journal.errors import DamagedStream, JournalError
from service.core.runtime import Runtime, automatic_backups
from service.topics.club import HOST_ADDRESS, club_address

LOOK_EVERY_SECONDS = 20.0  # for a write by any process, and for a stick that was put in

log = logging.getLogger("boompje")


class BackupSchedule:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._backups = automatic_backups(runtime.settings)
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._stopping = threading.Event()
        self._failure: type[Exception] | None = None

    def start(self) -> None:
        if self._backups:
            self._thread.start()

    def stop(self) -> None:
        """Call it after the last write."""
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def look(self, *, at_once: bool = False) -> None:
        assert self._backups
        database, now = self._runtime.journal.database, self._runtime.clock()
        try:
            self._backups.keep_up(database, now, cache(self._erased_texts), at_once=at_once)
            self._failure = None
        except (JournalError, OSError) as error:
            if self._failure is not type(error):
                log.error("the automatic backup failed: %s", error)
            self._failure = type(error)

    def _run(self) -> None:
        self.look(at_once=True)
        while not self._stopping.wait(LOOK_EVERY_SECONDS):
            self.look()
        self.look(at_once=True)

    def _erased_texts(self) -> set[str]:
        journal = self._runtime.journal
        erased: set[str] = set()
        for slug in (journal.load_one(HOST_ADDRESS).folded or Host()).clubs:
            with suppress(DamagedStream):
                erased |= journal.load_one(club_address(slug)).state.erased_texts
        return erased
