"""Runs a command and stores its events exactly once, in spite of other writers and of retried requests."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID

from domain.core.facts import Event, TextRef
from domain.core.messages import Caution
from domain.core.refusals import Conflict, Impossible, NeedsConfirmation, Refusal
from journal.database import NO_SIDE_WRITES, TIMEOUT_SECONDS, Receipt
from journal.errors import DatabaseUnavailable, WriteConflict
from journal.records import Head, Text
from journal.streams import Draft, Stream, StreamAddress
from journal.summaries import Summarize
from service.core.credentials import bad_token
from service.core.early_reads import begin_write
from service.core.request_context import RequestContext

S = TypeVar("S")
T = TypeVar("T")

MAX_EVENTS = 1_000_000
_RACE_SECONDS = 0.25  # a command that has been losing for longer makes the other writers wait

running_transaction: ContextVar["Transaction | None"] = ContextVar("running_transaction", default=None)


@dataclass(frozen=True)
class WriteResult(Generic[S]):
    before: Stream[S]
    after: Stream[S]
    repeated: bool = False  # an earlier request with the same idempotency key wrote it

    @property
    def events(self) -> list[Any]:
        return [record.data for record in self.after.records(self.before.position)]


class Transaction:
    """One attempt at a command. What is added to it is stored together or not at all.

    It is stored only if every stream that it took, or took a summary or the texts of, still has that head.
    """

    def __init__(self, request: RequestContext, actor: str, reloaded: dict[UUID, Stream[Any]]) -> None:
        self._journal = request.runtime.journal
        self._summaries = request.runtime.summaries
        self._actor = actor
        self._streams = dict(reloaded)
        self._heads: set[tuple[UUID, Head]] = set()  # of the streams that it read without loading them
        self._texts: dict[str, Text] = {}
        self.now = request.runtime.clock()
        self.drafts: dict[UUID, Draft[Any]] = {}
        self.erase: list[str] = []
        self.beside = NO_SIDE_WRITES
        self.warnings: list[Caution] = []

    def run(self, plan: Callable[["Transaction"], object]) -> None:
        """Whatever the plan reads of other streams goes through this transaction."""
        token = running_transaction.set(self)
        try:
            plan(self)
        finally:
            running_transaction.reset(token)

    def latest(self, stream: Stream[S]) -> Stream[S]:
        """The snapshot to decide on: the same one throughout this attempt."""
        if stream.address.id not in self._streams:
            self._streams[stream.address.id] = self._journal.newest(stream)
        return self._streams[stream.address.id]

    def latest_at(self, address: StreamAddress[S]) -> Stream[S]:
        """The same, for a stream of which the caller has no snapshot."""
        if address.id in self._streams:
            return self._streams[address.id]
        cached = self._journal.cache.get(address)
        return self.latest(cached if cached.position else self._journal.load_one(address))

    def load(self, address: StreamAddress[S]) -> Stream[S]:
        """Asks the database, unless this attempt has the stream already: a refusal has no commit to check it."""
        return self._streams.get(address.id) or self.latest(self._journal.load_one(address))

    def summaries(self, addresses: Sequence[StreamAddress[S]], summarize: Summarize[S, T]) -> list[T]:
        made = self._summaries.read(self._journal, addresses, summarize, self._streams)
        self._heads.update((address.id, head) for address, (head, _) in zip(addresses, made, strict=True))
        return [summary for _, summary in made]

    def texts(self, addresses: Sequence[StreamAddress[Any]]) -> dict[str, str]:
        """By id, all that these streams have stored."""
        streams = [address.id for address in addresses]
        self._heads.update(zip(streams, self._journal.database.heads(streams), strict=True))
        return self._journal.database.texts_of(streams)

    @property
    def heads(self) -> set[tuple[UUID, Head]]:
        return self._heads | {(stream.address.id, stream.head) for stream in self.streams}

    @property
    def streams(self) -> list[Stream[Any]]:
        return list(self._streams.values())

    def start(self, address: StreamAddress[S], events: Sequence[Event]) -> Stream[S]:
        """Add a stream's first events. If another request got there first, the commit fails and is decided again."""
        self._streams[address.id] = Stream(address)
        return self.add(self._streams[address.id], events)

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


def transact(
    request: RequestContext, actor: str, stream: Stream[S], plan: Callable[[Transaction], object]
) -> WriteResult[S]:
    """Run `plan`, which adds events to `stream` and perhaps to others, until it is stored or refused.

    Whoever loses a race for a position decides again on the new state, so no client sees the race. Each attempt
    checks the token again, since it may have been revoked while the request waited for its turn.
    """
    begin_write(stream.address)
    if request.dry_run:
        transaction = Transaction(request, actor, {})
        transaction.run(plan)
        request.warnings.extend(transaction.warnings)
        return _written(transaction, stream)
    with request.runtime.journal.lock(f"write {stream.address.name}"):
        outcome = _store(request, actor, stream, plan)
    # A replay takes as long as the stream is, so the other writers do not wait for it.
    return _replay(request, outcome, stream, plan) if isinstance(outcome, Receipt) else outcome


def _store(
    request: RequestContext, actor: str, stream: Stream[S], plan: Callable[[Transaction], object]
) -> WriteResult[S] | Receipt:
    """What it wrote, or the receipt of the earlier request that this one repeats."""
    journal, issuer = request.runtime.journal, request.issuer
    began = time.monotonic()
    lost: Transaction | None = None
    while True:
        # A long command, such as an import, would never find a gap between another worker's deals.
        held = list(dict(lost.heads)) if lost and time.monotonic() - began > _RACE_SECONDS else []
        try:
            with journal.database.reserved(held, lost.drafts) if lost and held else nullcontext():
                reloaded = journal.load(*(one.address for one in lost.streams)) if lost else []
                transaction = Transaction(request, actor, {one.address.id: one for one in reloaded})
                if issuer and request.identify_in(transaction.latest_at(issuer)).actor != actor:
                    raise bad_token()
                transaction.run(plan)
                return _commit(request, actor, transaction, stream)
        except (Refusal, WriteConflict) as failure:
            # A retried request fails too, on the new state or on its own receipt. It gets the first answer.
            if receipt := _receipt(request, actor):
                return receipt
            if not isinstance(failure, WriteConflict):
                raise
        if held and time.monotonic() - began > 2 * TIMEOUT_SECONDS:
            raise DatabaseUnavailable("other writers kept getting there first")
        if lost:
            time.sleep(random.uniform(0, 0.005))
        lost = transaction


def _written(transaction: Transaction, stream: Stream[S]) -> WriteResult[S]:
    draft = transaction.drafts[stream.address.id]
    return WriteResult(draft.before, draft.after)


def _commit(request: RequestContext, actor: str, transaction: Transaction, stream: Stream[S]) -> WriteResult[S]:
    _check_confirmed(request, transaction)
    written, receipt = _written(transaction, stream), None
    if request.idempotency:
        receipt = Receipt(actor, *request.idempotency, written.before.position + 1, written.after.position)
    drafts = list(transaction.drafts.values())
    request.runtime.journal.commit(drafts, receipt, transaction.erase, transaction.heads, transaction.beside)
    request.warnings.extend(transaction.warnings)
    return written


def _check_confirmed(request: RequestContext, transaction: Transaction) -> None:
    warnings = list(dict.fromkeys([*request.warnings, *transaction.warnings]))
    # A file that is sent again adds nothing, so it cannot add anything wrong.
    adds = any(draft.after.position > draft.before.position for draft in transaction.drafts.values())
    if (adds or request.asks_always) and (first := next(filter(request.must_confirm, warnings), None)):
        refusal = NeedsConfirmation(
            "needs_confirmation",
            "Nothing was stored. {cause} If that is meant, send it again with “accept={codes}”.",
            cause=first.message,
            codes=",".join(sorted({one.code for one in warnings if one.blocks})),
        )
        refusal.warnings = warnings
        raise refusal


def _receipt(request: RequestContext, actor: str) -> Receipt | None:
    once = request.idempotency
    if once is None or not (receipt := request.runtime.journal.receipt(actor, once.key)):
        return None
    if receipt.digest != once.digest:
        raise Impossible(
            "idempotency_key_reused",
            "This idempotency key was used for another request. Use a new key.",
            field="Idempotency-Key",
        )
    return receipt


def _replay(
    request: RequestContext, receipt: Receipt, stream: Stream[S], plan: Callable[[Transaction], object]
) -> WriteResult[S]:
    latest = request.runtime.journal.load_one(stream.address)
    before, after = latest.around(receipt.first_position, receipt.last_position)
    # No answer is stored, so a retry gets its warnings by deciding once more on the state of the first try.
    first_try = Transaction(request, receipt.actor, {stream.address.id: before})
    with suppress(Refusal):
        first_try.run(plan)
        request.warnings.extend(first_try.warnings)
    return WriteResult(before, after, repeated=True)
