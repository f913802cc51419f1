"""An event can change: old topics are upcast, and what only a newer version knows is refused."""

import json
from contextlib import closing
from datetime import UTC, datetime
from uuid import UUID, uuid4

import pytest
from eventsourcing.persistence import StoredEvent
from msgspec import ValidationError, inspect

from domain.club.hosting import HostEvent
from domain.club.state import ClubEvent
from domain.core.facts import Event
from domain.core.messages import say
from domain.games.state import GameEvent
from domain.season.state import SeasonEvent
from journal.errors import DamagedStream
from journal.mapper import TopicMapper, Version
from journal.records import NO_HASH, Envelope
from projections.core.feed import event_view
from projections.core.localizer import Localizer
from service.core.runtime import Runtime
from service.core.settings import Settings
from service.topics.season import SEASON
from tests.contract.releases import RELEASES
from tests.contract.stored_shapes import KINDS, stored_shapes
from tests.journal.filling import CLUB
from tests.journal.test_season_topics import ROWS
from tests.support.storage import alter_event, command, running_app, stored_events, stream_id


class SeatedV1(Event, frozen=True):
    member: int


class Seated(Event, frozen=True):
    member: int
    cushion: bool = False

    def in_words(self):
        return say("Seated.")


OLDER = TopicMapper({"seated.v1": SeatedV1})
NEWER = TopicMapper({"seated.v1": Version(SeatedV1, Seated), "seated.v2": Seated})


def written_by(mapper, event):
    return mapper.seal(uuid4(), NO_HASH, Envelope(NO_HASH, 1, 1, datetime(2026, 9, 28, tzinfo=UTC), "host", event))


def test_an_old_topic_is_upcast_and_the_feed_shows_todays_shape():
    record = NEWER.to_domain_event(written_by(OLDER, SeatedV1(7)))
    assert record.data == Seated(7, cushion=False)
    assert event_view(record, Localizer()).data == {"member": 7, "cushion": False}


def test_the_newest_topic_is_written_though_an_older_could_hold_the_fact():
    assert written_by(NEWER, Seated(7)).topic == "seated.v2"


def test_an_event_that_has_outgrown_its_newest_topic_is_not_written():
    with pytest.raises(ValidationError, match="cushion"):
        written_by(TopicMapper({"seated.v1": Version(SeatedV1, Seated)}), Seated(7))


def test_an_older_version_refuses_a_newer_topic():
    with pytest.raises(DamagedStream, match=r"'seated.v2' is unknown to this version"):
        OLDER.to_domain_event(written_by(NEWER, Seated(7, cushion=True)))


def test_the_first_releases_rules_are_upcast_to_todays_rulebook():
    record = SEASON.mapper.to_domain_event(ROWS[0])
    assert (record.topic, type(record.written.rules).__name__) == ("season.opened.v1", "RulesV1")
    tariff = record.data.rules.tariff
    assert (record.data.rules.deals_per_boompje, tariff.by_id["pico"].losses) == (3, 2)
    assert [tariff.revoke_during(tariff.by_id[one]) for one in ("vragen", "troel", "solo_slim")] == [5, 10, 20]


@pytest.mark.parametrize("after", [b'"position":1,', b'"data":{', b'"rules":{', b'"vragen":{'])
def test_an_unknown_field_is_refused_at_any_depth(after):
    row = ROWS[0]
    newer = StoredEvent(row.originator_id, 1, row.topic, row.state.replace(after, after + b'"new":1,'))
    with pytest.raises(DamagedStream, match="unknown field `new`"):
        SEASON.mapper.to_domain_event(newer)


def test_a_log_with_an_unknown_field_is_not_served(filled):
    alter_event(filled, CLUB, 3, b'"guest":false', b'"guest":false,"honorary":true')
    with running_app(filled) as host:
        assert host.expect(500, "GET", "/v1/clubs/de-troef/members")["code"] == "stream_damaged"
    assert command(filled, "verify").exit_code == 1


def structs_in(node):
    if isinstance(node, inspect.StructType):
        yield node
        parts = [field.type for field in node.fields]
    else:
        parts = [*getattr(node, "types", ()), *getattr(node, "item_types", ()), getattr(node, "item_type", None)]
    for part in filter(None, parts):
        yield from structs_in(part)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_no_stored_type_ignores_a_field(kind):
    stored = [one for version in kind.mapper.versions.values() for one in structs_in(inspect.type_info(version.stored))]
    assert [one.cls for one in stored if not one.forbid_unknown_fields] == []


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_a_released_topic_keeps_its_shape(release):
    released, today = release.stored_shapes(), stored_shapes()
    assert {topic: today.get(topic) for topic in released} == released


@pytest.mark.parametrize(
    ("kind", "handled"),
    list(zip(KINDS, [HostEvent, ClubEvent, SeasonEvent, GameEvent, GameEvent], strict=True)),
    ids=[kind.name for kind in KINDS],
)
def test_every_topic_has_an_event_of_its_stream_that_leaves_nothing_out(kind, handled):
    assert [topic for topic, one in kind.mapper.versions.items() if not issubclass(one.working, handled)] == []
    for event in (one.working for one in kind.mapper.versions.values()):
        assert [name for name in dir(event) if getattr(getattr(event, name), "__isabstractmethod__", False)] == [], (
            event
        )


def test_verify_and_the_server_tell_a_newer_version_from_damage(filled):
    def write(stream, previous, position):
        envelope = Envelope(NO_HASH, position, position, datetime.now(UTC), "host", Seated(7))
        row = NEWER.seal(UUID(str(stream_id(stream))), previous, envelope)
        with closing(Runtime.open(Settings(filled))) as runtime:
            runtime.journal.database.insert_events([row])

    write(CLUB, json.loads(stored_events(filled, CLUB)[-1][2])["hash"], 6)
    write(f"{CLUB}/canasta/1", NO_HASH, 1)  # a stream that only the new event names
    result = command(filled, "verify")
    assert result.exit_code == 1
    assert "damage" not in result.output.lower()
    assert "From a newer version: clubs/de-troef, event 6" in result.output
    assert "2 streams cannot be checked. Upgrade Boompje" in result.output
    with running_app(filled) as host:
        assert host.expect(500, "GET", "/v1/clubs/de-troef/members")["code"] == "stream_too_new"

    alter_event(filled, CLUB, 6, b"false}", b"true}")
    assert "Damaged: clubs/de-troef, event 6: it does not match its hash" in command(filled, "verify").output
