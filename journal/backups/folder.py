"""A folder of dated backups, which is thinned out as it grows, and from which erased texts go in time.

A backup goes only if a later one in the same folder continues it: the folder may also hold those of another database.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from journal.backups.copying import sync_name
from journal.backups.file import EventLine, TextLine, read_lines
from journal.errors import JournalError

# Together under 30 days, also on a laptop that is started once a week.
ERASED_TEXTS_STAY = timedelta(days=21)
SWEEP_EVERY = timedelta(days=6)

_DATED = "boompje-%Y-%m-%d-%H%M%S"
_DAMAGED = "-damaged"
# Counted in periods that have a backup, so that neither a summer break nor a wrong clock empties the folder.
_KEPT: list[tuple[int, Callable[[datetime], Hashable]]] = [
    (5, lambda made: made),
    (6, lambda made: (made.date(), made.hour)),
    (7, lambda made: made.date()),
    (12, lambda made: (made.year, made.month)),
]


def new_path(folder: Path, now: datetime) -> Path:
    """By this computer's time, which is what its owner will look for. A name that is taken would not be copied."""
    while (path := folder / f"{now.astimezone():{_DATED}}.backup").exists():
        now += timedelta(seconds=1)
    return path


def mark_damaged(path: Path) -> Path:
    return path.replace(path.with_stem(path.stem + _DAMAGED))


def surplus(made: Mapping[Path, datetime]) -> list[Path]:
    """All but the last 5, and the last one of each of the last 6 hours, 7 days and 12 months."""
    newest_first, kept = sorted(made, key=made.__getitem__, reverse=True), set()
    for count, period in _KEPT:
        last_of: dict[Hashable, Path] = {}
        for path in newest_first:
            last_of.setdefault(period(made[path]), path)
        kept.update(list(last_of.values())[:count])
    return [path for path in newest_first if path not in kept]


def thin_out(newest: Path) -> None:
    """Damaged backups are thinned among themselves, so that they never push out a whole one."""
    for path in surplus(_dated(newest.parent, _DAMAGED if newest.stem.endswith(_DAMAGED) else "")):
        if path != newest and _texts_only_in(path, newest) is not None:
            path.unlink()
    for unfinished in newest.parent.glob(".boompje-*.backup.*.partial"):  # left by a power cut
        unfinished.unlink()
    sync_name(newest)


def sweep(newest: Path, now: datetime, erased: Callable[[], set[str]]) -> None:
    """Delete the older backups that hold an erased text. A text that is missing but not erased is lost, and is kept."""
    for path, made in (_dated(newest.parent, "") | _dated(newest.parent, _DAMAGED)).items():
        if path == newest or now - ERASED_TEXTS_STAY < made <= now:
            continue
        if (texts := _texts_only_in(path, newest)) and texts <= erased():
            path.unlink()
    sync_name(newest)


def _dated(folder: Path, ending: str) -> dict[Path, datetime]:
    made = {}
    for path in folder.iterdir():
        if name := re.fullmatch(rf"(boompje-[0-9-]{{17}}){ending}\.backup", path.name):
            with suppress(ValueError):
                made[path] = datetime.strptime(name[1], _DATED).astimezone()
    return made


def _texts_only_in(earlier: Path, later: Path) -> set[str] | None:
    """None unless the later backup continues the earlier one, and both can be read."""
    heads, texts = {}, set()
    try:
        for line in read_lines(earlier):
            if isinstance(line, EventLine):
                heads[line.stream] = line
            elif isinstance(line, TextLine):
                texts.add(line.id)
        for line in read_lines(later):
            if isinstance(line, EventLine) and heads.get(line.stream) == line:
                del heads[line.stream]  # in a whole chain, the same last event means the same events before it
            elif isinstance(line, TextLine):
                texts.discard(line.id)
    except JournalError:
        return None
    return None if heads else texts
