"""Every topic is read as it always was, and an event is written under its newest one."""

import pytest

from domain.club.erasing import MemberErased, RemarksErased
from domain.club.hosting import ClubRegistered, HostTokenIssued
from domain.club.members import MemberAdded, MemberRenamed, MemberStatusChanged
from domain.club.settings import ClubChanged, ClubFounded, StreamOpened
from domain.club.tokens import TokenIssued, TokenRevoked
from domain.core.facts import TextRef
from journal.records import NO_HASH, Envelope
from projections.core.feed import event_type, event_view
from projections.core.localizer import Localizer
from service.topics.club import CLUB, HOST, HOST_ADDRESS, club_address
from tests.contract.stored_shapes import KINDS
from tests.golden import event_rows, stream_rows

TEXT = TextRef("a1", "d1")

every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)


def golden(kind):
    return stream_rows(kind) + event_rows(kind)


def written_again(kind, record):
    unsealed = Envelope(NO_HASH, record.position, record.last, record.recorded_at, record.actor, record.data)
    return kind.mapper.seal(HOST_ADDRESS.id, NO_HASH, unsealed)


@every_kind
def test_every_topic_has_golden_bytes(kind):
    assert set(kind.mapper.versions) == {row.topic for row in golden(kind)}


@every_kind
def test_a_row_that_is_read_keeps_its_bytes(kind):
    for row in golden(kind):
        assert kind.mapper.to_stored_event(kind.mapper.to_domain_event(row)) == row


@every_kind
def test_an_event_is_written_under_its_newest_topic_and_loses_nothing(kind):
    newest = {event_type(topic): topic for topic in sorted(kind.mapper.versions)}
    for row in golden(kind):
        record = kind.mapper.to_domain_event(row)
        if getattr(record.data, "final_places", ()) is None:  # only an old bulletin lacks them
            continue
        again = written_again(kind, record)
        assert again.topic == newest[event_type(row.topic)]
        assert again.topic != row.topic or again.state[75:] == row.state[75:]  # after the hash
        assert kind.mapper.to_domain_event(again).data == record.data


@every_kind
def test_the_feed_has_one_shape_for_each_type(kind):
    fields = {}
    for row in golden(kind):
        view = event_view(kind.mapper.to_domain_event(row), Localizer())
        assert fields.setdefault(view.type, view.data.keys()) == view.data.keys()
        assert "twelfths" not in str(view.data)


@every_kind
def test_every_event_has_a_sentence(kind):
    assert all(kind.mapper.to_domain_event(row).data.in_words() for row in golden(kind))


def test_the_first_topics_of_the_host_and_a_club_read_as_what_happened():
    read = [kind.mapper.to_domain_event(row).data for kind in (HOST, CLUB) for row in event_rows(kind)]
    for expected in (
        HostTokenIssued("t1", "h1"),
        ClubRegistered("de-troef"),
        ClubFounded("de-troef", TEXT, "Europe/Brussels", "nl", False, TEXT),
        ClubChanged(TEXT, "Europe/Zurich", "de", True),
        MemberAdded(7, TEXT, False),
        MemberRenamed(7, TEXT),
        MemberStatusChanged(7, False, True),
        MemberErased(7),
        RemarksErased(("a1", "a2")),
        TokenIssued("t1", "kassier", None, "h1"),
        TokenRevoked("t1"),
        StreamOpened("seasons", "2026-2027"),
    ):
        assert expected in read


def test_stream_ids_stay_as_they_are():
    assert str(HOST_ADDRESS.id) == "9d883c5b-d270-5b4b-842a-1f740ee0a956"
    assert str(club_address("a").id) == "fa5210df-3d60-56dc-9068-13736bc4ada4"
