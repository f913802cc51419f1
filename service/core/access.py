"""A caller admitted to a club, a season or a game, with one snapshot to read throughout."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache, cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from domain.club.closing import check_open
from domain.club.context import Context
from domain.club.hosting import Host
from domain.club.settings import open_stream
from domain.club.state import Club
from domain.core.facts import Event
from domain.core.messages import say
from domain.core.refusals import Forbidden, NotFound
from domain.core.staleness import Basis, nothing
from domain.season.state import Season
from journal.clock import DRIFT
from journal.streams import Stream, StreamKind
from projections.core.localizer import Language, Localizer
from service.core.credentials import Caller, no_token
from service.core.early_reads import note_reads
from service.core.final_bulletin import add_final_bulletins
from service.core.ledgers import ledgers_in
from service.core.request_context import RequestContext
from service.core.rights import Right
from service.core.staleness import check_unchanged
from service.core.transactions import Transaction, WriteResult, running_transaction, transact
from service.topics.club import HOST_ADDRESS, club_address, stream_address

S = TypeVar("S", covariant=True)
T = TypeVar("T")

Decide = Callable[[S, Context], Sequence[Event]]


@dataclass(frozen=True)
class Access(Generic[S]):
    request: RequestContext
    caller: Caller
    club: Stream[Club]
    stream: Stream[S]
    moment: datetime | None = None  # set when looking back
    admission: "Admission | None" = None
    taken_in: Transaction | None = None  # the attempt at a write whose snapshot of the club it has

    @property
    def state(self) -> S:
        return self.stream.state

    @property
    def position(self) -> int:
        return self.stream.position

    @cached_property
    def localizer(self) -> Localizer:
        # Results are for everyone who gets in. The reasons behind them are not, and may speak of money.
        whole = self.localizer_with_remarks
        return replace(whole, remarks={}) if self.caller.role in ("public", "member") else whole

    @property
    def localizer_with_remarks(self) -> Localizer:
        """For what is a member's own, once their card has been held against it."""
        state, may_read_bank = self.stream.folded, Right.BANK.allows(self.caller)
        withheld = state.treasury.bank_texts if isinstance(state, Season) and not may_read_bank else ()
        return Localizer(self.request.language, self.club.state, self.club.texts, self.stream.texts, withheld)

    def now(self) -> datetime:
        """The time in the club's own zone."""
        return self.request.runtime.clock().astimezone(ZoneInfo(self.club.state.time_zone))

    def today(self) -> date:
        return self.now().date()

    def time_ahead_of_clock(self) -> datetime | None:
        """When the club or the stream was last written, if the clock says that this is still to come."""
        last = max(one.record(one.position).recorded_at for one in (self.club, self.stream) if one.position)
        return last if last > self.now() + DRIFT else None

    def at(self, stream: Stream[T]) -> "Access[T]":
        """The same caller, looking at another stream of the club or at another position."""
        club: Stream[Any] = stream if stream.address == self.club.address else self.club
        transaction = running_transaction.get()
        known = transaction.latest(self.club) if transaction else self.club
        club = max(club, known, self.club, key=lambda one: one.position)
        return Access(self.request, self.caller, club, stream, None, self.admission, transaction)

    def latest(self) -> "Access[S]":
        """In a write, the same caller on the snapshots of the club and the stream that it decides on."""
        transaction = running_transaction.get()
        return self.at(transaction.latest(self.stream)) if transaction else self

    def transaction(self) -> Transaction | None:
        """The running write, if any, for a caller who picked several streams from this snapshot of the club."""
        transaction = running_transaction.get()
        if transaction and transaction is not self.taken_in:
            raise RuntimeError("the club may have other streams by now: in a write, read from `access.latest()`")
        return transaction

    def other_stream(self, kind: StreamKind[T], slug: str) -> "Access[T]":
        """Another season or game of the club, as it is now. A write is committed only if it is still so."""
        address = stream_address(kind, self.club.state.id, slug)
        if transaction := running_transaction.get():
            return self.at(_existing(transaction.load(address)))
        note_reads([address])
        return self.at(_existing(self.request.runtime.journal.load_one(address)))

    def all_streams(self, kind: StreamKind[T]) -> "list[Access[T]]":
        return [self.other_stream(kind, slug) for slug in self.latest().club.state.stream_ids(kind.name)]

    def as_of(self, moment: int | datetime) -> "Access[S]":
        now = self.request.runtime.clock()
        position = self.stream.position_at(moment, now) if isinstance(moment, datetime) else moment
        if not 1 <= position <= self.position:
            raise NotFound(
                "unknown_position",
                "There is no such moment: the positions so far run from 1 to {last}.",
                field="as_of",
                last=self.position,
            )
        when = moment if isinstance(moment, datetime) else self.stream.record(position).recorded_at
        return replace(self.at(self.stream.as_of(position)), moment=when)

    def context(self, transaction: Transaction) -> Context:
        club = transaction.latest(self.club)
        now = transaction.now.astimezone(ZoneInfo(club.state.time_zone))
        seed, members = secrets.randbelow(2**31), club.state.members
        ledgers = cache(partial(ledgers_in, transaction, club.state))
        return Context(
            now, seed, self.caller.role, members, transaction.keep, transaction.warnings, club.position, ledgers
        )

    def speaking(self, language: Language) -> "Access[S]":
        return replace(self, request=replace(self.request, language=language))

    def despite_closing(self) -> "Access[S]":
        """For a write that a closed club takes too. `transact` refuses every other."""
        return replace(self, request=replace(self.request, despite_closing=True))

    def write(self, rests_on: Basis[S], decide: Decide[S]) -> "CommandResult[S]":
        return self.transact(
            rests_on, lambda tx: tx.add(self.stream, decide(tx.latest(self.stream).state, self.context(tx)))
        )

    def transact(self, rests_on: Basis[S], plan: Callable[[Transaction], object]) -> "CommandResult[S]":
        read_at = self.request.read_at.get(self.stream.address.name)

        def guarded(tx: Transaction) -> None:
            club = tx.latest(self.club)
            if club.state.deleted:
                raise _no_such_club()
            if not self.request.despite_closing:
                check_open(club.state)
            if self.admission:
                entered, check = self.admission
                check(Access(self.request, self.caller, club, tx.latest(entered)))
            if read_at is not None:
                check_unchanged(tx.latest(self.stream), read_at, rests_on, self.localizer)
            plan(tx)
            add_final_bulletins(tx, self.context)

        return CommandResult(self, transact(self.request, self.caller.actor, self.stream, guarded))

    def transact_with_club(self, rests_on: Basis[S], plan: Callable[[Transaction], object]) -> "Access[S]":
        """For a plan that adds to the club's log too. Gives both as they are afterwards."""
        club = self.club

        def noted(tx: Transaction) -> None:
            nonlocal club
            plan(tx)
            club = tx.drafts[club.address.id].after

        written = self.transact(rests_on, noted).written
        if written.repeated:  # what was just decided again was not stored
            club = self.request.runtime.journal.load_one(club.address)
        return replace(self, club=club).at(written.after)

    def start_stream(self, kind: StreamKind[T], slug: str, begin: Callable[[Context], Sequence[Event]]) -> "Access[T]":
        """Start a season or a game: its first events, and its entry in the club."""
        started = self.at(Stream(stream_address(kind, self.club.state.id, slug)))

        def plan(tx: Transaction) -> None:
            tx.add(self.club, open_stream(tx.latest(self.club).state, kind.name, slug))
            tx.start(started.stream.address, begin(self.context(tx)))

        return started.transact(nothing, plan).after


class Admission(NamedTuple):
    """A check on the stream that the caller came in by. It must also hold on the state that a write commits on."""

    entered: Stream[Any]
    check: Callable[[Access[Any]], None]


@dataclass(frozen=True)
class CommandResult(Generic[S]):
    """A command that was carried out: now, as a dry run, or earlier under the same idempotency key."""

    access: Access[S]
    written: WriteResult[S]

    @cached_property
    def before(self) -> Access[S]:
        return self.access.at(replace(self.written.before, texts=self.written.after.texts))

    @cached_property
    def after(self) -> Access[S]:
        return self.access.at(self.written.after)

    def event(self, event_type: type[T]) -> T:
        return next(event for event in self.written.events if isinstance(event, event_type))


def club_access(request: RequestContext, club: str) -> Access[Club]:
    caller, (stream,) = request.identify(club_address(club))
    _admit(caller, stream)
    return Access(request, caller, stream, stream)


def stream_access(
    request: RequestContext, kind: StreamKind[S], club: str, slug: str, check: Callable[[Access[S]], None] | None = None
) -> Access[S]:
    caller, (club_stream, stream) = request.identify(club_address(club), stream_address(kind, club, slug))
    _admit(caller, club_stream)
    if caller.season is not None and (kind.name, slug) != ("seasons", caller.season):
        raise Forbidden("wrong_role", "This pass is for something else.")
    access = Access(request, caller, club_stream, _existing(stream))
    if check is None:
        return access
    check(access)
    return replace(access, admission=Admission(stream, check))


@dataclass(frozen=True)
class HostAccess:
    request: RequestContext
    caller: Caller
    stream: Stream[Host]

    @property
    def localizer(self) -> Localizer:
        return Localizer(self.request.language)


def host_access(request: RequestContext) -> HostAccess:
    caller, (stream,) = request.identify(HOST_ADDRESS)
    return HostAccess(request, caller, stream)


ClubAccess = Access[Club]


def _admit(caller: Caller, club: Stream[Club]) -> None:
    if club.position and club.state.deleted:
        raise _no_such_club()
    if caller.role == "public":
        if not (club.position and club.state.public):
            raise no_token()
    elif not club.position or caller.club not in (None, club.state.id):
        raise _no_such_club()


def _no_such_club() -> NotFound:
    return NotFound("not_found", "There is no such club.")


def _existing(stream: Stream[S]) -> Stream[S]:
    if not stream.position:
        listed_at = f"/v1/{stream.address.name.rpartition('/')[0]}"
        raise NotFound(
            "not_found", "The club has no such season or game. GET {path} lists them.", path=listed_at
        ).plainly(say("The club has no such season or game."))
    return stream
