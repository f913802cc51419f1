"""How a write on PostgreSQL keeps the heads that it rests on from moving: it locks their streams, and then looks."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cache
from itertools import chain, count
from typing import Any
from uuid import UUID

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
    """A deal and its receipt. A transaction takes several round trips, while the season's other writers wait.

    It is one message with two statements, because a statement does not see what was committed while it waited for a
    lock. psycopg cannot prepare such a message, so the second is prepared in SQL. `prepared` has the names that this
    connection is known to hold.
    """
    name, statement = _statement(len(events), len(beside.heads), len(beside.receipts))
    if name not in prepared:
        if not connection.execute("SELECT 1 FROM pg_prepared_statements WHERE name = %s", [name]).fetchall():
            connection.execute(f"PREPARE {name} AS {statement}", prepare=False)
        prepared.add(name)
    heads = [(stream, head.hash if head.position else None) for stream, head in beside.heads.items()]
    values = list(chain(*map(event_row, events), *heads, *beside.receipts))
    cursor = ClientCursor(connection)
    insert = cursor.mogrify(f"EXECUTE {name} ({', '.join(['%s'] * len(values))})", values)
    cursor.execute(f"{locks(beside.heads, {event.originator_id for event in events})}; {insert}").nextset()
    if not cursor.rowcount:
        raise WriteConflict("a stream has another head")


@cache
def _statement(events: int, heads: int, receipts: int) -> tuple[str, str]:
    rows = ", ".join(["(?::uuid, ?::bigint, ?::text, ?::bytea)"] * events)
    unmoved = " AND ".join([f"(SELECT {HASH_OF_ROW} {LAST_ROW}) IS NOT DISTINCT FROM ?"] * heads)
    sql = f"{INSERT_EVENTS} SELECT * FROM (VALUES {rows}) AS new WHERE {unmoved}"
    if receipts:
        sql = (
            f"WITH events AS ({sql} RETURNING 1) INSERT INTO receipts ({', '.join(Receipt._fields)}) "
            "SELECT ?, ?, ?, ?::bigint, ?::bigint FROM events LIMIT 1"
        )
    numbers = count(1)
    return f"write_{events}_{heads}_{receipts}", re.sub(r"\?", lambda _: f"${next(numbers)}", sql)
