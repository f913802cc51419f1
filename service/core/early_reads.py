"""Stops an operation that reads another stream first and writes afterwards: no commit would check what it read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from journal.streams import StreamAddress


@dataclass
class _Operation:
    read: set[str]
    wrote: bool = False


_running: ContextVar[_Operation | None] = ContextVar("running_operation", default=None)


@contextmanager
def operation_scope(*, tells_caller: bool = True) -> Iterator[None]:
    """An operation and its caller answer for each other's reads, but not for those that make the answer to a write."""
    caller = _running.get()
    operation = _Operation(set(caller.read if caller else ()))
    token = _running.set(operation)
    try:
        yield
    finally:
        _running.reset(token)
        if caller and tells_caller and not operation.wrote:
            caller.read = operation.read


def note_reads(addresses: Iterable[StreamAddress[Any]]) -> None:
    """Those outside a transaction."""
    if operation := _running.get():
        operation.read.update(address.name for address in addresses)


def begin_write(address: StreamAddress[Any]) -> None:
    """The stream that is written to may have been read, since the plan is given it afresh."""
    if operation := _running.get():
        if early := operation.read - {address.name}:
            raise RuntimeError(f"{min(early)} was read before the write began: read it in the plan or the decision")
        operation.wrote = True
