"""Refuses a write that rests on a view which is out of date, and says who did what since."""

from typing import Any, TypeVar

from domain.core.messages import Message, say, say_count
from domain.core.refusals import Conflict, Impossible, check_range
from domain.core.staleness import Basis
from journal.records import Record
from journal.streams import Stream
from projections.core.localizer import Localizer

S = TypeVar("S")

EVENTS_TOLD = 3


def check_unchanged(stream: Stream[S], read_at: int, basis: Basis[S], localizer: Localizer) -> None:
    try:
        check_range("read_at", read_at, 0, stream.position)
    except Impossible as refusal:  # as from a page that was open while an older backup was restored
        refusal.plainly(say("This form is out of date, so nothing was stored. Check it and send it again."))
        raise
    if changes := [record for record in stream.records(read_at) if basis(stream.state, record.data)]:
        story = _story(changes, localizer)
        raise Conflict(
            "changed_since",
            "Nothing was stored, because something changed after you looked. {changes}",
            field="read_at",
            changes=story,
        ).plainly(say("Nothing was stored: someone was just ahead of you. {changes}", changes=story))


def _story(changes: list[Record[Any]], localizer: Localizer) -> Message:
    sentences, actor = [], None
    for record in changes[:EVENTS_TOLD]:
        what = record.data.in_words()
        sentences.append(
            what if record.actor == actor else say("{who}: {did}", who=localizer.signature(record.actor), did=what)
        )
        actor = record.actor
    if (more := len(changes) - EVENTS_TOLD) > 0:
        sentences.append(say_count("There is {count} more change.", "There are {count} more changes.", more))
    return say("{value}", value=localizer.say_all(sentences))
