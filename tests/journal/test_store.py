from dataclasses import replace

import pytest

from domain.club.erasing import RemarksErased
from domain.club.members import MemberAdded
from domain.core.facts import TextRef
from journal import store
from journal.database import Receipt
from journal.errors import DamagedStream, DatabaseUnavailable, WriteConflict
from journal.records import Text
from journal.store import Journal
from journal.streams import Stream
from service.core.request_context import Idempotency
from service.topics.club import HOST_ADDRESS, club_address
from tests.journal.filling import CLUB, NAMES, add_member, fill, member_names
from tests.support.storage import all_rows, delete_event, running_app, sql, stream_id

ADDRESS = club_address("de-troef")


def test_a_worker_reads_what_another_wrote(request_context, filled, other_worker):
    add_member(other_worker, "Rita Willems")
    assert member_names(request_context) == [*NAMES, "Rita Willems"]


def test_the_loser_of_a_position_stores_nothing_and_caches_nothing(request_context, filled, other_worker):
    journal, text = request_context.runtime.journal, Text.new("Frans Claes")
    event = MemberAdded(5, TextRef(text.id, text.digest), False)
    late = journal.load_one(ADDRESS).draft([event], "host", request_context.runtime.clock(), {text.id: text})
    add_member(other_worker, "Rita Willems")
    before = all_rows(filled)

    with pytest.raises(WriteConflict):
        journal.commit([late], Receipt("host", "key", "digest", 6, 6))

    assert all_rows(filled) == before
    assert member_names(request_context) == [*NAMES, "Rita Willems"]


@pytest.mark.parametrize("count", [1, 2, 9])
def test_events_and_their_receipt_are_stored_together_or_not_at_all(request_context, filled, count):
    journal = request_context.runtime.journal

    def draft():
        return journal.load_one(ADDRESS).draft([RemarksErased(())] * count, "host", request_context.runtime.clock(), {})

    first, late, receipt = draft(), draft(), Receipt("host", "key", "digest", 6, 5 + count)
    journal.commit([first], receipt)
    assert journal.database.receipt("host", "key") == receipt
    assert journal.database.heads([ADDRESS.id]) == [(5 + count, first.after.hash)]
    before = all_rows(filled)

    with pytest.raises(WriteConflict):
        journal.commit([draft()], receipt)
    with pytest.raises(WriteConflict):
        journal.commit([late], receipt._replace(key="another"))

    assert all_rows(filled) == before


def test_a_snapshot_does_not_change_under_its_reader(request_context, filled):
    snapshot = request_context.runtime.journal.load_one(ADDRESS)
    add_member(request_context, "Rita Willems")
    assert (snapshot.position, len(snapshot.records()), len(snapshot.state.members)) == (5, 5, 4)


def test_the_cache_keeps_to_its_bound_and_reloads_what_it_dropped(request_context):
    slugs = [f"club-{number}" for number in range(6)]
    for slug in slugs:
        fill(request_context, slug)
    journal = Journal(request_context.runtime.journal.database, cached_events=16)
    small = replace(request_context, runtime=replace(request_context.runtime, journal=journal))

    for slug in slugs * 2:
        assert member_names(small, slug) == NAMES

    assert [journal.cache.get(club_address(slug)).position for slug in slugs] == [0, 0, 0, 5, 5, 5]
    assert journal.cache.events == 15


def test_a_stream_larger_than_the_cache_outlasts_writes_elsewhere(request_context, filled):
    fill(request_context, "other")
    journal = Journal(request_context.runtime.journal.database, cached_events=4)
    small = replace(request_context, runtime=replace(request_context.runtime, journal=journal))
    loaded = journal.load_one(ADDRESS)

    journal.load(club_address("other"), HOST_ADDRESS)
    fill(small, "third")

    assert journal.cache.get(ADDRESS) is loaded


@pytest.mark.parametrize("size", [2, 3, 5, 6])
def test_a_stream_is_loaded_in_pages(request_context, filled, monkeypatch, size):
    monkeypatch.setattr(store, "PAGE_EVENTS", size)
    database, pages = request_context.runtime.journal.database, []
    select = database.select_events
    monkeypatch.setattr(database, "select_events", lambda **bounds: pages.append(select(**bounds)) or pages[-1])

    loaded = Journal(database).load_one(ADDRESS)

    assert [record.position for record in loaded.records()] == [1, 2, 3, 4, 5]
    assert loaded.state == request_context.runtime.journal.cache.get(ADDRESS).state
    assert max(map(len, pages)) == min(size, 5)


def test_a_load_stops_if_the_database_goes_back_between_two_pages(request_context, filled, monkeypatch):
    monkeypatch.setattr(store, "PAGE_EVENTS", 3)
    database = request_context.runtime.journal.database
    select = database.select_events

    def select_and_go_back(**bounds):
        rows = select(**bounds)
        for position in (5, 4, 3):
            delete_event(filled, ADDRESS.name, position)
        return rows

    monkeypatch.setattr(database, "select_events", select_and_go_back)
    with pytest.raises(DatabaseUnavailable, match="went back in time"):
        Journal(database).load_one(ADDRESS)


def test_a_retry_is_replayed_while_others_can_write(request_context, filled, monkeypatch):
    once = replace(request_context, idempotency=Idempotency.of("key", None, b"Rita"))
    add_member(once, "Rita Willems")
    around = Stream.around

    def write_meanwhile(stream, first, last):
        add_member(request_context, "Frans Claes")  # it would wait for the write lock until it gave up
        return around(stream, first, last)

    monkeypatch.setattr(Stream, "around", write_meanwhile)
    add_member(once, "Rita Willems")
    assert member_names(request_context) == [*NAMES, "Rita Willems", "Frans Claes"]


def test_an_unknown_topic_stops_the_load(request_context, filled):
    sql(filled, "INSERT INTO stored_events VALUES (?, 6, 'member.knighted.v9', ?)", stream_id(CLUB), b"{}")
    with pytest.raises(DamagedStream, match=r"event 6: the topic 'member.knighted.v9' is unknown"):
        request_context.runtime.journal.load_one(ADDRESS)


def test_a_gap_stops_the_load_and_tells_the_client_where(filled):
    delete_event(filled, CLUB, 3)
    with running_app(filled) as host:
        problem = host.expect(500, "GET", "/v1/clubs/de-troef/members")
    assert (problem["code"], problem["detail"][:7]) == ("stream_damaged", "Event 3")


def test_an_idempotency_key_gives_the_first_answer_also_after_a_restart(filled):
    path, key = "/v1/clubs/de-troef/members", {"Idempotency-Key": "rita"}
    with running_app(filled) as host:
        first = host.post(path, {"name": "Rita Willems"}, headers=key)
        host.post(path, {"name": "Frans Claes"})
    before = all_rows(filled)

    with running_app(filled) as host:
        assert host.post(path, {"name": "Rita Willems"}, headers=key) == first
        assert host.at(path).refused("POST", "", {"name": "Staf Dubois"}, headers=key) == (
            422,
            "idempotency_key_reused",
        )
        assert all_rows(filled) == before
        board = host.at("/v1/clubs/de-troef").as_role("board")
        assert board.post("/members", {"name": "Staf Dubois"}, headers=key)["number"] == 7
