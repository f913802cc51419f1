"""For a read that goes through all of a club's seasons or games, which may be more than a worker can hold."""

from collections.abc import Iterable
from typing import Any, TypeVar

from journal.streams import StreamKind
from journal.summaries import Summarize
from service.core.access import Access
from service.topics.club import stream_address

S = TypeVar("S")
T = TypeVar("T")


def summaries(
    access: Access[Any], kind: StreamKind[S], slugs: Iterable[str], summarize: Summarize[S, T]
) -> dict[str, T]:
    """By slug, of the streams as they are now. They are kept under `summarize`, so it cannot be a lambda."""
    runtime, addresses = access.request.runtime, {s: stream_address(kind, access.club.state.id, s) for s in slugs}
    made = runtime.summaries.read(runtime.journal, list(addresses.values()), summarize)
    return {slug: summary for slug, (_, summary) in zip(addresses, made, strict=True)}
