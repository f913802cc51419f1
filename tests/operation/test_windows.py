"""What Boompje does when it is told that it is on Windows, with that system's limits played on this one."""

import os
import shutil
from contextlib import ExitStack
from itertools import count, product
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from service.core import data_folder
from service.core.settings import BadSetting, Settings
from tests.support.client import Client, found_club
from tests.support.server import Server, boompje_after
from tests.support.storage import running_app
from tests.support.wire import connect, is_closed

SHARED = "AppData/Local/boompje"
STORE_11, STORE_12 = (
    f"AppData/Local/Packages/PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0/LocalCache/Local/boompje"
    for version in ("3.11", "3.12")
)
WINDOWS_SELECT = """
import select, selectors, types, api.server.connections as connections
connections.sys = types.SimpleNamespace(platform="win32")
class Select(selectors.SelectSelector):
    def _select(self, readers, writers, _, timeout):
        if not hasattr(self, "said"):
            self.said = print("on the selector loop", flush=True)
        if max(len(readers), len(writers)) > 512:
            raise ValueError("too many file descriptors in select()")
        return select.select(readers, writers, [], timeout)
selectors.DefaultSelector = Select
"""


def test_the_selector_loop_serves_and_outlasts_more_connections_than_it_can_watch(sqlite_url):
    with Server(sqlite_url, command=boompje_after(WINDOWS_SELECT)) as server, ExitStack() as stack:
        assert "on the selector loop" in server.output
        silent = [stack.enter_context(connect(server)) for _ in range(600)]
        assert is_closed(silent[0])
        with httpx.Client(base_url=server.url, trust_env=False) as phone:
            assert Client(phone).get("/v1/clubs")["clubs"] == []


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("BOOMPJE_DATABASE_URL", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(data_folder, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(data_folder, "user_data_path", lambda *_, **__: tmp_path / SHARED)
    return tmp_path


def leave(home, *files):
    """Each holds its own name, and was written after the one before it."""
    for second, name in enumerate(files, 1):
        (file := home / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(name)
        os.utime(file, (second, second))


def held(folder, pattern="**/*"):
    return sorted(file.read_text() for file in folder.glob(pattern) if file.is_file())


def test_a_first_start_keeps_its_data_outside_appdata(home):
    assert Settings.from_environment().database_url == f"sqlite:///{home}/boompje-data/boompje.db"


@pytest.mark.parametrize("old", [SHARED, STORE_12])
def test_a_club_is_found_with_its_last_writes_and_outlives_its_python(home, old, caplog):
    with running_app(f"sqlite:///{home}/open/boompje.db") as host:
        found_club(host, members=3)
        shutil.copytree(home / "open", home / old)  # as a closed window leaves it
    assert (home / old / "boompje.db-wal").stat().st_size

    Settings.from_environment()
    shutil.rmtree(home / "AppData")

    with running_app(Settings.from_environment().database_url) as host:
        assert len(host.get("/v1/clubs/de-troef/members")["members"]) == 3
    assert "More of Boompje's data" not in caplog.text


LAPTOPS = {
    # The files from old to new, and how many of the last must end up as the database in use.
    "one folder": ([f"{STORE_11}/boompje-backups/a", f"{STORE_11}/boompje.db", f"{STORE_11}/boompje.db-wal"], 2),
    "a newer Store Python": ([f"{STORE_11}/boompje.db", f"{STORE_11}/boompje.db-wal", f"{STORE_12}/boompje.db"], 1),
    "left the Store": ([f"{STORE_12}/boompje.db", f"{SHARED}/boompje.db"], 1),
    "went to the Store": ([f"{SHARED}/boompje.db", f"{STORE_12}/boompje.db"], 1),
    "a private log": ([f"{SHARED}/boompje-backups/a", f"{SHARED}/boompje.db", f"{STORE_12}/boompje.db-wal"], 2),
    "an outdated private log": ([f"{STORE_12}/boompje.db-wal", f"{SHARED}/boompje.db"], 1),
    "moved already": ([f"{SHARED}/boompje.db", "boompje-data/boompje.db"], 1),
}


@pytest.mark.parametrize(("laptop", "refused"), list(product(LAPTOPS, range(6))))
def test_wherever_the_move_is_held_up_no_file_is_lost_and_the_latest_data_stays_in_use(
    home, monkeypatch, laptop, refused
):
    files, in_use = LAPTOPS[laptop]
    leave(home, *files)
    rename, steps = Path.rename, count()

    def unless_open(path, target):
        if next(steps) == refused:
            raise PermissionError(13, "Access is denied", str(path), None, str(target))
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", unless_open)
    try:
        Settings.from_environment()
    except BadSetting:
        Settings.from_environment()

    assert held(home / "boompje-data") == sorted(files)
    assert held(home / "boompje-data", "boompje.db*") == sorted(files[-in_use:])


def test_data_that_is_set_aside_is_named_once(home, caplog):
    leave(home, f"{STORE_11}/boompje.db", f"{STORE_12}/boompje.db")
    for _ in range(2):
        Settings.from_environment()
    [kept], [warning] = (home / "boompje-data").glob("earlier-*"), caplog.messages
    assert str(kept) in warning


def test_a_folder_that_cannot_move_is_named_and_no_empty_database_takes_its_place(home):
    leave(home, f"{STORE_12}/boompje.db", "boompje-data/notes.txt")
    for _ in range(2):
        with pytest.raises(BadSetting, match=r"boompje-data holds that up.*rename that folder"):
            Settings.from_environment()
    (home / "boompje-data").rename(home / "notes")
    Settings.from_environment()
    assert held(home / "boompje-data") == [f"{STORE_12}/boompje.db"]


def test_a_database_that_a_setting_names_stays_where_it_is(home, monkeypatch):
    leave(home, f"{SHARED}/boompje.db")
    monkeypatch.setenv("BOOMPJE_DATABASE_URL", f"sqlite:///{home / SHARED}/boompje.db")
    Settings.from_environment()
    assert (home / SHARED / "boompje.db").exists()
