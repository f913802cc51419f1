"""What docs/development/stored-format.md promises, checked without the journal's own code."""

import hashlib
import json
import sqlite3
import subprocess
import sys
from pathlib import Path
from uuid import UUID

import psycopg
import pytest

from domain.club.members import MemberChangeForm
from service.club import members
from service.core.access import club_access
from tests.journal.filling import CLUB, NAMES
from tests.support.storage import all_rows, alter_event, command, is_sqlite, sql, stored_events, stream_id


def test_the_database_refuses_to_change_or_delete_an_event(filled):
    before = all_rows(filled)
    replace_or_truncate = (
        "INSERT OR REPLACE INTO stored_events SELECT originator_id, originator_version, 'x', state FROM stored_events"
        if is_sqlite(filled)
        else "TRUNCATE stored_events"
    )
    for statement in ("UPDATE stored_events SET topic = 'x'", "DELETE FROM stored_events", replace_or_truncate):
        with pytest.raises((sqlite3.Error, psycopg.Error), match="events cannot be changed or deleted"):
            sql(filled, statement)
    assert all_rows(filled) == before


def test_anyone_can_check_a_chain_from_the_documented_bytes(filled):
    rows, previous = stored_events(filled, CLUB), "0" * 64
    assert [position for position, _, _ in rows] == [1, 2, 3, 4, 5]
    for position, topic, state in rows:
        heading = f"{previous}\n{UUID(stream_id(CLUB))}\n{position}\n{topic}\n"
        previous = hashlib.sha256(heading.encode() + state[75:]).hexdigest()
        assert json.loads(state)["hash"] == previous


def test_the_events_of_one_command_share_their_last_position(request_context, filled):
    members.change_member(club_access(request_context, "de-troef"), 1, MemberChangeForm("Zoë Maes", retired=True))
    envelopes = [json.loads(state) for _, _, state in stored_events(filled, CLUB)[4:]]
    assert [(one["position"], one["last"]) for one in envelopes] == [(5, 5), (6, 7), (7, 7)]
    assert club_access(request_context, "de-troef").as_of(6).position == 7


def test_an_event_holds_only_the_salted_hash_of_a_name(filled):
    _, _, state = stored_events(filled, CLUB)[2]
    name = json.loads(state)["data"]["name"]
    [(salt, body)] = sql(filled, "SELECT salt, body FROM texts WHERE id = ?", name["text_id"])
    assert body == "Jef Peeters"
    assert name["digest"] == hashlib.sha256(f"{salt}\n{body}".encode()).hexdigest()
    assert b"Peeters" not in state


def test_erasing_removes_every_name_a_member_had_and_changes_no_event(request_context, filled):
    members.change_member(club_access(request_context, "de-troef"), 2, MemberChangeForm("Jozef Peeters"))
    before = stored_events(filled, CLUB)

    members.erase_member(club_access(request_context, "de-troef"), 2)

    assert stored_events(filled, CLUB)[:-1] == before
    assert "Peeters" not in str(all_rows(filled)["texts"])
    if is_sqlite(filled):
        on_disk = b"".join(file.read_bytes() for file in Path(filled.removeprefix("sqlite:///")).parent.iterdir())
        assert NAMES[2].encode() in on_disk
        assert b"Peeters" not in on_disk


def test_the_checker_in_the_docs_passes_a_whole_file_and_names_a_break(tmp_path):
    page = (Path(__file__).parents[2] / "docs/development/stored-format.md").read_text()
    file = tmp_path / "boompje.db"
    checker = [sys.executable, "-c", page.partition("```python")[2].partition("```")[0], file]
    for _ in range(3):
        command(f"sqlite:///{file}", "host-token")
    assert subprocess.run(checker, capture_output=True, text=True).stdout == "whole streams: 1\n"

    alter_event(f"sqlite:///{file}", "host", 2, b"command-line", b"someone-else")

    assert subprocess.run(checker, capture_output=True, text=True).stderr.endswith("breaks at event 2\n")
