"""For a read that goes through all of a club's seasons or games, which may be more than a worker can hold."""

from collections.abc import Iterable
from typing import Any, TypeVar

from domain.core.facts import TextRef
from journal.streams import StreamKind
from journal.summaries import Summarize
from service.core.access import Access
from service.core.early_reads import note_reads
from service.topics import addresses_of
from service.topics.club import stream_address

S = TypeVar("S")
T = TypeVar("T")


def summaries(
    access: Access[Any], kind: StreamKind[S], slugs: Iterable[str], summarize: Summarize[S, T]
) -> dict[str, T]:
    """By slug, of the streams as they are now. In a write, as it decides on them: without the events that it adds."""
    runtime, addresses = access.request.runtime, {s: stream_address(kind, access.club.state.id, s) for s in slugs}
    if transaction := access.transaction():
        made = transaction.summaries(list(addresses.values()), summarize)
    else:
        note_reads(addresses.values())
        made = [summary for _, summary in runtime.summaries.read(runtime.journal, list(addresses.values()), summarize)]
    return dict(zip(addresses, made, strict=True))


def all_texts(access: Access[Any]) -> dict[str, str]:
    """By id, all that the club and its seasons and games have stored. No stream is loaded."""
    club = access.club
    _, *addresses = addresses_of(club.state)
    if transaction := access.transaction():
        texts = transaction.texts(addresses)
    else:
        note_reads(addresses)
        texts = access.request.runtime.journal.database.texts_of([address.id for address in addresses])
    return {one: text for one, text in {**club.texts, **texts}.items() if one not in club.state.erased_texts}


def other_texts(access: Access[Any], references: Iterable[TextRef | None]) -> dict[str, str]:
    """By id, the texts that summaries refer to, without those that were erased. No stream is loaded.

    A text never changes and its erasure is an event of the club, so a write has no further head to check.
    The caller sees to it that the reader may have them.
    """
    wanted = {one.text_id for one in references if one} - access.club.state.erased_texts
    return access.request.runtime.journal.database.texts_by_id(list(wanted))
