"""Decide and append: once, whatever other writers and retries do meanwhile."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID

from domain.facts import Event, TextRef
from domain.refusals import Conflict, Impossible, Refusal
from journal.database import PATIENCE_SECONDS, Receipt
from journal.errors import DatabaseAway, WriteConflict
from journal.streams import Draft, Stream
from journal.texts import Text
from service.calls import Call

S = TypeVar("S")

MAX_EVENTS = 1_000_000


@dataclass(frozen=True)
class Written(Generic[S]):
    before: Stream[S]
    after: Stream[S]
    repeated: bool = False  # an earlier request with the same idempotency key wrote it

    @property
    def events(self) -> list[Any]:
        return [record.data for record in self.after.records(self.before.position)]


class Transaction:
    """One attempt at a command. What is added to it is stored together or not at all."""

    def __init__(self, call: Call, actor: str, reloaded: dict[UUID, Stream[Any]]) -> None:
        self._journal = call.office.journal
        self._actor = actor
        self._streams = dict(reloaded)
        self._texts: dict[str, Text] = {}
        self.now = call.office.clock()
        self.drafts: dict[UUID, Draft[Any]] = {}
        self.erase: list[str] = []

    def latest(self, stream: Stream[S]) -> Stream[S]:
        """The snapshot to decide on: the same one throughout this attempt."""
        if stream.address.id not in self._streams:
            self._streams[stream.address.id] = self._journal.newest(stream)
        return self._streams[stream.address.id]

    def keep(self, body: str) -> TextRef:
        text = Text.new(body)
        self._texts[text.id] = text
        return TextRef(text.id, text.digest)

    def add(self, stream: Stream[S], events: Sequence[Event]) -> Stream[S]:
        """Add all of one stream's new events. Returns the stream as it will be."""
        stream = self.latest(stream)
        if stream.position + len(events) > MAX_EVENTS:
            raise Conflict("too_many_events", "A club, season or game can hold {most} events.", most=MAX_EVENTS)
        draft = stream.draft(events, self._actor, self.now, self._texts)
        self.drafts[stream.address.id] = draft
        return draft.after


def transact(call: Call, actor: str, stream: Stream[S], plan: Callable[[Transaction], object]) -> Written[S]:
    """Run `plan`, which adds events to `stream` and perhaps to others, until it is stored or refused.

    Whoever loses a race for a position decides again on the new state, so no client sees the race.
    """
    journal = call.office.journal
    if call.dry_run:
        transaction = Transaction(call, actor, {})
        plan(transaction)
        return _written(transaction, stream)
    deadline = time.monotonic() + 2 * PATIENCE_SECONDS
    reloaded: dict[UUID, Stream[Any]] = {}
    with journal.turn(f"write {stream.address.name}"):
        while True:
            transaction = Transaction(call, actor, reloaded)
            try:
                plan(transaction)
                return _commit(call, actor, transaction, stream)
            except (Refusal, WriteConflict) as failure:
                # A repeated request ends here too: the state refuses it, or its receipt is taken.
                if earlier := _earlier(call, actor, stream):
                    return earlier
                if isinstance(failure, Refusal):
                    raise
            if time.monotonic() > deadline:
                raise DatabaseAway("other writers kept getting there first")
            if reloaded:
                time.sleep(random.uniform(0, 0.005))
            addresses = [draft.before.address for draft in transaction.drafts.values()]
            reloaded = {fresh.address.id: fresh for fresh in journal.load(*addresses)}


def _written(transaction: Transaction, stream: Stream[S]) -> Written[S]:
    draft = transaction.drafts[stream.address.id]
    return Written(draft.before, draft.after)


def _commit(call: Call, actor: str, transaction: Transaction, stream: Stream[S]) -> Written[S]:
    written, receipt = _written(transaction, stream), None
    if call.idempotency:
        receipt = Receipt(actor, *call.idempotency, written.before.position + 1, written.after.position)
    call.office.journal.commit(list(transaction.drafts.values()), receipt, transaction.erase)
    return written


def _earlier(call: Call, actor: str, stream: Stream[S]) -> Written[S] | None:
    journal = call.office.journal
    if call.idempotency is None or not (receipt := journal.database.receipt(actor, call.idempotency.key)):
        return None
    if receipt.digest != call.idempotency.digest:
        raise Impossible(
            "idempotency_key_reused",
            "This idempotency key was used for another request. Use a new key.",
            field="Idempotency-Key",
        )
    stream = journal.load_one(stream.address)
    return Written(stream.as_of(receipt.first_position - 1), stream.as_of(receipt.last_position), repeated=True)
