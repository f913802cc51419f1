"""A little about each of many streams, kept in memory and in the database so that the streams need not be loaded."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from time import monotonic
from typing import Any, TypeVar, get_type_hints
from uuid import UUID

import msgspec

from journal.database import Database, SummaryRow
from journal.errors import JournalError
from journal.records import Head
from journal.store import Journal
from journal.streams import Stream, StreamAddress

S = TypeVar("S")
T = TypeVar("T")

Summarize = Callable[[Stream[S]], T]
"""A module's function of a stream's events or state alone. msgspec stores the result by its return annotation.

It is given no texts, since those can be erased, and its result is never changed.
"""

KEPT_SUMMARIES = 20_000
STORE_EVERY_SECONDS = 60  # a season in play has a new head with each deal

log = logging.getLogger("boompje")


@dataclass(frozen=True, slots=True)
class _Kept:
    head: Head
    value: Any
    unstored: bytes | None = None
    store_from: float = float("-inf")


class SummaryCache:
    """A summary is used only for the head that it was made at and by the `code` that made it, so it is never stale."""

    def __init__(self, code: str, most: int = KEPT_SUMMARIES) -> None:
        self._code = code
        self._most = most
        self._kept: OrderedDict[tuple[UUID, str], _Kept] = OrderedDict()
        self._lock = threading.Lock()

    def read(
        self,
        journal: Journal,
        addresses: Sequence[StreamAddress[S]],
        summarize: Summarize[S, T],
        snapshots: Mapping[UUID, Stream[Any]] = {},
    ) -> list[tuple[Head, T]]:
        """Each with the head that it is of: the database's, or that of its stream among the `snapshots`.

        Loads only the streams that have no good summary, one at a time.
        """
        name, decoder = f"{summarize.__module__}.{summarize.__qualname__}", _decoder(summarize)
        streams = {address.id: address for address in addresses}
        heads = dict(zip(streams, journal.database.heads(list(streams)), strict=True))
        heads.update((one, snapshots[one].head) for one in streams if one in snapshots)
        with self._lock:
            kept = {one: self._kept[one, name] for one in streams if (one, name) in self._kept}
        wanted = [one for one in streams if one not in kept or kept[one].head != heads[one]]
        stored = self._stored(journal.database, wanted, name, heads, decoder)
        for one in wanted:
            if one in stored:
                kept[one] = stored[one]
                continue
            stream = snapshots.get(one) or journal.load_one(streams[one])
            body = msgspec.msgpack.encode(summarize(replace(stream, texts={})))
            # Decoded from its bytes, so that a reader gets the same before a restart as after it.
            made = _Kept(stream.head, decoder.decode(body), body)
            kept[one] = replace(made, store_from=kept[one].store_from) if one in kept else made
        self._keep(journal.database, name, kept)
        return [(kept[address.id].head, kept[address.id].value) for address in addresses]

    def _stored(
        self,
        database: Database,
        streams: Sequence[UUID],
        name: str,
        heads: Mapping[UUID, Head],
        decoder: msgspec.msgpack.Decoder[Any],
    ) -> dict[UUID, _Kept]:
        found = {}
        with suppress(JournalError):
            for row in database.summaries(streams, name, self._code):
                if isinstance(row.body, bytes) and row.digest == _digest(heads[row.stream], row.body):
                    with suppress(msgspec.DecodeError):
                        found[row.stream] = _Kept(heads[row.stream], decoder.decode(row.body))
        return found

    def _keep(self, database: Database, name: str, read: Mapping[UUID, _Kept]) -> None:
        """One that cannot be stored now is tried again by a later read."""
        now, kept = monotonic(), dict(read)
        if rows := [
            SummaryRow(stream, name, self._code, _digest(one.head, one.unstored), one.unstored)
            for stream, one in kept.items()
            if one.unstored is not None and one.store_from <= now
        ]:
            try:
                database.store_summaries(rows)
                kept.update((row.stream, replace(kept[row.stream], unstored=None)) for row in rows)
            except JournalError as error:
                log.debug("summaries were not stored: %s", error)
            kept.update((row.stream, replace(kept[row.stream], store_from=now + STORE_EVERY_SECONDS)) for row in rows)
        with self._lock:
            for stream, one in kept.items():
                self._kept[stream, name] = one
                self._kept.move_to_end((stream, name))
            while len(self._kept) > self._most:
                self._kept.popitem(last=False)


@cache
def _decoder(summarize: Summarize[Any, Any]) -> msgspec.msgpack.Decoder[Any]:
    if "<" in summarize.__qualname__:
        raise TypeError(f"summaries are kept under their function's name, which {summarize.__qualname__} may share")
    return msgspec.msgpack.Decoder(get_type_hints(summarize)["return"])


def _digest(head: Head, body: bytes) -> str:
    """Of the body too, since damaged bytes may well decode to another amount."""
    return sha256(head.hash.encode() + body).hexdigest()
