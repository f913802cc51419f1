"""Several requests' writes in one commit, since a commit costs more than deciding a deal does."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import TypeVar

from journal.errors import DatabaseUnavailable, WriteConflict
from journal.write_group import NotInAGroup, WriteGroup
from service.runtime import Runtime

T = TypeVar("T")


def write_together(runtime: Runtime, writes: Sequence[Callable[[Runtime], T]]) -> list[T | None]:
    """Their answers. A write that gets None has stored nothing, and must be run again by itself.

    So a write may have no effect outside the journal. A commit that fails is the failure of them all.
    """
    each_alone: list[T | None] = [None] * len(writes)
    with ExitStack() as held:
        group = WriteGroup(runtime.journal, held)
        grouped = replace(runtime, journal=group)
        try:
            answers = [_in_group(write, grouped) for write in writes]
        except DatabaseUnavailable:
            raise  # each would wait as long again
        except Exception:
            return each_alone  # where it will fail again, for its own caller only
        try:
            group.store()
        except WriteConflict:
            return each_alone
        return answers


def _in_group(write: Callable[[Runtime], T], grouped: Runtime) -> T | None:
    try:
        return write(grouped)
    except NotInAGroup:
        return None
