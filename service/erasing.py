"""Erasing a member from every stream of their club, and keeping the bank's later files from bringing them back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.bank.events import MovementMatched
from domain.bank.rows import Details
from domain.bank.traces import Imported, Movement, imported_in, movements_in, traces_at_bank
from domain.club import erasing, parts
from domain.club.directory import bare_letters
from domain.club.person import Person
from domain.club.state import Club
from domain.core.staleness import Basis, rests_on
from domain.season.state import Season
from journal.streams import Draft, Stream
from service.core.access import Access, ClubAccess, CommandResult
from service.core.rights import Right, needs
from service.core.summaries import all_texts, summaries
from service.core.texts import add_erasure
from service.core.transactions import Transaction
from service.topics.season import SEASON


def erase_everywhere(access: Access[Club], member: int) -> CommandResult[Club]:
    def plan(tx: Transaction) -> None:
        latest = access.latest()
        found = texts_about(latest, member)
        add_erasure(tx, access.club, erasing.erase_member(latest.state, member, latest.localizer.club_text, found))

    return access.despite_closing().transact(rests_on(parts.member(member)), plan)


def texts_about(access: Access[Club], member: int) -> dict[str, str]:
    """By id."""
    person = Person(access.state, erasing.numbers_of(access.state, member), access.localizer.club_text)
    return _texts_about(access, person)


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
        club, added = tx.latest(access.club), (one for draft in tx.drafts.values() for one in draft.after.unsaved)
        erased = {one.number for one in club.state.members.values() if one.erased}
        if not erased or not (rows or any(isinstance(one.data, MovementMatched) for one in added)):
            return
        latest = access.at(club)
        found = _texts_about(latest, Person(club.state, erased, latest.localizer.club_text), tx.drafts.values(), rows)
        if events := erasing.erase_texts(club.state, found):
            planned = tx.drafts[club.address.id].after.unsaved if club.address.id in tx.drafts else ()
            club = add_erasure(tx, club, [*(record.data for record in planned), *events])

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


def movements_of_club(access: Access[Club], texts: Mapping[str, str]) -> list[Movement]:
    return movements_in(access.state, summaries(access, SEASON, access.state.stream_ids(SEASON.name), _imported), texts)


def _imported(stream: Stream[Season]) -> Imported:
    return imported_in(stream.state, stream.records())


def _texts_about(
    access: Access[Club], person: Person, drafts: Iterable[Draft[Any]] = (), rows: Sequence[Details] = ()
) -> dict[str, str]:
    club, texts = access.state, all_texts(access)
    seasons = summaries(access, SEASON, club.stream_ids(SEASON.name), _imported)
    for draft in drafts:
        texts.update((text.id, text.body) for _, text in draft.texts)
        if isinstance(season := draft.after.state, Season):
            seasons[season.id] = _imported(draft.after)
    at_bank = traces_at_bank(person, movements_in(club, seasons, texts, rows))
    ours = [club.bank_account.iban, *(account for season in seasons.values() for account in season.accounts)]
    accounts = at_bank.accounts - {bare_letters(texts.get(one.text_id, "")) for one in ours if one}
    found = [*(one.text_id for one in at_bank.texts), *erasing.texts_naming(club, person, accounts, texts)]
    return {one: texts[one] for one in found if one in texts}
