"""What the board sees of the automatic backups, and what the host can do about them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from domain.club.state import Club
from domain.refusals import Conflict, Impossible
from journal.automatic_backups import AutomaticBackups
from journal.errors import JournalError
from projections.backups import BackupFolders, BackupStatus
from service.access import Access
from service.host import HostAccess
from service.rights import Right, needs
from service.runtime import Runtime, automatic_backups
from service.this_computer import memory_sticks

OVERDUE = timedelta(days=3)  # less than from one play day to the next


@needs(Right.BOARD)
def get_backup_status(access: Access[Club]) -> BackupStatus:
    """Read when the last automatic backup was made, and when the club's data last left the server's computer."""
    access.outside.made = True
    return _status(access.request.runtime, access.state.id)


@needs(Right.BOARD)
def note_download(access: Access[Club]) -> None:
    """The club's file went to another device. The download counts for more than this note, so it may fail."""
    if backups := automatic_backups(access.request.runtime.settings):
        with suppress(JournalError):
            backups.note_download(access.state.id, access.request.runtime.clock())


@needs(Right.HOST)
def get_backups(access: HostAccess) -> tuple[BackupStatus, BackupFolders | None]:
    status = _status(access.request.runtime, None)
    if not (backups := automatic_backups(access.request.runtime.settings)):
        return status, None
    copy = backups.copy_folder
    return status, BackupFolders(
        own=str(backups.own_folder),
        copy=str(copy) if copy else None,
        fixed=backups.fixed_folder is not None,
        elsewhere=backups.is_elsewhere(copy) if copy else None,
        sticks=[str(stick / "Boompje") for stick in memory_sticks() if stick / "Boompje" != copy],
    )


@needs(Right.HOST)
def back_up_now(access: HostAccess) -> None:
    runtime = access.request.runtime
    with _backups(runtime) as backups:
        backups.make(runtime.journal.database, runtime.clock())
        backups.copy(runtime.journal.database)


@needs(Right.HOST)
def choose_folder(access: HostAccess, folder: str | None) -> None:
    """It gets a backup at once, which shows that it can take one. If it cannot, the folder before it stays."""
    with _backups(access.request.runtime) as backups:
        if backups.fixed_folder:
            raise Conflict(
                "backup_folder_fixed", "The server's settings name the folder, so it cannot be changed here."
            )
        before = backups.copy_folder
        backups.choose(_made(folder) if folder else None)
    try:
        back_up_now(access)
    except Conflict:
        with _backups(access.request.runtime) as backups:
            backups.choose(before)
        raise


def _made(typed: str) -> Path:
    with suppress(OSError, ValueError):
        # Windows puts quotes around a path that is copied.
        if (folder := Path(typed.strip('"'))).is_absolute():
            folder.mkdir(exist_ok=True)
            return folder
    raise Impossible(
        "no_such_folder",
        "This folder is not there and cannot be made. Put the stick in, and give the folder's whole path.",
        field="folder",
    )


@contextmanager
def _backups(runtime: Runtime) -> Iterator[AutomaticBackups]:
    if not (backups := automatic_backups(runtime.settings)):
        raise Conflict("no_automatic_backups", "On PostgreSQL, the host arranges the backups.")
    try:
        yield backups
    except (JournalError, OSError) as error:
        raise Conflict("backup_failed", "The backup failed: {cause}", cause=str(error)) from error


def _status(runtime: Runtime, club: str | None) -> BackupStatus:
    if not (backups := automatic_backups(runtime.settings)):
        return BackupStatus(automatic=False)
    progress = backups.progress()
    left = max(filter(None, [progress.left_at, progress.downloaded_at.get(club or "")]), default=None)
    overdue = progress.made_at is not None and (left is None or progress.made_at - left > OVERDUE)
    return BackupStatus(True, progress.made_at, left, overdue, progress.problem)
