"""Erasing a member from every stream of their club, and keeping the bank's later files from bringing them back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from domain.bank.events import MovementMatched
from domain.bank.rows import Book, Details
from domain.bank.traces import movements_in, traces_at_bank
from domain.club import erasing, parts
from domain.club.directory import bare_letters
from domain.club.person import Person
from domain.club.state import Club
from domain.core.staleness import Basis, rests_on
from domain.season.state import Season
from journal.streams import Stream
from service.core.access import Access, ClubAccess, CommandResult
from service.core.rights import Right, needs
from service.core.texts import add_erasure
from service.core.transactions import Transaction
from service.topics import CLUB_STREAM_KINDS


def erase_everywhere(access: Access[Club], member: int) -> CommandResult[Club]:
    def plan(tx: Transaction) -> None:
        latest = access.at(tx.latest(access.club))
        found = texts_about(latest, member, tx.latest)
        add_erasure(tx, access.club, erasing.erase_member(latest.state, member, latest.localizer.club_text, found))

    return access.transact(rests_on(parts.member(member)), plan)


def texts_about(
    access: Access[Club], member: int, take: Callable[[Stream[Any]], Stream[Any]] = lambda stream: stream
) -> dict[str, str]:
    """By id. Given a transaction's `latest` to `take` them with, it holds only while no stream gains a text."""
    person = Person(access.state, erasing.numbers_of(access.state, member), access.localizer.club_text)
    return _texts_about(access, person, [take(stream) for stream in _streams(access)])


def write_bank(
    access: Access[Season], basis: Basis[Season], plan: Callable[[Transaction], object], rows: Sequence[Details] = ()
) -> CommandResult[Season]:
    """A write that may show a movement to be an erased member's, whose texts then go in the same transaction.

    `rows` are those of a file that is imported, of which also the ones that the club had already tell who paid.
    """
    club = access.club

    def plan_and_erase(tx: Transaction) -> None:
        nonlocal club
        plan(tx)
        club, draft = tx.latest(access.club), tx.drafts[access.stream.address.id]
        erased = {one.number for one in club.state.members.values() if one.erased}
        if not erased or not (rows or any(isinstance(one.data, MovementMatched) for one in draft.after.unsaved)):
            return
        latest = access.at(club)
        streams = [draft.after if one.address == draft.after.address else tx.latest(one) for one in _streams(latest)]
        found = _texts_about(latest, Person(club.state, erased, latest.localizer.club_text), streams, rows)
        if events := erasing.erase_texts(club.state, found):
            club = add_erasure(tx, club, events)

    written = access.transact(basis, plan_and_erase).written
    return CommandResult(replace(access, club=club), written)


@needs(Right.BOARD)
def traces_of_member(access: ClubAccess, member: int) -> erasing.Traces:
    return erasing.traces_of(access.state, member, access.localizer.club_text)


@needs(Right.BOARD)
def remarks_about_member(access: ClubAccess, member: int) -> list[str]:
    """What goes with their name, besides its traces."""
    traces = traces_of_member(access, member)
    listed = {one.text_id for one in (*traces.labels, *traces.honours)}
    return list(dict.fromkeys(text for one, text in texts_about(access, member).items() if one not in listed))


def _streams(access: Access[Club]) -> list[Stream[Any]]:
    return [one.stream for kind in CLUB_STREAM_KINDS.values() for one in access.all_streams(kind)]


def _texts_about(
    access: Access[Club], person: Person, streams: Sequence[Stream[Any]], rows: Sequence[Details] = ()
) -> dict[str, str]:
    club, logs = access.state, []
    ours = [access.localizer.club_text(club.bank_account.iban)]
    for stream in streams:
        if isinstance(season := stream.state, Season) and season.treasury.movements:
            book = Book(season, access.at(stream).localizer.text)
            logs.append((book, stream.records()))
            ours += (book.read(one.account) for one in season.treasury.statements)
    at_bank = traces_at_bank(person, movements_in(club, logs, rows))
    accounts = at_bank.accounts - {bare_letters(account) for account in ours if account}
    texts: dict[str, str] = {}
    for stream in (access.club, *streams):
        texts.update(stream.texts)
    found = [*(one.text_id for one in at_bank.texts), *erasing.texts_naming(club, person, accounts, texts)]
    return {one: texts[one] for one in found if one in texts and one not in club.erased_texts}
