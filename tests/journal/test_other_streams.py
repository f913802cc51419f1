"""A command is committed only if every stream that it was decided on is still as it was."""

import datetime as dt

import pytest

from domain.club.members import MemberForm, add_member
from domain.core.staleness import nothing
from domain.season.calendar import add_day
from service.core.access import club_access
from service.core.pinned import write_to_chosen
from service.core.request_context import RequestContext
from service.core.rights import Right, needs
from service.core.summaries import all_texts, other_texts, summaries
from service.topics.season import SEASON
from tests.support.client import found_club
from tests.support.server import HOST_TOKEN
from tests.support.storage import running_app


def entries(stream) -> int:
    return len(stream.state.entries)


@pytest.fixture
def other_worker(database_url):
    with running_app(database_url) as host:
        club = found_club(host, members=4)
        club.post("/seasons", {"id": "old", "start_year": 2020})
        yield club


@pytest.fixture
def access(runtime, other_worker):
    return club_access(RequestContext(runtime, HOST_TOKEN), "de-troef")


def pay(club, note="Lidgeld", season="old"):
    club.post(f"/seasons/{season}/payments", {"member": 1, "amount": 100, "note": note})


def decisions(access, read, meanwhile):
    """What each attempt at a write read, with another worker's write between the first and its commit."""
    seen = []

    def decide(club, context):
        seen.append(read(access))
        if len(seen) == 1:
            meanwhile()
        return add_member(club, context, access.latest().localizer.names(), MemberForm("Anna"))

    access.write(nothing, decide)
    return seen


def in_summaries(access):
    latest = access.latest()
    return sum(summaries(latest, SEASON, latest.state.stream_ids(SEASON.name), entries).values())


READS = {
    "other_stream": lambda access: entries(access.other_stream(SEASON, "old").stream),
    "all_streams": lambda access: sum(entries(one.stream) for one in access.all_streams(SEASON)),
    "summaries": in_summaries,
    "all_texts": lambda access: list(all_texts(access.latest()).values()).count("Lidgeld"),
}


@pytest.mark.parametrize("read", READS)
def test_it_is_decided_again_if_a_stream_that_it_read_moves_on(access, other_worker, read):
    assert decisions(access, READS[read], lambda: pay(other_worker)) == [0, 1]


@pytest.mark.parametrize("read", ["all_streams", "summaries", "all_texts"])
def test_the_second_decision_has_a_season_that_was_started_meanwhile(access, other_worker, read):
    def meanwhile():
        other_worker.post("/seasons", {"id": "new", "start_year": 2021})
        pay(other_worker, season="new")

    assert decisions(access, READS[read], meanwhile) == [0, 1]


def test_a_stream_that_it_did_not_read_may_move_on(access, other_worker):
    assert decisions(access, lambda _: 0, lambda: pay(other_worker)) == [0]


def test_a_stream_that_moves_between_two_reads_is_not_decided_on(access, other_worker):
    def twice(access):
        if not (first := in_summaries(access)):
            pay(other_worker)
        return first, READS["other_stream"](access)

    assert decisions(access, twice, lambda: None) == [(0, 1), (1, 1)]


def test_seasons_that_were_picked_before_the_write_are_refused(access):
    with pytest.raises(RuntimeError, match=r"access.latest\(\)"):
        access.write(nothing, lambda *_: summaries(access, SEASON, ["old"], entries))


@pytest.mark.parametrize("read", READS)
@pytest.mark.parametrize("apart", ["neither", "the read", "the write"])
def test_an_operation_cannot_read_first_and_write_afterwards(access, other_worker, read, apart):
    def write(access):
        decisions(access, lambda _: 0, lambda: None)

    @needs(Right.BOARD)
    def careless(access):
        for name, step in (("the read", READS[read]), ("the write", write)):
            (needs(Right.BOARD)(step) if apart == name else step)(access)

    with pytest.raises(RuntimeError, match="seasons/old was read before the write began"):
        careless(access)
    assert len(other_worker.get("/members")["members"]) == 4


def test_the_stream_to_write_to_is_chosen_again_if_what_chose_it_moves_on(access, other_worker):
    other_worker.post("/seasons", {"id": "new", "start_year": 2021})
    tried = []

    def choose(club):
        return club.other_stream(SEASON, "old" if READS["other_stream"](club) else "new")

    def write(season):
        def decide(state, _):
            tried.append(state.id)
            if len(tried) == 1:
                pay(other_worker)
            return add_day(state, dt.date(state.start_year, 9, 1))

        return season.write(nothing, decide).after.state.id

    assert needs(Right.BOARD)(write_to_chosen)(access, choose, write) == "old"
    assert tried == ["new", "old"]
    assert [len(other_worker.get(f"/seasons/{one}")["days"]) for one in ("old", "new")] == [11, 10]


def test_texts_are_read_by_reference_until_they_are_erased(access, other_worker, runtime):
    pay(other_worker, "Van Speler 2")
    references = [access.other_stream(SEASON, "old").state.entries[1].data.note]
    assert list(other_texts(access, [*references, None]).values()) == ["Van Speler 2"]
    other_worker.post("/members/2/erase")
    assert other_texts(access, references) == {}
