"""Writes that share a commit give what they would have given one after another."""

from dataclasses import replace

import pytest

from domain.club.members import MemberForm
from domain.refusals import Refusal
from journal.errors import DatabaseUnwritable
from service import clubs
from service.access import club_access
from service.request_context import Idempotency
from service.write_groups import write_together
from tests.journal.filling import NAMES, add_member, member_names
from tests.support.storage import all_rows


@pytest.fixture
def adding(request_context, filled):
    """Makes a write that adds a member, and answers with their number or with the code of its refusal."""

    def make(name, key=None):
        def write(runtime):
            once = key and Idempotency.of(key, None, name.encode())
            request = replace(request_context, runtime=runtime, idempotency=once, warnings=[])
            try:
                return clubs.add_member(club_access(request, "de-troef"), MemberForm(name)).number
            except Refusal as refusal:
                return refusal.status

        return write

    return make


def test_each_is_decided_on_what_the_last_one_left_and_all_are_one_commit(runtime, adding, other_worker, monkeypatch):
    commits, insert = [], runtime.journal.database.insert

    def counting(cursor, events, beside):
        commits.append(len(events))
        insert(cursor, events, beside)

    monkeypatch.setattr(runtime.journal.database, "insert", counting)
    writes = [adding("Rita Willems", "a"), adding(""), adding("Frans Claes", "b")]

    assert write_together(runtime, writes) == [5, 422, 6]

    assert commits == [2]
    assert member_names(other_worker) == [*NAMES, "Rita Willems", "Frans Claes"]
    assert [write(runtime) for write in writes] == [5, 422, 6], "a retry finds its receipt"
    assert commits == [2]


def test_nobody_sees_a_group_before_it_is_stored(runtime, request_context, adding):
    seen = write_together(runtime, [adding("Rita Willems"), lambda _: member_names(request_context)])
    assert seen == [5, NAMES]


def test_if_another_worker_gets_in_between_none_is_stored_or_answered(runtime, request_context, adding, other_worker):
    def overtake(_):
        add_member(other_worker, "Frans Claes")

    assert write_together(runtime, [adding("Rita Willems"), overtake]) == [None, None]
    assert member_names(request_context) == [*NAMES, "Frans Claes"]


@pytest.mark.parametrize("earlier", [True, False], ids=["stored earlier", "in the same group"])
def test_a_retry_is_never_stored_twice(runtime, request_context, adding, earlier):
    rita, frans = adding("Rita Willems", "a"), adding("Frans Claes", "b")
    if earlier:
        rita(runtime)
    writes = [rita, rita, frans]

    answers = write_together(runtime, writes)

    assert [answer or write(runtime) for answer, write in zip(answers, writes, strict=True)] == [5, 5, 6]
    assert member_names(request_context) == [*NAMES, "Rita Willems", "Frans Claes"]


def test_a_write_that_crashes_takes_no_other_with_it(runtime, adding, filled):
    before = all_rows(filled)
    assert write_together(runtime, [adding("Rita Willems"), lambda _: 1 / 0]) == [None, None]
    assert all_rows(filled) == before


def test_a_commit_that_fails_is_not_tried_again_since_it_may_have_been_stored(runtime, adding, monkeypatch):
    def full(*_, **__):
        raise DatabaseUnwritable("full")

    monkeypatch.setattr(runtime.journal.database, "insert_events", full)
    with pytest.raises(DatabaseUnwritable):
        write_together(runtime, [adding("Rita Willems"), adding("Frans Claes")])
