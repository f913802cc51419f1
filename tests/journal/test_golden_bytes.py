"""The bytes of every host and club topic. Add to these, and never change one: they are in people's databases."""

from datetime import UTC, datetime
from pathlib import Path

import pytest
from eventsourcing.persistence import StoredEvent
from msgspec.structs import astuple

from domain.club import events as e
from domain.club.host import ClubRegistered, HostTokenIssued
from domain.facts import TextRef
from journal.records import NO_HASH, Envelope
from projections.in_words import in_words
from service.topics.club import CLUB, HOST, HOST_ADDRESS, club_address
from tests.contract.stored_shapes import KINDS

TESTS = Path(__file__).parent.parent
TEXT = TextRef("a1", "d1")
REF = '{"text_id":"a1","digest":"d1"}'
MOMENT = datetime(2026, 9, 28, 18, 30, tzinfo=UTC)
ENVELOPE = '"position":1,"last":1,"recorded_at":"2026-09-28T18:30:00Z","actor":"host"'

GOLDEN = {
    "host_token.issued.v1": (HostTokenIssued("t1", "h1"), '{"token":"t1","secret_hash":"h1"}'),
    "club.registered.v1": (ClubRegistered("de-troef"), '{"club":"de-troef"}'),
    "club.founded.v1": (
        e.ClubFounded("de-troef", TEXT, "Europe/Brussels", "nl", False, TEXT),
        f'{{"club":"de-troef","name":{REF},"time_zone":"Europe/Brussels","language":"nl","public":false,'
        f'"pass_key":{REF}}}',
    ),
    "club.changed.v1": (
        e.ClubChanged(TEXT, "Europe/Zurich", "de", True),
        f'{{"name":{REF},"time_zone":"Europe/Zurich","language":"de","public":true}}',
    ),
    "member.added.v1": (e.MemberAdded(7, TEXT, False), f'{{"member":7,"name":{REF},"guest":false}}'),
    "member.renamed.v1": (e.MemberRenamed(7, TEXT), f'{{"member":7,"name":{REF}}}'),
    "member.status_changed.v1": (e.MemberStatusChanged(7, False, True), '{"member":7,"guest":false,"retired":true}'),
    "member.erased.v1": (e.MemberErased(7), '{"member":7}'),
    "remarks.erased.v1": (e.RemarksErased(("a1", "a2")), '{"texts":["a1","a2"]}'),
    "token.issued.v1": (
        e.TokenIssued("t1", "kassier", None, "h1"),
        '{"token":"t1","role":"kassier","label":null,"secret_hash":"h1"}',
    ),
    "token.revoked.v1": (e.TokenRevoked("t1"), '{"token":"t1"}'),
    "book.opened.v1": (e.StreamOpened("seasons", "2026-2027"), '{"kind":"seasons","id":"2026-2027"}'),
}


@pytest.mark.parametrize("topic", GOLDEN)
def test_a_topic_is_written_and_read_as_it_always_was(topic):
    event, data = GOLDEN[topic]
    mapper = HOST.mapper if topic in HOST.mapper.versions else CLUB.mapper
    stored = f'{{"hash":"{NO_HASH}",{ENVELOPE},"data":{data}}}'.encode()
    envelope = Envelope(NO_HASH, 1, 1, MOMENT, "host", event)

    record = mapper.to_domain_event(StoredEvent(HOST_ADDRESS.id, 1, topic, stored))
    assert astuple(record)[:6] == astuple(envelope)
    assert mapper.to_stored_event(record).state == stored
    sealed = mapper.seal(HOST_ADDRESS.id, NO_HASH, envelope)
    assert (sealed.topic, sealed.state[75:]) == (topic, stored[75:])


def golden_lines(kind):
    """Of topics after the first release: golden/KIND_SUBJECT.txt has a topic and its data on each line."""
    files = sorted((TESTS / "golden").glob(f"{kind.name}_*.txt"))
    return [line.split(" ", 1) for file in files for line in file.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_every_topic_has_golden_bytes(kind):
    first = {
        "seasons": (TESTS / "golden_season.txt").read_text(),
        "kratzen": (TESTS / "games" / "golden_kratzen.txt").read_text(),
        "boston": (TESTS / "games" / "golden_boston.txt").read_text(),
    }
    released = {line.split()[0] for line in first[kind.name].splitlines()} if kind.name in first else set(GOLDEN)
    assert set(kind.mapper.versions) - released == {topic for topic, _ in golden_lines(kind)}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_a_later_topic_is_read_and_written_as_it_was(kind):
    for topic, data in golden_lines(kind):
        stored = f'{{"hash":"{NO_HASH}",{ENVELOPE},"data":{data}}}'.encode()
        event = kind.mapper.to_domain_event(StoredEvent(HOST_ADDRESS.id, 1, topic, stored)).data
        sealed = kind.mapper.seal(HOST_ADDRESS.id, NO_HASH, Envelope(NO_HASH, 1, 1, MOMENT, "host", event))
        assert (sealed.topic, sealed.state[75:]) == (topic, stored[75:])
        assert in_words(event)


def test_stream_ids_stay_as_they_are():
    assert str(HOST_ADDRESS.id) == "9d883c5b-d270-5b4b-842a-1f740ee0a956"
    assert str(club_address("a").id) == "fa5210df-3d60-56dc-9068-13736bc4ada4"
