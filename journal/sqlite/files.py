"""The files of a SQLite database: that they are still the ones that were opened, and whose turn it is to write."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from journal.errors import DatabaseGone, DatabaseUnavailable


def open_file(path: Path, timeout: float) -> sqlite3.Connection:
    """Never makes the file."""
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode=rw", timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
    )
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves the data in the drive's cache
    return connection


def make_if_new(path: Path, timeout: float) -> None:
    """Make the file, unless there are signs that a database was here."""
    if path.exists() and path.stat().st_size:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(WriteLock(path, timeout)) as lock, lock.held():
        if path.exists():
            check_not_emptied(path)
            return
        if (log := _beside(path, "wal")).exists():
            raise DatabaseGone(
                f"the database {path} is gone, but its latest writes are still in {log.name}. Put the file back. "
                f"To restore a backup or to start anew, stop the server and move {log.name} away"
            )
        path.touch(0o600)  # it will hold names, and the keys that sign passes
        try:
            with closing(open_file(path, timeout)) as connection:
                # Readers and the writer do not wait for each other.
                connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.Error:
            path.unlink()
            raise


def check_not_emptied(path: Path) -> None:
    """SQLite would take a file of 0 bytes for a new database, and delete its write-ahead log."""
    if not path.stat().st_size:
        raise DatabaseGone(
            f"the database {path} has 0 bytes, so all that it held is lost. "
            "Delete the file, and then restore a backup or start anew"
        )


class OpenFiles:
    """SQLite goes on writing to a file that was deleted or moved, and reports success."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._opened: dict[Path, tuple[int, int] | None] = {}

    def note(self) -> None:
        """Call it once a connection has read, which makes the files beside the database."""
        if not self._opened:
            files = (self._path, _beside(self._path, "wal"), _beside(self._path, "shm"))
            self._opened = {file: _identity(file) for file in files}

    def check(self, *, writing: bool) -> None:
        for file, identity in self._opened.items():
            if (writing or file is self._path) and _identity(file, empty_too=file is not self._path) != identity:
                raise DatabaseGone(
                    f"{file} was deleted, moved, replaced or emptied while in use: move it back, or stop the server"
                )


class WriteLock:
    """One writer at a time among all threads and processes, for the whole of its commit.

    SQLite's own lock ends before the checkpoint that follows a commit. Up to 3.51.2, a checkpoint that races a write
    can lose commits. This lock is a transaction on an empty database, so it works on any system and ends with its
    process.
    """

    def __init__(self, database: Path, timeout: float) -> None:
        self._database = database
        self._path = _beside(database, "lock")
        self._timeout = timeout
        self._threads = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._opened: tuple[int, int] | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        if not self._threads.acquire(timeout=self._timeout):
            raise DatabaseUnavailable("the database is busy with other writes")
        try:
            connection = self._connected()
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield
            finally:
                connection.rollback()
        finally:
            self._threads.release()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _connected(self) -> sqlite3.Connection:
        if self._connection and (_identity(self._path) == self._opened or not self._path.parent.exists()):
            return self._connection
        self.close()
        with suppress(OSError):  # it exists, or opening it will say what is wrong
            self._path.touch(0o600, exist_ok=False)
            like = self._database.stat()
            self._path.chmod(like.st_mode)
            if hasattr(os, "chown"):
                os.chown(self._path, like.st_uid, like.st_gid)  # a command run as root must not lock the server out
        connection = open_file(self._path, self._timeout)
        connection.execute("PRAGMA journal_mode = MEMORY")
        self._connection, self._opened = connection, _identity(self._path)
        return connection


def _beside(database: Path, suffix: str) -> Path:
    return Path(f"{database.resolve()}-{suffix}")


def _identity(file: Path, *, empty_too: bool = True) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if status.st_size or empty_too else None
