"""Bytes that are in people's databases. Add to them, and never change one. Each line is a topic and what it stores.

streams/KIND.txt is a whole stream with its hashes. events/KIND_SUBJECT.txt has the data of single events.
"""

from pathlib import Path

from eventsourcing.persistence import StoredEvent

from journal.records import NO_HASH

FOLDER = Path(__file__).parent
_ENVELOPE = f'"hash":"{NO_HASH}","position":1,"last":1,"recorded_at":"2026-09-28T18:30:00Z","actor":"host"'


def stream_rows(kind, stream=None):
    lines = enumerate(_lines(f"streams/{kind.name}.txt"), 1)
    return [StoredEvent(stream, position, topic, state.encode()) for position, (topic, state) in lines]


def event_rows(kind):
    lines = _lines(f"events/{kind.name}_*.txt")
    return [StoredEvent(None, 1, topic, f'{{{_ENVELOPE},"data":{data}}}'.encode()) for topic, data in lines]


def _lines(pattern):
    files = sorted(FOLDER.glob(pattern))
    return [line.split(" ", 1) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
