"""Everything that the host keeps, to one file and back."""

from contextlib import closing
from pathlib import Path

from journal import backups
from journal.backups import Contents
from journal.errors import JournalError
from service.office import Office
from service.settings import Settings


def back_up(settings: Settings, path: Path) -> Contents:
    with closing(Office.open_existing(settings)) as office:
        return backups.back_up(office.journal.database, path, office.clock())


def restore(settings: Settings, path: Path, *, accept_damage: bool = False) -> Contents:
    """The file is checked before the database is touched."""
    for stream, damage in backups.damage_in(path).items():
        if not accept_damage:
            raise JournalError(
                f"{path} was made of a damaged database (stream {stream}, event {damage.position}: {damage.cause}). "
                "Restore an earlier backup, or pass --accept-damage"
            )
    with closing(Office.open(settings)) as office:
        return backups.restore(office.journal.database, path)
