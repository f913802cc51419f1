"""The answer to an import of a bank's file."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import field

from domain.bank import matching
from domain.bank.events import MovementImported
from domain.bank.rows import Details, Known
from domain.club.state import Club
from domain.core.fields import about
from domain.core.glossary import Amount, Date, Member, Position
from projections.bank.movements import SHARED_BY, movement_views
from projections.core.views import View
from projections.kas.reader import BookReader


class StatementRow(View, frozen=True):
    """`status` is `booked` only where this import made the payment. A row that was left out has no `movement`."""

    date: Date
    amount: Amount
    member: Member | None
    status: matching.Status
    suggested: int | None
    shared_by: Annotated[tuple[int, ...], SHARED_BY]
    counterparty: str
    message: str
    movement: int | None
    new: bool


class BankImport(View, frozen=True):
    """`columns` has the heading that each meaning was read from."""

    movements: list[StatementRow]
    added: int
    already_there: int
    balance_noted: bool
    columns: dict[str, str]
    position: Position
    number: Annotated[int | None, about("The number by which it is undone. Null if it stored nothing.")] = field(
        name="import"
    )


def imported_rows(
    reader: BookReader, rows: Sequence[Details], known: Mapping[int, Known], written: Sequence[object]
) -> Iterator[StatementRow]:
    """The book holds the import already, and `written` are its events."""
    added = {event.movement for event in written if isinstance(event, MovementImported)}
    movements = (reader.book.movement_at(reader.book.address(*one)) for one in known.values())
    views = dict(zip(known, movement_views(reader, movements), strict=True))
    for index, row in enumerate(rows):
        view = views.get(index)
        stored = reader.open(view.season).season.treasury.movement(view.number) if view else None
        texts = row.shared_by, *_unless_erased(row, stored, reader.localizer.club)
        if view:
            new = view.movement in added
            status: matching.Status = "matched" if view.status == "booked" and not new else view.status
            yield StatementRow(row.date, row.amount, view.member, status, view.suggested, *texts, view.movement, new)
        else:
            status = "open" if row.amount else "matched"
            yield StatementRow(row.date, row.amount, row.member, status, None, *texts, None, False)


def _unless_erased(row: Details, stored: MovementImported | None, club: Club | None) -> tuple[str, str]:
    """The file still has the name and the message that the club has erased."""
    if club and any(club.members[member].erased for member in row.references):
        return "", ""
    kept = (stored.counterparty, stored.message) if stored else (None, None)
    name_gone, message_gone = (club and text and text.text_id in club.erased_texts for text in kept)
    return "" if name_gone else row.counterparty, "" if message_gone else row.message
