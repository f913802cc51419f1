"""Taking a whole import of a bank's file back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from domain.bank.events import MovementEvent, MovementMatched
from domain.bank.matching import Bank
from domain.club.context import Context
from domain.core.facts import Event, Part, Recorded
from domain.core.mentions import texts_named
from domain.core.messages import Message, say
from domain.core.refusals import Conflict, NotFound
from domain.kas.audit import TreasuryEvent
from domain.kas.book import book_of
from domain.kas.entries import EntryReversed
from domain.kas.ledger import Statement
from domain.kas.slips import warn_if_signed, warn_of_slips
from domain.season import parts
from domain.season.state import Season, Treasury


class StatementUndone(TreasuryEvent, frozen=True):
    """Its movements and its balance go. The events that follow it reverse what was booked from them."""

    statement: int  # counts the season's imports from 1

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        gone = treasury.movements_of(self.statement)
        command = treasury.statements[self.statement - 1].last
        return replace(
            treasury,
            undone=treasury.undone | {self.statement},
            movements_undone=treasury.movements_undone + len(gone),
            movements={number: one for number, one in treasury.movements.items() if number not in gone},
            matches={number: one for number, one in treasury.matches.items() if number not in gone},
            set_aside={number: one for number, one in treasury.set_aside.items() if number not in gone},
            balances=tuple(one for one in treasury.balances if one.last != command),
        )

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.TREASURY, parts.TRANSFERS, parts.BANK_BALANCES)

    def in_words(self) -> Message:
        return say("An import is undone.")


class Undoing(NamedTuple):
    events: list[Event]
    texts: list[str]  # the ids of those to erase


def undo_statement(
    season: Season, context: Context, log: Sequence[Recorded[object]], number: int, reason: str
) -> Undoing:
    """An entry that the book had of itself stays, and so does one that another file's movement now bears out."""
    treasury, bank = season.treasury, Bank(book_of(season, context))
    if not 1 <= number <= len(treasury.statements):
        raise NotFound("not_found", "There is no import {number}.", number=number)
    if number in treasury.undone:
        raise Conflict("already_undone", "This import was undone already.")
    gone = treasury.movements_of(number)
    about = [one.data for one in log if isinstance(one.data, MovementEvent) and one.data.movement in gone]
    booked = {entry for one in about if isinstance(one, MovementMatched) and one.booked for entry in one.entries}
    booked -= {
        entry.number
        for entry, movement in bank.transfers
        if entry.season == season.id and movement and not (movement.season == season.id and movement.number in gone)
    }
    entries = [entry for one in sorted(booked) if (entry := bank.book.own.entries[one - 1]).in_force]
    note = context.remark(reason)
    # Each on its entry's own date, so that the book of every day is as it was before.
    reversals = [
        EntryReversed(entry, one.date, one.number, one.member, note)
        for entry, one in enumerate(entries, len(season.entries) + 1)
    ]
    statement = bank.book.own.statements[number - 1]
    warn_if_signed(bank.book, context, statement.first)
    for reversal in (one for one in reversals if one.posting(season).cash):
        warn_of_slips(season, bank.book, context, [reversal])
    _warn_of_later_files(bank, context, statement)
    said = [treasury.statements[number - 1].data, *about, *(season.entries[one].data for one in booked)]
    return Undoing([StatementUndone(number), *reversals], [text.text_id for one in said for text in texts_named(one)])


def _warn_of_later_files(bank: Bank, context: Context, undone: Statement) -> None:
    """They left out the rows that this import had brought in, and the log does not say which."""
    for one in (one for ledger in bank.book.ledgers.values() for one in ledger.statements):
        overlaps = one.first <= undone.last and undone.first <= one.last
        if overlaps and one is not undone and not one.undone and one.entered >= undone.entered:
            message = say(
                "The file of {first} to {last} has some of the same days. Import it again afterwards.",
                first=one.first,
                last=one.last,
            )
            context.warn("files_overlap", message)
