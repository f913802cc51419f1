"""The database as its owner sees it, with no Boompje in between."""

import sqlite3
from contextlib import closing, contextmanager
from uuid import NAMESPACE_URL, UUID, uuid5

import psycopg
from click.testing import CliRunner

from api.cli.main import main
from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.support.apps import serving
from tests.support.client import Client
from tests.support.server import HOST_TOKEN


def is_sqlite(url):
    return url.startswith("sqlite:")


def stream_id(name):
    """In hexadecimal, which both databases take."""
    return uuid5(NAMESPACE_URL, f"boompje:{name}").hex


def sql(url, statement, *values):
    if is_sqlite(url):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None)) as connection:
            return connection.execute(statement, values).fetchall()
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement.replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []


def stored_events(url, name):
    """Position, topic and bytes."""
    query = "SELECT originator_version, topic, state FROM stored_events WHERE originator_id = ? ORDER BY 1"
    return sql(url, query, stream_id(name))


def all_rows(url):
    """Comparable between the two databases."""
    return {
        table: sorted(tuple(map(_plain, row)) for row in sql(url, f"SELECT * FROM {table}"))
        for table in ("stored_events", "texts", "receipts")
    }


def _plain(value):
    return value.hex if isinstance(value, UUID) else value


def drop_triggers(url):
    if is_sqlite(url):
        for (name,) in sql(url, "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
            sql(url, f"DROP TRIGGER {name}")
    else:
        sql(url, "ALTER TABLE stored_events DISABLE TRIGGER USER")


def alter_event(url, name, position, old, new):
    drop_triggers(url)
    state = stored_events(url, name)[position - 1][2]
    assert old in state
    change = "UPDATE stored_events SET state = ? WHERE originator_id = ? AND originator_version = ?"
    sql(url, change, state.replace(old, new), stream_id(name), position)


def delete_event(url, name, position):
    drop_triggers(url)
    sql(url, "DELETE FROM stored_events WHERE originator_id = ? AND originator_version = ?", stream_id(name), position)


def command(url, *arguments, **variables):
    """Runs `boompje` in this process, which saves a second over starting one."""
    environment = {"BOOMPJE_DATABASE_URL": url, "BOOMPJE_ADMIN_TOKEN": None} | variables
    return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)


@contextmanager
def running_app(url, admin_token=HOST_TOKEN, **settings):
    """A worker of its own in this process, with nothing cached."""
    with serving(Runtime.open(Settings(url, admin_token, **settings))) as http:
        yield Client(http)


def roll_back(url, name, position):
    """Take every event after this position from a stream, with its texts and receipts. Returns the receipts' keys.

    Receipts do not name their stream, so those of this one must have keys that begin with its slug.
    """
    drop_triggers(url)
    receipts = "FROM receipts WHERE key LIKE ? AND last_position > ?"
    values = f"{name.rpartition('/')[2]}/%", position
    keys = {key for (key,) in sql(url, f"SELECT key {receipts}", *values)}
    sql(url, f"DELETE {receipts}", *values)
    sql(url, "DELETE FROM texts WHERE stream = ? AND position > ?", stream_id(name), position)
    sql(url, "DELETE FROM stored_events WHERE originator_id = ? AND originator_version > ?", stream_id(name), position)
    return keys
