"""Journals that stand in for the real one, so that many requests share one trip to the database."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar
from uuid import UUID

from journal.database import NO_SIDE_WRITES, Receipt, SideWrites
from journal.store import Journal
from journal.streams import Draft, Stream, StreamAddress

S = TypeVar("S")


class NotInAGroup(Exception):
    """This write needs the database itself. It has left nothing in the group, and can be run again alone."""


class SteadyJournal(Journal):
    """Loads each stream once, and from then on shows it as it was."""

    def __init__(self, journal: Journal) -> None:
        vars(self).update(vars(journal))
        self._journal = journal
        self._shown: dict[UUID, Stream[Any]] = {}

    def load(self, *addresses: StreamAddress[Any]) -> list[Stream[Any]]:
        if unseen := [address for address in addresses if address.id not in self._shown]:
            for stream in self._journal.load(*unseen):
                self._shown.setdefault(stream.address.id, stream)
        return [self._shown[address.id] for address in addresses]


class WriteGroup(SteadyJournal):
    """Takes writes one after another, each on the state that the last one left, and stores all in one transaction.

    Until `store` has returned, nothing that was decided in the group may be told to anyone.
    """

    def __init__(self, journal: Journal, held: ExitStack) -> None:
        super().__init__(journal)
        self._held = held
        self._locked: set[str] = set()
        self._rests_on: dict[UUID, Stream[Any]] = {}
        self._drafts: dict[UUID, Draft[Any]] = {}
        self._receipts: list[Receipt] = []

    def newest(self, stream: Stream[S]) -> Stream[S]:
        draft = self._drafts.get(stream.address.id)
        return draft.after if draft else self._journal.newest(stream)

    def receipt(self, actor: str, key: str) -> Receipt | None:
        raise NotInAGroup

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """It stays held until the group is stored."""
        if name not in self._locked:
            self._held.enter_context(self._journal.lock(name))
            self._locked.add(name)
        yield

    def commit(
        self,
        drafts: Sequence[Draft[Any]],
        receipt: Receipt | None = None,
        erase: Sequence[str] = (),
        read: Iterable[Stream[Any]] = (),
        copied: SideWrites = NO_SIDE_WRITES,
    ) -> None:
        if erase or copied is not NO_SIDE_WRITES:
            raise NotInAGroup
        for stream in (*read, *(draft.before for draft in drafts)):
            self._rests_on.setdefault(stream.address.id, stream)
        for draft in drafts:
            stream_id = draft.before.address.id
            if earlier := self._drafts.get(stream_id):
                self._drafts[stream_id] = Draft(earlier.before, draft.after, earlier.texts + draft.texts)
            else:
                self._drafts[stream_id] = draft
            self._shown[stream_id] = draft.after
        self._receipts += [receipt] if receipt else []

    def store(self) -> None:
        if self._drafts:
            receipts = SideWrites(receipts=self._receipts)
            self._journal.commit(list(self._drafts.values()), read=self._rests_on.values(), copied=receipts)
