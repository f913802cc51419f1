"""A write commits only on the heads that it was decided on, whatever another worker or the database did meanwhile."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random
from uuid import UUID

import pytest

from domain.club.erasing import RemarksErased
from domain.club.hosting import HostTokenIssued
from domain.club.members import MemberForm
from domain.club.settings import ClubForm
from domain.club.tokens import TokenForm
from domain.core.refusals import Unauthenticated
from domain.season.opening import SeasonForm
from journal.database import Receipt, SideWrites
from journal.errors import WriteConflict
from journal.records import Head
from service.club import members, tokens
from service.core import access
from service.core.access import club_access, stream_access
from service.core.credentials import OPERATOR, new_pass
from service.core.request_context import RequestContext
from service.core.runtime import Runtime
from service.core.settings import Settings
from service.demo.deals import random_deal
from service.hosting.clubs import create_club, issue_host_token
from service.season.passes import check_pass
from service.season.seasons import create_season
from service.season.sheets import record_deal
from service.topics.club import HOST_ADDRESS, club_address
from service.topics.season import SEASON
from tests.journal.filling import CLUB, NAMES, add_member, fill, member_names
from tests.support.storage import all_rows, command, roll_back, running_app, sql

DEAL = random_deal(Random(1), (1, 2, 3, 4), (1, 2, 3, 4))


@pytest.mark.parametrize("refilled", [[], ["Rita Willems"], ["Rita Willems", "Frans Claes"]])
def test_a_worker_drops_what_the_database_lost(request_context, filled, other_worker, refilled):
    earlier = club_access(request_context, "de-troef").stream
    roll_back(filled, CLUB, 4)
    for name in refilled:
        add_member(other_worker, name)

    assert member_names(request_context) == [*NAMES[:3], *refilled]
    assert earlier.hash != club_access(request_context, "de-troef").stream.hash


@pytest.mark.parametrize("refilled", [[], ["Rita Willems"]])
@pytest.mark.parametrize("with_text", [True, False])
def test_a_write_that_was_admitted_before_the_loss_is_decided_again(
    request_context, filled, other_worker, refilled, with_text
):
    access = club_access(request_context, "de-troef")
    roll_back(filled, CLUB, 4)
    for name in refilled:
        add_member(other_worker, name)

    done = members.add_member(access, MemberForm("Staf Dubois")) if with_text else members.erase_member(access, 1)

    assert done.position == 5 + len(refilled)
    assert command(filled, "verify").exit_code == 0


def test_a_write_on_an_older_snapshot_does_not_join_the_lost_events(request_context, filled):
    journal = request_context.runtime.journal
    lost = journal.load_one(club_address("de-troef"))
    roll_back(filled, CLUB, 4)
    draft = lost.as_of(4).draft([RemarksErased(())] * 2, "host", request_context.runtime.clock(), {})
    journal.commit([draft])
    assert journal.load_one(lost.address).records() == draft.after.records()
    assert lost.record(5).topic == "member.added.v1"


class TestARightThatEndsWhileTheWriteWaits:
    @pytest.fixture(params=["this worker", "another worker"])
    def meanwhile(self, request, request_context, other_worker):
        return request_context if request.param == "this worker" else other_worker

    @contextmanager
    def refused(self, url, code):
        before = all_rows(url)
        with pytest.raises(Unauthenticated) as refusal:
            yield
        assert (refusal.value.code, all_rows(url)) == (code, before)

    @pytest.fixture
    def season(self, filled):
        with running_app(filled) as host_client:
            club = host_client.at("/v1/clubs/de-troef")
            club.post("/seasons", {"id": "now", "start_year": 2026})
            club.post("/seasons/now/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
            yield club.at("/seasons/now")

    def test_a_revoked_token_writes_to_neither_the_club_nor_a_season(self, runtime, filled, season, meanwhile):
        issued = tokens.issue_token(club_access(meanwhile, "de-troef"), TokenForm("board"))
        board = RequestContext(runtime, issued.token)
        in_club, in_season = club_access(board, "de-troef"), stream_access(board, SEASON, "de-troef", "now")
        tokens.revoke_token(club_access(meanwhile, "de-troef"), issued.id)

        with self.refused(filled, "invalid_token"):
            record_deal(in_season, 1, DEAL)
        with self.refused(filled, "invalid_token"):
            tokens.issue_token(in_club, TokenForm("board"))
        with self.refused(filled, "invalid_token"):
            create_season(in_club, SeasonForm("next", 2027))

    def test_a_replaced_host_token_writes_nowhere(self, runtime, filled, meanwhile):
        old = RequestContext(runtime, issue_host_token(runtime))
        at_host, in_club = access.host_access(old), club_access(old, "de-troef")
        issue_host_token(meanwhile.runtime)

        with self.refused(filled, "invalid_token"):
            members.add_member(in_club, MemberForm("Rita Willems"))
        with self.refused(filled, "invalid_token"):
            create_club(at_host, ClubForm("de-pico", "De Pico"))

    def test_a_pass_writes_nothing_after_the_close(self, request_context, filled, season):
        token = new_pass(club_access(request_context, "de-troef").club, "table", "now.1")
        table = stream_access(RequestContext(request_context.runtime, token), SEASON, "de-troef", "now", check_pass)
        record_deal(table, 1, DEAL)
        season.post("/boompjes/1/finish", {"reason": "Late"})
        season.post("/days/2026-09-28/close")

        with self.refused(filled, "pass_expired"):
            record_deal(table, 1, DEAL)


def test_on_postgresql_a_write_waits_for_a_commit_that_is_under_way_on_a_stream_it_read(cluster):
    url = cluster.new_database()
    with closing(Runtime.open(Settings(url))) as runtime, ThreadPoolExecutor() as pool:
        fill(RequestContext(runtime, trusted=OPERATOR))
        journal, database = runtime.journal, runtime.journal.database
        club, of_host = journal.load(club_address("de-troef"), HOST_ADDRESS)
        [revoking] = club.draft([RemarksErased(())], "host", runtime.clock(), {}).after.unsaved
        late = of_host.draft([HostTokenIssued("token", "hash")], "host", runtime.clock(), {})
        with database.transaction() as cursor:
            database.hold(cursor, [club.address.id], [club.address.id])
            database.insert_rows(cursor, [club.address.kind.mapper.to_stored_event(revoking)])
            writing = pool.submit(journal.commit, [late], read=[(club.address.id, club.head)])
            while not (writing.done() or sql(url, "SELECT 1 FROM pg_locks WHERE NOT granted")):
                time.sleep(0.01)
        assert isinstance(writing.exception(), WriteConflict)


def test_a_commit_can_rest_on_more_heads_than_one_query_holds(runtime):
    database, heads = runtime.journal.database, {UUID(int=number): Head() for number in range(1, 602)}
    receipt = Receipt("host", "key", "digest", 1, 1)
    with pytest.raises(WriteConflict):
        database.insert_events([], SideWrites(receipts=[receipt], heads=heads | {UUID(int=601): Head(1, "other")}))
    database.insert_events([], SideWrites(receipts=[receipt], heads=heads))
    assert database.receipt("host", "key") == receipt
