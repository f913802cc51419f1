"""What the bank said about one person: in their own movements, and in others from the same account or name."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from domain.bank.events import MovementMatched
from domain.bank.rows import Book, Details, Known, details_of, recognise
from domain.club.directory import bare_letters
from domain.club.person import Person
from domain.club.state import Club
from domain.core.facts import Recorded, TextRef
from domain.kas.entries import MemberEntry

Log = Iterable[Recorded[object]]

_SHORTEST_ACCOUNT = 10  # some banks write “0” where there is none


class Movement(NamedTuple):
    """`members` are whose reference it carries and whose entries it last was, also if those were reversed since."""

    details: Details
    members: set[int | None]
    texts: tuple[TextRef, ...] = ()


class BankTraces(NamedTuple):
    texts: list[TextRef]
    accounts: set[str]  # in bare letters


def movements_in(club: Club, logs: Sequence[tuple[Book, Log]], rows: Sequence[Details] = ()) -> list[Movement]:
    """With the `rows` of a file, which still say who paid where the club has erased that."""
    stored = {known: movement for book, log in logs for known, movement in _stored(book, log)}
    recognised = recognise(rows, [book for book, _ in logs], club) if rows else {}
    members = {index: stored[known].members for index, known in recognised.items()}
    in_file = (Movement(row, {row.member, *members.get(index, ())}) for index, row in enumerate(rows))
    return [*stored.values(), *in_file]


def traces_at_bank(person: Person, movements: Sequence[Movement]) -> BankTraces:
    """Another member who paid for them loses that movement's texts, and keeps those of their own."""
    texts: list[TextRef] = []
    payers = []
    for details, members, own_texts in movements:
        named = person.is_named_in(details.counterparty)
        if named or not members.isdisjoint(person.numbers):
            texts += own_texts
            if named or not person.another_is_named_in(details.counterparty):
                payers.append(details)
    names = {bare_letters(one.counterparty) for one in payers} - {""}
    accounts = {bare_letters(one.counterparty_account) for one in payers}
    accounts = {account for account in accounts if len(account) >= _SHORTEST_ACCOUNT}
    for details, _, own_texts in movements:
        if bare_letters(details.counterparty) in names or bare_letters(details.counterparty_account) in accounts:
            texts += own_texts
    return BankTraces(texts, accounts)


def _stored(book: Book, log: Log) -> Iterator[tuple[Known, Movement]]:
    season = book.season
    last_match = {one.data.movement: one.data.entries for one in log if isinstance(one.data, MovementMatched)}
    for number, record in season.treasury.movements.items():
        movement, entries = record.data, (season.entries[entry].data for entry in last_match.get(number, ()))
        members = {movement.member, *(entry.member for entry in entries if isinstance(entry, MemberEntry))}
        texts = movement.counterparty, movement.counterparty_account, movement.message
        yield Known(season.id, number), Movement(details_of(movement, book), members, tuple(filter(None, texts)))
