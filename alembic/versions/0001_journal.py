"""The append-only log, the texts beside it, and idempotency receipts."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

REFUSAL = "events cannot be changed or deleted"


def upgrade() -> None:
    # eventsourcing's recorders want exactly these four columns, in this order.
    op.create_table(
        "stored_events",
        sa.Column("originator_id", sa.Uuid, primary_key=True),
        sa.Column("originator_version", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "texts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("stream", sa.Uuid, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("salt", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index("texts_by_stream", "texts", ["stream", "position"])
    op.create_table(
        "receipts",
        sa.Column("actor", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("first_position", sa.BigInteger, nullable=False),
        sa.Column("last_position", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    if op.get_bind().dialect.name == "sqlite":
        _guard_sqlite()
    else:
        _guard_postgresql()
        op.execute(
            "CREATE TYPE stored_event_uuid AS (originator_id uuid, originator_version bigint, topic text, state bytea)"
        )


def _guard_sqlite() -> None:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
    op.execute(f"CREATE TRIGGER events_no_update BEFORE UPDATE ON stored_events {refuse}")
    op.execute(f"CREATE TRIGGER events_no_delete BEFORE DELETE ON stored_events {refuse}")
    # INSERT OR REPLACE deletes a row without firing the delete trigger.
    op.execute(
        "CREATE TRIGGER events_no_replace BEFORE INSERT ON stored_events WHEN EXISTS ("
        "SELECT 1 FROM stored_events WHERE originator_id = NEW.originator_id "
        f"AND originator_version = NEW.originator_version) {refuse}"
    )


def _guard_postgresql() -> None:
    op.execute(
        "CREATE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$"
    )
    op.execute(
        "CREATE TRIGGER events_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON stored_events "
        "FOR EACH STATEMENT EXECUTE FUNCTION refuse_event_change()"
    )
