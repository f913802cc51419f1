"""The backups that a SQLite database gets by itself: one beside it, and a copy in a folder of the host's choice."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from journal.backup_file import read_lines, write_lines
from journal.backup_folder import name_at, thin_out
from journal.backups import back_up, damage_in
from journal.database import Database
from journal.errors import DatabaseDamaged, JournalError
from journal.integrity import envelope
from journal.sqlite_files import WriteLock

INTERVAL = timedelta(days=1)
_WAIT_SECONDS = 60  # for another process that is making one

Problem = Literal["database_damaged", "not_written", "not_copied"]


class Progress(Struct):
    """Kept in a file and not in the log: it is about this computer, and must not move along with the data."""

    folder: str | None = None
    newest: str | None = None  # the name of the last whole backup
    made_at: datetime | None = None
    tried_at: datetime | None = None  # also when the database was damaged
    heads: str = ""  # a digest of what the database held then
    left_at: datetime | None = None  # when the last backup that reached another drive was made
    downloaded_at: dict[str, datetime] = {}  # by club, to another device
    problem: Problem | None = None


@dataclass(frozen=True)
class AutomaticBackups:
    database_path: Path
    fixed_folder: Path | None = None  # takes the place of the one that was chosen

    @property
    def own_folder(self) -> Path:
        return self.database_path.absolute().with_name(f"{self.database_path.stem}-backups")

    @property
    def copy_folder(self) -> Path | None:
        chosen = self.progress().folder
        return self.fixed_folder or (Path(chosen) if chosen else None)

    def progress(self) -> Progress:
        try:
            return msgspec.json.decode(self._progress_file.read_bytes(), type=Progress)
        except (OSError, msgspec.DecodeError, UnicodeDecodeError):
            return Progress()

    def is_elsewhere(self, folder: Path) -> bool | None:
        """Whether it is on another drive than the database. None if it is not there."""
        try:
            return folder.stat().st_dev != self.database_path.stat().st_dev
        except OSError:
            return None

    def make(self, database: Database, now: datetime) -> None:
        with self._changing() as progress:
            self._make(database, now, progress)

    def make_if_due(self, database: Database, now: datetime) -> None:
        """Once a day if anything was written, and again after a failure."""
        if _is_due(self.progress(), database, now):
            with self._changing() as progress:
                if _is_due(progress, database, now):
                    self._make(database, now, progress)

    def copy(self, database: Database) -> None:
        """Bring the newest backup to the chosen folder, if that is there. A stick that is out is no failure."""
        if self._copy_to_make(self.progress()):
            with self._changing() as progress:
                if target := self._copy_to_make(progress):
                    self._copy(database, target, progress)

    def choose(self, folder: Path | None) -> None:
        with self._changing() as progress:
            progress.folder = str(folder) if folder else None
            if progress.problem == "not_copied":
                progress.problem = None

    def note_download(self, club: str, now: datetime) -> None:
        with self._changing() as progress:
            progress.downloaded_at[club] = now

    def _make(self, database: Database, now: datetime, progress: Progress) -> None:
        path, heads = self.own_folder / name_at(now), ""
        progress.problem = "not_written"
        with suppress(DatabaseDamaged):  # the backup still takes all that can be read
            heads = _digest(database.last_events())
        damaged = back_up(database, path, now).damaged
        progress.tried_at, progress.heads = now, heads
        if damaged or damage_in(path):
            path.replace(path.with_stem(f"{path.stem}-damaged"))
            progress.problem = "database_damaged"
            return
        progress.newest, progress.made_at, progress.problem = path.name, now, None
        thin_out(path, database)

    def _copy_to_make(self, progress: Progress) -> Path | None:
        folder = self.copy_folder
        if not (folder and progress.newest and folder.is_dir()) or (folder / progress.newest).exists():
            return None
        return folder / progress.newest

    def _copy(self, database: Database, target: Path, progress: Progress) -> None:
        assert progress.made_at
        others = None if progress.problem == "not_copied" else progress.problem
        progress.problem = others or "not_copied"
        try:
            write_lines(target, read_lines(self.own_folder / target.name), progress.made_at, lambda: True)
            damage_in(target)
        except JournalError:
            target.unlink(missing_ok=True)
            raise
        progress.problem = others
        if self.is_elsewhere(target):
            progress.left_at = progress.made_at
        if not others:
            thin_out(target, database)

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
                    partial.replace(self._progress_file)
        except (OSError, sqlite3.Error) as error:
            raise JournalError(f"the backups cannot be kept: {error}") from error


def _is_due(progress: Progress, database: Database, now: datetime) -> bool:
    if progress.problem == "not_written":
        return True
    if progress.tried_at and abs(now - progress.tried_at) < INTERVAL:
        return False
    try:
        last_events = database.last_events()
    except DatabaseDamaged:
        return True
    if progress.tried_at:
        return _digest(last_events) != progress.heads
    return any(abs(now - last.recorded_at) >= INTERVAL for last in map(envelope, last_events) if last)


def _digest(last_events: list[bytes]) -> str:
    return sha256(repr(last_events).encode()).hexdigest()
