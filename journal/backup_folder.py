"""A folder of dated backups, which is thinned out as it grows."""

import re
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from journal.backups import continues
from journal.database import Database
from journal.salvage import Salvage

_DATED = "boompje-%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(boompje-[0-9-]{17})\.backup")
# Counted in periods that have a backup, so that neither a summer break nor a wrong clock empties the folder.
_KEPT: list[tuple[int, Callable[[datetime], Hashable]]] = [
    (5, lambda made: made),
    (7, lambda made: made.date()),
    (12, lambda made: (made.year, made.month)),
]


def name_at(now: datetime) -> str:
    """By this computer's time, which is what its owner will look for."""
    return f"{now.astimezone():{_DATED}}.backup"


def surplus(made: Mapping[Path, datetime]) -> list[Path]:
    """All but the last 5, and the last one of each of the last 7 days and 12 months."""
    newest_first, kept = sorted(made, key=made.__getitem__, reverse=True), set()
    for count, period in _KEPT:
        last_of: dict[Hashable, Path] = {}
        for path in newest_first:
            last_of.setdefault(period(made[path]), path)
        kept.update(list(last_of.values())[:count])
    return [path for path in newest_first if path not in kept]


def thin_out(newest: Path, database: Database) -> None:
    """A backup goes only if the database continues it: the folder may also hold those of an earlier laptop."""
    made = {}
    for path in newest.parent.iterdir():
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made[path] = datetime.strptime(f"{name[1]}Z", f"{_DATED}%z")
    with Salvage.of(database) as read:
        for path in surplus(made):
            if path != newest and continues(read, path):
                path.unlink()
