"""Where the database is if no setting names one."""

import logging
import sys
from datetime import UTC, datetime
from pathlib import Path

from platformdirs import user_data_path

_DATABASE, _LOG = "boompje.db", "boompje.db-wal"
_SHARED = "AppData"


def default_database() -> Path:
    usual = user_data_path("boompje", appauthor=False)
    if sys.platform != "win32":
        return usual / _DATABASE
    # What a Python from the Microsoft Store writes under AppData goes to a folder that is uninstalled with it.
    # Not plain "boompje", which may be the program's own folder.
    folder = Path.home() / "boompje-data"
    _gather(usual, folder)
    return folder / _DATABASE


def _gather(usual: Path, folder: Path) -> None:
    """Takes all data out of AppData. What was written last stays in use, and the rest is kept inside its folder.

    Each step is one rename, which Windows refuses while a file in it is open. The next start goes on where this stops.
    """
    moving = folder.with_name(f"{folder.name}-moving")
    private = usual.parent.glob(f"Packages/PythonSoftwareFoundation.*/LocalCache/Local/{usual.name}")
    # The shared one comes last: a Store Python sees its private folder under that name too.
    for old, name in [*((one, one.parents[2].name) for one in private), (usual, _SHARED)]:
        if old.is_dir():
            moving.mkdir(exist_ok=True)
            old.rename(moving / name)
    if not moving.exists():
        return
    if not (folder / _DATABASE).exists() and (latest := max(moving.iterdir(), key=_written_at, default=None)):
        if not (latest / _DATABASE).exists() and (shared := moving / _SHARED / _DATABASE).exists():
            shared.rename(latest / _DATABASE)  # only its write-ahead log was new, and so private
        if folder.exists():
            folder.rmdir()
        latest.rename(folder)
    if any(moving.iterdir()):
        kept = moving.rename(folder / f"earlier-{datetime.now(UTC):%Y-%m-%d-%H%M%S}")
        logging.getLogger("boompje").warning(
            "More of Boompje's data was found, and is kept in %s. If a club is missing, restore a backup from there.",
            kept,
        )
    else:
        moving.rmdir()


def _written_at(folder: Path) -> float:
    return max((file.stat().st_mtime for file in (folder / _DATABASE, folder / _LOG) if file.exists()), default=0)
