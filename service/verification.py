"""Checks everything that is stored: the host, each club that it names, and each book that a club names."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from uuid import UUID

from domain.club.host import Host
from journal.audit import Damage, check_chain, check_texts
from journal.errors import DamagedStream
from journal.records import Record
from journal.snapshot import Snapshot
from journal.streams import Address, Kind, Stream
from service.games.verification import check_game
from service.league.verification import check_season
from service.office import Office
from service.topics import BOOKS
from service.topics.club import HOST_ADDRESS, book_address, club_address

S = TypeVar("S")

Findings = tuple[Sequence[tuple[int, str]], Sequence[str]]
"""The damage, as positions with causes, and notes on what is worth knowing but is no damage."""

RULE_CHECKS: dict[str, Callable[[Stream[Any]], Findings]] = {
    "seasons": check_season,
    "kratzen": check_game,
    "boston": check_game,
}


@dataclass
class Verdict:
    stream: str
    events: int
    hash: str | None = None  # of the last event, if the stream is whole
    damage: Damage | None = None  # the first
    notes: Sequence[str] = field(default_factory=list)


def verify(office: Office) -> list[Verdict]:
    """Reads one moment of the database, and no cache, so it can run beside the server."""
    with Snapshot.of(office.journal.database) as snapshot:
        return list(_Walk(snapshot, set(snapshot.streams())).everything())


@dataclass
class _Walk:
    snapshot: Snapshot
    unnamed: set[UUID]

    def everything(self) -> Iterator[Verdict]:
        if not self.unnamed:
            return
        verdict, host = self._stream(HOST_ADDRESS, lambda _: ())
        yield verdict
        for slug in (host or Host()).clubs:
            yield from self._club(slug)
        for stream in sorted(self.unnamed):
            damage = Damage(1, "neither the host nor a club names this stream")
            yield Verdict(str(stream), len(self.snapshot.events(stream)), damage=damage)

    def _club(self, slug: str) -> Iterator[Verdict]:
        verdict, club = self._stream(club_address(slug), lambda club: club.erased_texts)
        yield verdict
        if club is None:
            return
        # A damaged club may have lost the record of an erasure, which is not its books' fault.
        erased = None if verdict.damage else club.erased_texts
        for book in club.books:
            if book.kind in BOOKS:
                yield self._stream(book_address(BOOKS[book.kind], slug, book.id), lambda _: erased)[0]

    def _stream(self, address: Address[S], erased: Callable[[S], Container[str] | None]) -> tuple[Verdict, S | None]:
        """The verdict, and as much state as can be replayed, so that the walk can go on past damage."""
        self.unnamed.discard(address.id)
        rows, texts = self.snapshot.events(address.id), self.snapshot.texts(address.id)
        damage = list(check_chain(rows)) if rows else [Damage(1, "it is missing")]
        records = []
        for row in rows:
            try:
                records.append(address.kind.topics.open(row))
            except DamagedStream as error:
                damage.append(Damage(error.position, error.cause))
        state = _replay(address.kind, records, damage)
        damage += check_texts(rows, texts, None if damage or state is None else erased(state))
        verdict = Verdict(address.name, len(rows))
        if not damage and address.kind.name in BOOKS:
            stream = Stream(address, state, len(records), records, {text.id: text.body for _, text in texts})
            broken_rules, verdict.notes = _check_rules(stream)
            damage += map(Damage._make, broken_rules)
        if damage:
            return replace(verdict, damage=min(damage, key=lambda one: one.position)), state
        return replace(verdict, hash=records[-1].hash), state


def _check_rules(stream: Stream[Any]) -> Findings:
    check = RULE_CHECKS[stream.address.kind.name]
    try:
        return check(stream)
    except Exception as error:  # one stream must not keep the others from being checked
        return [(stream.position, f"the results up to here cannot be computed: {error!r}")], []


def _replay(kind: Kind[S], records: Sequence[Record[Any]], damage: list[Damage]) -> S | None:
    """The state up to the first event that cannot be folded, which is added to `damage`."""

    def fold(count: int) -> S | Exception | None:
        try:
            return kind.evolve(None, records[:count]) if count else None
        except Exception as error:  # an event that no command would write can break a fold in any way
            return error

    whole = fold(len(records))
    if not isinstance(whole, Exception):
        return whole
    good = bisect_left(range(len(records)), True, key=lambda index: isinstance(fold(index + 1), Exception))
    damage.append(Damage(records[good].position, f"it cannot be replayed: {fold(good + 1)!r}"))
    return kind.evolve(None, records[:good]) if good else None
