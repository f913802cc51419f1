"""How a write on PostgreSQL keeps the heads that it rests on from moving: it locks their streams, and then looks."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cache
from itertools import chain, count
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.persistence import StoredEvent
from psycopg import ClientCursor, Connection

from journal.database import HASH_OF_ROW, LAST_ROW, Receipt, SideWrites
from journal.errors import WriteConflict

INSERT_EVENTS = "INSERT INTO stored_events (originator_id, originator_version, topic, state)"


def event_row(event: StoredEvent) -> tuple[object, ...]:
    return event.originator_id, event.originator_version, event.topic, event.state


def locks(streams: Iterable[UUID], written: Container[object]) -> str:
    """Always in one order, against deadlocks. Those who only read a stream, as deals do their club, share its lock."""
    return "SELECT " + ", ".join(
        f"pg_advisory_xact_lock{'' if stream in written else '_shared'}({stream.int >> 65})"
        for stream in sorted(streams)
    )


def write_in_one_trip(
    connection: Connection[Any], prepared: set[str], events: Sequence[StoredEvent], beside: SideWrites
) -> None:
    """Deals and their receipts. A transaction takes several round trips, while the season's other writers wait.

    It is one message with two statements, because a statement does not see what was committed while it waited for a
    lock. psycopg cannot prepare such a message, so the second is prepared in SQL. `prepared` has the names that this
    connection is known to hold.
    """
    name, statement = _statement(len(beside.heads))
    if name not in prepared:
        if not connection.execute("SELECT 1 FROM pg_prepared_statements WHERE name = %s", [name]).fetchall():
            connection.execute(f"PREPARE {name} AS {statement}", prepare=False)
        prepared.add(name)
    heads = [(stream, head.hash if head.position else None) for stream, head in beside.heads.items()]
    values = [_as_json(list(map(event_row, events))), *chain(*heads), _as_json(beside.receipts)]
    cursor = ClientCursor(connection)
    insert = cursor.mogrify(f"EXECUTE {name} ({', '.join(['%s'] * len(values))})", values)
    cursor.execute(f"{locks(beside.heads, {event.originator_id for event in events})}; {insert}").nextset()
    if not cursor.rowcount:
        raise WriteConflict("a stream has another head")


def _as_json(rows: Sequence[object]) -> str:
    """Any number of rows as one value, with bytes in base64. psycopg would build arrays cell by cell, in Python."""
    return msgspec.json.encode(rows).decode()


@cache
def _statement(heads: int) -> tuple[str, str]:
    rows = "FROM jsonb_array_elements(?::jsonb) AS r"
    unmoved = " AND ".join([f"(SELECT {HASH_OF_ROW} {LAST_ROW}) IS NOT DISTINCT FROM ?"] * heads)
    sql = (
        f"WITH events AS ({INSERT_EVENTS} SELECT (r->>0)::uuid, (r->>1)::bigint, r->>2, decode(r->>3, 'base64') "
        f"{rows} WHERE {unmoved} RETURNING 1), "
        f"receipted AS (INSERT INTO receipts ({', '.join(Receipt._fields)}) "
        f"SELECT r->>0, r->>1, r->>2, (r->>3)::bigint, (r->>4)::bigint {rows} WHERE EXISTS (SELECT FROM events)) "
        "SELECT 1 FROM events LIMIT 1"
    )
    numbers = count(1)
    return f"write_on_{heads}_heads", re.sub(r"\?", lambda _: f"${next(numbers)}", sql)
