"""What can be checked of a stream from its bytes alone, without knowing what its events mean."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

import msgspec
from eventsourcing.persistence import StoredEvent

from journal.records import NO_HASH, Envelope, Text, chain_hash, hash_member

_TEXT_REF = re.compile(rb'\{"text_id":"(\w+)","digest":"(\w+)"\}')
_ENVELOPE = msgspec.json.Decoder(Envelope[msgspec.Raw])


class Damage(NamedTuple):
    position: int
    cause: str


def check_chain(rows: Sequence[StoredEvent]) -> Iterator[Damage]:
    """The first break, if any: what follows it cannot be judged."""
    previous, last = NO_HASH, 0
    for position, row in enumerate(rows, 1):
        if row.originator_version != position:
            yield Damage(position, "it is missing")
            return
        previous = chain_hash(previous, row.originator_id, position, row.topic, row.state)
        if not row.state.startswith(hash_member(previous)):
            yield Damage(position, "it does not match its hash")
            return
        try:
            last = _ENVELOPE.decode(row.state).last
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            yield Damage(position, f"it cannot be read: {error}")
            return
    if last > len(rows):
        yield Damage(len(rows) + 1, f"it is missing, though its command wrote up to event {last}")


def envelope(state: bytes) -> Envelope[msgspec.Raw] | None:
    try:
        return _ENVELOPE.decode(state)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def whole_commands(rows: list[StoredEvent]) -> list[StoredEvent]:
    """The first events of a stream, without a command of which they hold only a part."""
    for end in range(len(rows), 0, -1):
        if (last := envelope(rows[end - 1].state)) and last.last == end:
            return rows[:end]
    return []


def text_refs(rows: Sequence[StoredEvent]) -> Iterator[tuple[int, str, str]]:
    """Each text once: the position of the first event that names it, its id and its digest."""
    seen = set()
    for row in rows:
        for ref in _TEXT_REF.finditer(row.state):
            if ref[1] not in seen:
                seen.add(ref[1])
                yield row.originator_version, ref[1].decode(), ref[2].decode()


def check_texts(
    rows: Sequence[StoredEvent], texts: Sequence[tuple[int, Text]], erased: Container[str] | None
) -> Iterator[Damage]:
    """If `erased` is unknown, a missing text is not reported: it may have been erased."""
    stored = {text.id: (position, text) for position, text in texts}
    seen = set()
    for at, text_id, digest in text_refs(rows):
        seen.add(text_id)
        if text_id not in stored:
            if erased is not None and text_id not in erased:
                yield Damage(at, f"its text {text_id} is missing, and was never erased")
        elif (stored[text_id][0], stored[text_id][1].digest) != (at, digest):
            yield Damage(at, f"its text {text_id} was altered")
        elif erased and text_id in erased:
            yield Damage(at, f"its text {text_id} was erased, but is still stored")
    head = rows[-1].originator_version if rows else 0
    for position, text in texts:
        if position > head:
            yield Damage(head + 1, f"it is missing, though a text of event {position} is stored")
        elif text.id not in seen:
            yield Damage(position, f"the text {text.id} is stored with it, but it names no such text")
