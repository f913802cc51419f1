"""What the board sees of the automatic backups, and what the host can do about them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from domain.club.hosting import Host
from domain.club.state import Club
from domain.core.refusals import Conflict, Impossible
from journal.backups.automatic import AutomaticBackups, Progress
from journal.errors import JournalError
from projections.backups import BackupFolders, BackupStatus
from service.core.access import Access, HostAccess
from service.core.rights import Right, needs
from service.core.runtime import Runtime, automatic_backups
from service.core.this_computer import memory_sticks
from service.season.outlines import outlines
from service.topics import addresses_of
from service.topics.games import BOSTON, KRATZEN

OVERDUE = timedelta(days=3)  # less than from one play day to the next


@needs(Right.BOARD)
def get_backup_status(access: Access[Club]) -> BackupStatus:
    """Read when the last automatic backup was made, and when the club's data last left the server's computer.

    `waiting` counts the club's events that no automatic backup holds yet.
    """
    return _status(access.request.runtime, access.state, has_data=_has_records(access))


def _has_records(access: Access[Club]) -> bool:
    """Whether it holds play or money. Until then, all that it holds can be typed in again."""
    games = any(access.state.stream_ids(kind.name) for kind in (KRATZEN, BOSTON))
    return games or any(one.has_entries for one in outlines(access))


@needs(Right.BOARD)
def note_download(access: Access[Club]) -> None:
    """The club's file went to another device. The download counts for more than this note, so it may fail."""
    if backups := automatic_backups(access.request.runtime.settings):
        with suppress(JournalError):
            backups.note_download(access.state.id, access.request.runtime.clock())


@needs(Right.HOST)
def get_backups(access: HostAccess) -> tuple[BackupStatus, BackupFolders | None]:
    status = _status(access.request.runtime, None, has_data=bool((access.stream.folded or Host()).clubs))
    if not (backups := automatic_backups(access.request.runtime.settings)):
        return status, None
    copy = backups.copy_folder
    return status, BackupFolders(
        own=str(backups.own_folder),
        copy=str(copy) if copy else None,
        fixed=access.request.runtime.settings.backup_folder is not None,
        elsewhere=backups.is_elsewhere(copy) if copy else None,
        sticks=[str(stick / "Boompje") for stick in memory_sticks() if stick / "Boompje" != copy],
    )


@needs(Right.HOST)
def back_up_now(access: HostAccess) -> None:
    runtime = access.request.runtime
    with _backups(runtime) as backups:
        backups.make(runtime.journal.database, runtime.clock())
        backups.copy()


@needs(Right.HOST)
def choose_folder(access: HostAccess, folder: str | None) -> None:
    """It gets a backup at once, which shows that it can take one. If it cannot, the folder before it stays."""
    with _backups(access.request.runtime) as backups:
        if access.request.runtime.settings.backup_folder:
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
        raise Conflict(
            "no_automatic_backups", "Boompje makes no backups here, because the host has set no folder for them."
        )
    try:
        yield backups
    except (JournalError, OSError) as error:
        raise Conflict("backup_failed", "The backup failed: {cause}", cause=str(error)) from error


def _status(runtime: Runtime, club: Club | None, *, has_data: bool) -> BackupStatus:
    if not (backups := automatic_backups(runtime.settings)):
        return BackupStatus(automatic=False)
    progress = backups.progress()
    left = max(filter(None, [progress.left_at, progress.downloaded_at.get(club.id if club else "")]), default=None)
    behind = progress.made_at is not None and (left is None or progress.made_at - left > OVERDUE)
    return BackupStatus(
        automatic=True,
        made_at=progress.made_at,
        left_at=left,
        overdue=behind and has_data and backups.database_path is not None,  # PostgreSQL's disk may be anywhere
        problem=progress.problem if backups.can_be_kept else "not_written",
        waiting=_waiting(runtime, club, progress) if club else None,
    )


def _waiting(runtime: Runtime, club: Club, progress: Progress) -> int:
    streams = [address.id for address in addresses_of(club)]
    heads = zip(streams, runtime.journal.database.heads(streams), strict=True)
    return sum(max(0, head.position - progress.positions.get(stream, 0)) for stream, head in heads)
