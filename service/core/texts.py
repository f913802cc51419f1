"""Writes that read or erase the club's texts."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from domain.club import members
from domain.club.context import Context
from domain.club.state import Club
from domain.core.facts import Event
from domain.core.staleness import Basis
from journal.streams import Stream
from service.core.access import ClubAccess, CommandResult
from service.core.transactions import Transaction


def write_erasing(
    access: ClubAccess, basis: Basis[Club], decide: Callable[[Club], Sequence[Event]]
) -> CommandResult[Club]:
    return access.transact(basis, lambda tx: add_erasure(tx, access.club, decide(tx.latest(access.club).state)))


def write_with_names(
    access: ClubAccess, basis: Basis[Club], decide: Callable[[Club, Context, members.Names], list[Event]]
) -> CommandResult[Club]:
    def plan(tx: Transaction) -> None:
        latest = access.latest()
        tx.add(access.stream, decide(latest.state, access.context(tx), latest.localizer.names()))

    return access.transact(basis, plan)


def add_erasure(tx: Transaction, club: Stream[Club], events: Sequence[Event]) -> Stream[Club]:
    """The texts that the events call erased are taken out of the database in the same transaction."""
    before, after = tx.latest(club), tx.add(club, events)
    tx.erase += sorted(after.state.erased_texts - before.state.erased_texts)
    gone = set(tx.erase)
    for stream, draft in tx.drafts.items():  # a text that is erased as it comes in never reaches the disk
        tx.drafts[stream] = replace(draft, texts=[(at, text) for at, text in draft.texts if text.id not in gone])
    return after
