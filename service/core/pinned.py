"""A write that rests on a look from before it began, which its transaction takes again."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from domain.core.refusals import Refusal
from domain.core.staleness import Basis
from service.core.access import Access, ClubAccess, CommandResult, HostAccess
from service.core.early_reads import operation_scope
from service.core.transactions import Transaction

S = TypeVar("S", covariant=True)
R = TypeVar("R")


@dataclass(frozen=True, kw_only=True)
class _Pinned(Access[S]):
    check: Callable[[Transaction], None]

    def transact(self, rests_on: Basis[S], plan: Callable[[Transaction], object]) -> CommandResult[S]:
        def checked(tx: Transaction) -> None:
            self.check(tx)
            plan(tx)

        return super().transact(rests_on, checked)


def _checking(access: Access[S], check: Callable[[Transaction], None]) -> Access[S]:
    return _Pinned(**{field.name: getattr(access, field.name) for field in fields(Access)}, check=check)


def pinned(access: Access[S], moved: Refusal) -> Access[S]:
    """The same access, but its write is refused with `moved` if another gets in first."""

    def unmoved(tx: Transaction) -> None:
        if tx.latest(access.stream).hash != access.stream.hash:
            raise moved

    return _checking(access, unmoved)


class _ChoiceChangedError(Exception):
    pass


def write_to_chosen(
    access: ClubAccess, choose: Callable[[ClubAccess], Access[S]], write: Callable[[Access[S]], R]
) -> R:
    """For a command that reads other streams to find the one it writes to. It starts over if the choice changes."""
    with operation_scope(tells_caller=False):
        chosen, repeats = choose(access), is_retry(access)

    def still_chosen(_: Transaction) -> None:
        if not repeats and choose(access.latest()).stream.address != chosen.stream.address:
            raise _ChoiceChangedError

    try:
        return write(_checking(chosen, still_chosen))
    except _ChoiceChangedError:
        return write_to_chosen(access.at(access.request.runtime.journal.load_one(access.club.address)), choose, write)


def is_retry(access: Access[Any] | HostAccess) -> bool:
    """Its idempotency key was used, so it will store nothing."""
    once = access.request.idempotency
    return bool(once and access.request.runtime.journal.receipt(access.caller.actor, once.key))
