"""Everything that the host keeps, to one file and back."""

from contextlib import closing
from pathlib import Path

from journal import backups
from journal.backups import Contents
from journal.errors import JournalError
from service.runtime import Runtime
from service.settings import Settings


def back_up(settings: Settings, path: Path) -> Contents:
    with closing(Runtime.open_existing(settings)) as runtime:
        return backups.back_up(runtime.journal.database, path, runtime.clock())


def restore(settings: Settings, path: Path, *, accept_damage: bool = False) -> Contents:
    """The file is checked before the database is touched."""
    for stream, damage in backups.damage_in(path).items():
        if not accept_damage:
            raise JournalError(
                f"{path} was made of a damaged database (stream {stream}, event {damage.position}: {damage.cause}). "
                "Restore an earlier backup, or pass --accept-damage"
            )
    with closing(Runtime.open(settings)) as runtime:
        return backups.restore(runtime.journal.database, path)
