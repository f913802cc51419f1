"""Everything that the host keeps, to one file and back."""

from contextlib import closing
from pathlib import Path

from journal.backups import copying
from journal.backups.copying import Backup, Contents
from journal.backups.file import is_club_file
from journal.errors import JournalError
from service.core.runtime import Runtime
from service.core.settings import Settings
from service.hosting.verification import Verdict, verify

__all__ = ["back_up", "is_club_file", "restore"]


def back_up(settings: Settings, path: Path) -> tuple[Backup, Verdict | None]:
    """If the copy is of a damaged database, also the verdict on that, which knows the streams by name."""
    with closing(Runtime.open_existing(settings)) as runtime:
        backup = copying.back_up(runtime.journal.database, path, runtime.clock())
        return backup, verify(runtime) if backup.damaged else None


def restore(settings: Settings, path: Path, *, accept_damage: bool = False) -> Contents:
    """The file is checked before the database is touched."""
    for stream, damage in copying.damage_in(path).items():
        if not accept_damage:
            raise JournalError(
                f"{path} was made of a damaged database (stream {stream}, event {damage.position}: {damage.cause}). "
                "Restore an earlier backup, or pass --accept-damage"
            )
    with closing(Runtime.open(settings)) as runtime:
        return copying.restore(runtime.journal.database, path)
