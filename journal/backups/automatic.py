"""The backups that a database gets by itself: one in their own folder, and a copy in a folder of the host's choice."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import Literal
from uuid import UUID

import msgspec
from msgspec import Struct

from journal.backups.copying import back_up, damage_in, sync_name
from journal.backups.file import read_lines, write_lines
from journal.backups.folder import SWEEP_EVERY, mark_damaged, new_path, sweep, thin_out
from journal.database import Database
from journal.errors import DatabaseDamaged, JournalError
from journal.sqlite.files import WriteLock

INTERVAL = timedelta(minutes=2)
TIME_SHARE = 20  # backups take one part in so many of the time, at most
_WAIT_SECONDS = 60  # for another process that is making one

Problem = Literal["database_damaged", "not_written", "not_copied"]


class Progress(Struct):
    """Kept in a file and not in the log: it is about this computer, and must not move along with the data."""

    folder: str | None = None
    newest: str | None = None  # the name of the last whole backup
    made_at: datetime | None = None
    positions: dict[UUID, int] = {}  # how far it holds each stream
    tried_at: datetime | None = None  # also when the database was damaged
    digest: str | None = None  # of what the database held then
    rest: tuple[datetime, datetime] | None = None  # from and until when no work is begun
    copied: str | None = None  # the name of the last copy
    swept_at: dict[str, datetime] = {}  # by folder
    left_at: datetime | None = None  # when the last backup that reached another drive was made
    downloaded_at: dict[str, datetime] = {}  # by club, to another device
    problem: Problem | None = None


@dataclass(frozen=True)
class AutomaticBackups:
    own_folder: Path
    database_path: Path | None = None  # None on PostgreSQL, whose own folder is the host's choice already
    fixed_folder: Path | None = None  # takes the place of the one that was chosen

    @property
    def copy_folder(self) -> Path | None:
        return self._copy_folder(self.progress())

    @property
    def can_be_kept(self) -> bool:
        """If not, the progress cannot say so itself."""
        return os.access(self.own_folder if os.access(self.own_folder, os.F_OK) else self.own_folder.parent, os.W_OK)

    def progress(self) -> Progress:
        try:
            return msgspec.json.decode(self._progress_file.read_bytes(), type=Progress)
        except (OSError, msgspec.DecodeError, UnicodeDecodeError):
            return Progress()

    def is_elsewhere(self, folder: Path) -> bool | None:
        """Whether it is on another drive than the database. None if it is not there."""
        try:
            return self.database_path is not None and folder.stat().st_dev != self.database_path.stat().st_dev
        except OSError:
            return None

    def make(self, database: Database, now: datetime) -> None:
        with self._changing() as progress:
            self._make(database, now, progress)

    def keep_up(self, database: Database, now: datetime, erased: Callable[[], set[str]], *, at_once: bool) -> None:
        """Do what is owed, and then rest. The rest holds for every process, and is broken only `at_once`."""

        def resting(progress: Progress) -> bool:
            return not at_once and progress.rest is not None and progress.rest[0] - INTERVAL <= now < progress.rest[1]

        def due(progress: Progress) -> bool:
            too_soon = not at_once and progress.tried_at is not None and abs(now - progress.tried_at) < INTERVAL
            return not too_soon and self._is_owed(progress, database)

        seen = self.progress()
        if resting(seen) or not (due(seen) or self._copy_to_make(seen) or self._to_sweep(seen, now)):
            return
        with self._changing() as progress:
            if resting(progress):
                return
            began = monotonic()
            try:
                try:
                    if due(progress):
                        self._make(database, now, progress)
                    self._copy(progress)
                finally:  # a full or locked stick must not keep names in the other folder
                    for newest in self._to_sweep(progress, now):
                        progress.swept_at[str(newest.parent)] = now
                        sweep(newest, now, erased)
            finally:
                until = now + timedelta(seconds=TIME_SHARE * (monotonic() - began))
                if progress.rest and progress.rest[0] - INTERVAL <= now:
                    until = max(until, progress.rest[1])
                progress.rest = now, until

    def copy(self) -> None:
        """Bring the newest backup to the chosen folder, if that is there. A stick that is out is no failure."""
        with self._changing() as progress:
            self._copy(progress)

    def choose(self, folder: Path | None) -> None:
        with self._changing() as progress:
            progress.folder = str(folder) if folder else None
            if progress.problem == "not_copied":
                progress.problem = None

    def note_download(self, club: str, now: datetime) -> None:
        with self._changing() as progress:
            progress.downloaded_at[club] = now

    def _is_owed(self, progress: Progress, database: Database) -> bool:
        if progress.problem == "not_written":
            return True
        if (
            progress.problem != "database_damaged"
            and progress.newest
            and not (self.own_folder / progress.newest).exists()
        ):
            return True
        digest = _digest(database)
        return digest is None or digest != (progress.digest or "")

    def _make(self, database: Database, now: datetime, progress: Progress) -> None:
        digest = _digest(database)  # first, so that a write in between costs a backup and does not go without one
        progress.problem, progress.tried_at = "not_written", now
        backup = back_up(database, path := new_path(self.own_folder, now), now)
        progress.digest = digest
        if backup.damaged or damage_in(path):
            path, progress.problem = mark_damaged(path), "database_damaged"
        else:
            progress.newest, progress.made_at, progress.problem = path.name, now, None
            progress.positions = backup.contents.positions
        thin_out(path)

    def _copy_folder(self, progress: Progress) -> Path | None:
        return self.fixed_folder or (Path(progress.folder) if progress.folder else None)

    def _copy_to_make(self, progress: Progress) -> Path | None:
        folder = self._copy_folder(progress)
        if not (folder and progress.newest and folder.is_dir()) or (folder / progress.newest).exists():
            return None
        return folder / progress.newest

    def _to_sweep(self, progress: Progress, now: datetime) -> list[Path]:
        """The newest backup in each folder whose turn it is."""
        return [
            folder / progress.newest
            for folder in (self.own_folder, self._copy_folder(progress))
            if folder and progress.newest and (folder / progress.newest).exists()
            if (last := progress.swept_at.get(str(folder))) is None or abs(now - last) >= SWEEP_EVERY
        ]

    def _copy(self, progress: Progress) -> None:
        if not (target := self._copy_to_make(progress)):
            return
        assert progress.made_at
        if not (progress.copied and target.with_name(progress.copied).exists()):
            progress.swept_at.pop(str(target.parent), None)  # another stick, under the same path
        others = None if progress.problem == "not_copied" else progress.problem
        progress.problem = others or "not_copied"
        try:
            write_lines(target, read_lines(self.own_folder / target.name), progress.made_at, lambda: True)
            sync_name(target)
            damage_in(target)
        except JournalError:
            target.unlink(missing_ok=True)
            raise
        progress.problem = others
        if self.is_elsewhere(target):
            progress.left_at = progress.made_at
        progress.copied = target.name
        thin_out(target)

    @property
    def _progress_file(self) -> Path:
        return self.own_folder / "progress.json"

    @contextmanager
    def _changing(self) -> Iterator[Progress]:
        """One process at a time. What was noted is kept also after a failure."""
        try:
            self.own_folder.mkdir(0o700, exist_ok=True)
            with closing(WriteLock(self._progress_file, _WAIT_SECONDS)) as lock, lock.held():
                progress = self.progress()
                try:
                    yield progress
                finally:
                    partial = self._progress_file.with_suffix(".partial")
                    with partial.open("wb", buffering=0) as file:
                        file.write(msgspec.json.encode(progress))
                        os.fsync(file)  # or a flat battery could cost the choice of the folder
                    sync_name(partial.replace(self._progress_file))
        except (OSError, sqlite3.Error) as error:
            raise JournalError(f"the backups cannot be kept: {error}") from error


def _digest(database: Database) -> str | None:
    """Empty for an empty database, and None if damage hides what it holds."""
    try:
        last_events = database.last_events()
    except DatabaseDamaged:
        return None
    return sha256(repr(last_events).encode()).hexdigest() if last_events else ""
