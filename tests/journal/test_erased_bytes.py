"""What is erased leaves SQLite's files too."""

import re
import sqlite3
from contextlib import closing
from random import Random
from uuid import uuid4

import pytest

from journal.database import SideWrites
from journal.location import connect
from journal.records import Text
from journal.sqlite import database as sqlite_database
from tests.support.storage import command


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_database, "TIMEOUT_SECONDS", 0.2)
    command(url := f"sqlite:///{tmp_path / 'boompje.db'}", "migrate")
    with closing(connect(url)) as opened:
        yield opened


def store(database, lengths, first=0):
    texts = [Text(f"{at:024}", "0" * 32, f"NAME{at}." + "x" * length) for at, length in enumerate(lengths, first)]
    database.insert_events([], SideWrites(texts=[(uuid4(), 1, text) for text in texts]))


def erase(database, numbers):
    database.insert_events([], SideWrites(erase=[f"{number:024}" for number in numbers]))


def on_disk(folder):
    return {int(one) for file in folder.iterdir() for one in re.findall(rb"NAME(\d+)\.", file.read_bytes())}


@pytest.mark.parametrize("seed", range(3))
def test_no_copy_stays_of_a_text_that_was_moved_between_pages(database, tmp_path, seed):
    lot = Random(seed)
    store(database, lot.choices([0, 10, 20, 60, 500], k=4000))
    order = lot.sample(range(4000), 4000)
    for start in range(0, 3500, 500):
        erase(database, order[start : start + 500])
    assert on_disk(tmp_path) == set(order[3500:])
    assert sorted(int(one) for (one,) in database.query("SELECT id FROM texts")) == sorted(order[3500:])


def test_a_text_that_a_backup_was_reading_leaves_with_the_next_write(database, tmp_path):
    store(database, [5, 5])
    with closing(sqlite3.connect(tmp_path / "boompje.db", isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM texts").fetchall()
        erase(database, [0])
        store(database, [5], first=2)
    store(database, [5], first=3)
    assert on_disk(tmp_path) == {1, 2, 3}
