"""What the bank said about one person: in their own movements, and in others from the same account or name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from domain.bank.events import MovementImported, MovementMatched
from domain.bank.rows import Details, Known, details_of, recognise
from domain.club.directory import bare_letters
from domain.club.person import Person
from domain.club.state import Club
from domain.core.facts import Recorded, TextRef
from domain.kas.entries import MemberEntry
from domain.season.state import Season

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


class Imported(NamedTuple):
    """What a season has from the bank, without the texts."""

    movements: list[tuple[MovementImported, set[int | None]]]  # each with its `Movement.members`
    accounts: list[TextRef]  # the club's own, as its statements gave them


def imported_in(season: Season, log: Log) -> Imported:
    last_match = {one.data.movement: one.data for one in log if isinstance(one.data, MovementMatched)}
    movements = []
    for number, record in season.treasury.movements.items():
        match = last_match.get(number, MovementMatched(number, (), booked=False))
        entries = (season.entries[entry].data for entry in match.entries)
        members = {record.data.member, *(entry.member for entry in entries if isinstance(entry, MemberEntry))}
        movements.append((record.data, {*members, *record.data.shared_by, *(one.member for one in match.elsewhere)}))
    return Imported(movements, [one.data.account for one in season.treasury.statements if one.data.account])


def movements_in(
    club: Club, seasons: Mapping[str, Imported], texts: Mapping[str, str], rows: Sequence[Details] = ()
) -> list[Movement]:
    """With the `rows` of a file, which still say who paid where the club has erased that."""

    def read(text: TextRef | None) -> str | None:
        return texts.get(text.text_id) if text else None

    stored = {
        Known(season, one.movement): Movement(details_of(one, read), members, _about_payer(one))
        for season, imported in seasons.items()
        for one, members in imported.movements
    }
    recognised = recognise(rows, {known: one.details for known, one in stored.items()}, club) if rows else {}
    members = {index: stored[known].members for index, known in recognised.items()}
    in_file = (Movement(row, {*row.references, *members.get(index, ())}) for index, row in enumerate(rows))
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


def _about_payer(movement: MovementImported) -> tuple[TextRef, ...]:
    return tuple(filter(None, (movement.counterparty, movement.counterparty_account, movement.message)))
