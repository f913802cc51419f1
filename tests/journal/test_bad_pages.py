"""A SQLite file with one page overwritten, as by a failing disk."""

import re
import sqlite3
from contextlib import closing

import pytest

from journal.errors import QueryRefused
from service.core.credentials import OPERATOR
from service.core.request_context import RequestContext
from service.core.runtime import Runtime, storage_refusal
from service.core.settings import Settings
from tests.journal.filling import add_member, fill
from tests.support.storage import all_rows, command, running_app, sql, stored_events

PAGE = 4096
CLUBS = ("de-troef", "de-pico", "de-miserie")
MEMBERS = 44


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    file = tmp_path_factory.mktemp("whole") / "boompje.db"
    with closing(Runtime.open(Settings(f"sqlite:///{file}"))) as runtime:
        request = RequestContext(runtime, trusted=OPERATOR)
        for club in CLUBS:
            fill(request, club)
            for number in range(5, MEMBERS + 1):
                add_member(request, f"Speler {number} van {club}", club)
    return file


def with_bad_page(whole, folder, page):
    content = bytearray(whole.read_bytes())
    content[page * PAGE : (page + 1) * PAGE] = b"\xa5" * PAGE
    (folder / "bad.db").write_bytes(content)
    return f"sqlite:///{folder / 'bad.db'}"


def page_of_event(whole, name, position):
    return whole.read_bytes().index(stored_events(f"sqlite:///{whole}", name)[position - 1][2]) // PAGE


def test_the_healthy_clubs_are_served_and_rescued_and_the_other_is_named(whole, tmp_path):
    # An event may also be on an inner page of the tree, which more than one club needs.
    leaf = next(
        page for at in (22, 23) if whole.read_bytes()[(page := page_of_event(whole, "clubs/de-pico", at)) * PAGE] == 10
    )
    url, backup, rescued = with_bad_page(whole, tmp_path, leaf), tmp_path / "backup", f"sqlite:///{tmp_path / 'new.db'}"

    with running_app(url) as host:
        assert host.expect(500, "GET", "/v1/clubs/de-pico/members")["code"] == "database_damaged"
        assert len(host.get("/v1/clubs/de-troef/members")["members"]) == MEMBERS
    for arguments in (["verify"], ["backup", backup]):
        result = command(url, *arguments)
        [(stream, first_lost)] = re.findall(r"Damaged: (\S+), event (\d+): it cannot be read", result.output)
        assert (result.exit_code, stream) == (1, "clubs/de-pico")

    assert "--accept-damage" in command(rescued, "restore", backup).output
    assert command(rescued, "restore", backup, "--accept-damage").exit_code == 0
    assert command(rescued, "verify").exit_code == 0
    for club in CLUBS:
        before = stored_events(f"sqlite:///{whole}", f"clubs/{club}")
        assert stored_events(rescued, f"clubs/{club}") == before[: int(first_lost) - 1 if club == "de-pico" else None]
    assert 10 < int(first_lost) <= 23


def test_whichever_page_is_bad_a_backup_is_either_complete_or_says_that_it_is_not(whole, tmp_path):
    expected, failures = all_rows(f"sqlite:///{whole}"), 0
    with closing(sqlite3.connect(whole)) as connection:
        [(schema,)] = connection.execute("SELECT MAX(rootpage) FROM sqlite_master WHERE tbl_name = 'alembic_version'")
    for page in range(schema, whole.stat().st_size // PAGE):
        (folder := tmp_path / str(page)).mkdir()
        url, rescued = with_bad_page(whole, folder, page), f"sqlite:///{folder / 'new.db'}"
        result = command(url, "backup", folder / "backup")
        if "cannot be opened" in result.output:
            continue
        assert command(rescued, "restore", folder / "backup", "--accept-damage").exit_code == 0
        if result.exit_code == 0:
            assert all_rows(rescued) == expected
        else:
            failures += 1
            assert "Damaged: " in result.output
            assert command(url, "verify").exit_code == 1
    assert failures > 10


def test_a_missing_table_is_not_called_a_passing_trouble(filled):
    with running_app(filled) as host:
        sql(filled, "DROP TABLE texts")
        assert host.expect(500, "GET", "/v1/clubs/de-troef/members")["code"] == "database_damaged"
    assert "Damaged: clubs/de-troef, event 1: its text" in command(filled, "verify").output


@pytest.mark.parametrize("statement", ["SELEKT 1", "SELECT no_such_function(1)"])
def test_a_wrong_statement_is_not_called_damage(runtime, statement):
    with pytest.raises(QueryRefused) as raised:
        runtime.journal.database.query(statement)
    assert storage_refusal(raised.value).code == "internal_error"
