"""The log of any season or game: its events, its corrections, and erasing a remark from it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple, Self, TypeVar

from domain.club.erasing import erase_texts
from domain.core.mentions import members_named, texts_named
from domain.core.refusals import Impossible, NotFound
from domain.core.staleness import nothing
from journal.store import SnapshotJournal
from journal.streams import StreamAddress
from projections.core.changes import CorrectionList, correction_views
from projections.core.feed import Erasure, EventList, event_type, event_view
from service.core.access import Access
from service.core.credentials import Caller
from service.core.paging import PAGE, page
from service.core.rights import Right, needs
from service.core.runtime import Runtime
from service.core.texts import add_erasure
from service.core.transactions import Transaction

S = TypeVar("S")


@needs(Right.READ)
def list_events(
    access: Access[Any],
    *,
    after: int = 0,
    limit: int = PAGE,
    type: str | None = None,
    member: int | None = None,
) -> EventList:
    """Read the events, oldest first.

    `type` takes one type, or several with commas between them.
    """
    return feed(access, after, limit, type, lambda event: member is None or member in members_named(event))


@needs(Right.READ)
def list_corrections(access: Access[Any], *, after: int = 0, limit: int = PAGE) -> CorrectionList:
    """List the corrections, with who made each and why."""
    applied = access.state.corrections
    numbers, following = page((number for number in applied if number > after), limit, int)
    events = {
        number: event_view(access.stream.record(applied[number].position), access.localizer) for number in numbers
    }
    return CorrectionList(correction_views(applied, events), following, access.position)


@needs(Right.BOARD)
def erase_remarks(access: Access[Any], event: int) -> Erasure:
    """Erase the free text of one event for good.

    The event itself, its hash and all results stay as they are.
    """
    if not 1 <= event <= access.position:
        raise NotFound("not_found", "There is no event {position}.", position=event)
    texts = [ref.text_id for ref in texts_named(access.stream.record(event).data)]

    def plan(tx: Transaction) -> None:
        add_erasure(tx, access.club, erase_texts(tx.latest(access.club).state, texts))

    access.at(access.club).despite_closing().transact(nothing, plan)
    return Erasure(event, len(texts), access.position)


def feed(
    access: Access[Any], after: int, limit: int, types: str | None, concerns: Callable[[object], bool]
) -> EventList:
    topics = access.stream.address.kind.mapper.versions
    known = {event_type(topic) for topic in topics}
    wanted = set(types.split(",")) if types else known
    if unknown := wanted - known:
        raise Impossible("unknown_event_type", "There are no events of type “{type}”.", field="type", type=min(unknown))
    wanted_topics = {topic for topic in topics if event_type(topic) in wanted}
    matching = (
        record
        for record in access.stream.records(max(after, 0))
        if record.topic in wanted_topics and concerns(record.data)
    )
    records, following = page(matching, limit, lambda record: record.position)
    return EventList([event_view(record, access.localizer) for record in records], following, access.position)


def check_may_look_back(caller: Caller, boompje: object) -> None:
    """The past shows what was corrected, which is for the club's officers, and for a table on its own sheet."""
    if caller.role in ("public", "member") or caller.boompje not in (None, boompje):
        Right.READ.check(caller)


def two_moments(access: Access[S], since: int | datetime, until: int | datetime | None) -> tuple[Access[S], Access[S]]:
    return _moment(access, "since", since), access if until is None else _moment(access, "until", until)


class StreamHeads(NamedTuple):
    """The last hashes of the streams that a request read. Unlike a snapshot, it keeps no events alive."""

    addresses: tuple[StreamAddress[Any], ...] = ()
    hashes: tuple[str, ...] = ()

    @classmethod
    def of(cls, hashes: Mapping[StreamAddress[Any], str]) -> Self:
        return cls(tuple(hashes), tuple(hashes.values()))

    def is_current(self, runtime: Runtime) -> bool:
        return not self.addresses or tuple(head.hash for head in runtime.journal.heads(self.addresses)) == self.hashes

    def snapshot(self, runtime: Runtime) -> Runtime:
        """A runtime in which any number of requests read these streams as they are now, without a query."""
        return replace(runtime, journal=SnapshotJournal(runtime.journal, *self.addresses))


def _moment(access: Access[S], field: str, moment: int | datetime) -> Access[S]:
    try:
        return access.as_of(moment)
    except NotFound as refusal:
        refusal.field = field
        raise
