"""A write that must find its stream exactly as its caller checked it."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from domain.core.refusals import Refusal
from domain.core.staleness import Basis
from service.core.access import Access, CommandResult, HostAccess
from service.core.transactions import Transaction

S = TypeVar("S", covariant=True)


@dataclass(frozen=True, kw_only=True)
class _Pinned(Access[S]):
    moved: Refusal

    def transact(self, rests_on: Basis[S], plan: Callable[[Transaction], object]) -> CommandResult[S]:
        def unmoved(tx: Transaction) -> None:
            if tx.latest(self.stream).hash != self.stream.hash:
                raise self.moved
            plan(tx)

        return super().transact(rests_on, unmoved)


def pinned(access: Access[S], moved: Refusal) -> Access[S]:
    """The same access, but its write is refused with `moved` if another gets in first."""
    return _Pinned(**{field.name: getattr(access, field.name) for field in fields(access)}, moved=moved)


def is_retry(access: Access[Any] | HostAccess) -> bool:
    """Its idempotency key was used, so it will store nothing."""
    once = access.request.idempotency
    return bool(once and access.request.runtime.journal.receipt(access.caller.actor, once.key))
