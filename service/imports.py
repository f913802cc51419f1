"""Taking over members and results from rows that were read from a file: all of them, or none."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypeVar

from msgspec import structs

from domain.club.context import Context
from domain.club.directory import NEWCOMERS, Directory
from domain.club.parts import MEMBER_LIST
from domain.club.state import Club
from domain.core.facts import Event, Recorded
from domain.core.mentions import texts_named
from domain.core.staleness import Basis, rests_on
from domain.core.uploads import Choices, Plan, Upload
from domain.imports import members
from domain.imports.choices import (
    ColumnChosen,
    ImportAt,
    SpellingChosen,
    check_choices,
    remember_columns,
    remember_spellings,
)
from domain.imports.members import MemberRow
from domain.imports.resemblance import recognise_first_names
from domain.imports.results import import_results
from domain.imports.rows import ResultRow
from domain.season import parts
from projections.imports import (
    MembersImport,
    PastImports,
    Reading,
    SheetsImport,
    members_import,
    past_imports,
    reading,
    sheets_import,
)
from projections.season.standings.table import standings_view
from service.core.access import Access, ClubAccess
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.roster import directory_of, readable_emails
from service.season.seasons import SeasonAccess

S = TypeVar("S")

FileKind = Literal["members", "results", "bank"]


@needs(Right.BOARD)
def take_members(access: ClubAccess, upload: Upload[MemberRow], choices: Choices) -> MembersImport:
    def decide(club: Club, context: Context, directory: Directory) -> Plan:
        return members.import_members(club, context, directory, upload, readable_emails(access.latest()))

    plan, read, after = _carry_out(access, rests_on(MEMBER_LIST), "members", upload, choices, decide)
    return members_import(upload, read, plan, after.position, after.localizer)


@needs(Right.BOARD)
def take_results(access: SeasonAccess, upload: Upload[ResultRow], choices: Choices) -> SheetsImport:
    decide = partial(import_results, upload=upload, choices=choices)
    plan, read, after = _carry_out(access, rests_on(parts.TITLE), "results", upload, choices, decide)
    standings = standings_view(after.state, None, after.position, after.stream.hash, after.localizer)
    return sheets_import(upload, read, plan, standings, after.localizer)


@needs(Right.READ)
def list_imports(access: SeasonAccess) -> PastImports:
    """List the imports of results, oldest first. The correction `undo_import` takes one back."""
    return past_imports(access.state, access.position, access.localizer)


@needs(Right.BOARD)
def get_reading(access: Access[Any], file: FileKind, upload: Upload[Any], choices: Choices) -> Reading:
    """How the columns and names of a file were read, whether or not it can be imported."""
    directory = directory_of(access, choices)
    if file == "results":
        recognise_first_names(directory, upload.rows)
    return reading(upload, directory, file == "members", access.localizer)


def with_remembered(access: Access[Any], file: FileKind, choices: Choices) -> Choices:
    known = {label: meaning for label, meaning in _columns(access, file).items() if label not in choices.columns}
    return replace(choices, columns={**known, **choices.columns})


def remember_bank_columns(access: SeasonAccess, tx: Transaction, upload: Upload[Any], events: Sequence[Event]) -> None:
    """`access` is the season before the import's `events`."""
    if any(column.chosen for column in upload.columns):
        news = remember_columns(
            access.context(tx), directory_of(access), "bank", _columns(access, "bank"), upload.columns
        )
        if remembered := _made_for(access, events, news):
            tx.add(access.club, remembered)


def chosen_with(access: SeasonAccess, first: Recorded[object]) -> Iterator[str]:
    """The ids of the headings and spellings that an import taught the club. Erased, they are asked about again."""
    for one in access.club.records():
        if isinstance(choice := one.data, ColumnChosen | SpellingChosen):
            # A choice in its first topic names no import, so its time has to do.
            at_once = one.topic.endswith(".v1") and (one.actor, one.recorded_at) == (first.actor, first.recorded_at)
            if at_once or choice.made_for == ImportAt(access.state.id, first.position):
                yield from (text.text_id for text in texts_named(choice))


def _made_for(
    before: Access[Any], events: Sequence[Event], choices: Iterable[ColumnChosen | SpellingChosen]
) -> list[Event]:
    """An import that stores nothing has no position, and cannot be undone."""
    made_for = ImportAt(before.state.id, before.position + 1) if events else None
    return [structs.replace(one, made_for=made_for) for one in choices]


def _columns(access: Access[Any], file: FileKind) -> dict[str, str]:
    chosen = (one for one in access.club.state.columns if one.file == file)
    return {label: one.meaning for one in chosen if (label := access.localizer.club_text(one.heading))}


def _carry_out(
    access: Access[S],
    basis: Basis[S],
    file: FileKind,
    upload: Upload[Any],
    choices: Choices,
    decide: Callable[[S, Context, Directory], Plan],
) -> tuple[Plan, Reading, Access[S]]:
    contexts: list[Context] = []
    plans: list[tuple[Plan, Reading]] = []
    club, in_club = access.club, access.stream.address == access.club.address
    # Newcomers are added before the results are read, and are then found by their names.
    known = {name: member for name, member in choices.names.items() if in_club or member not in NEWCOMERS.values()}

    def plan_at(moment: Access[S]) -> tuple[Plan, Reading]:
        directory = directory_of(moment, Choices(names=known))
        plan = decide(moment.state, contexts[-1], directory)
        return plan, reading(upload, directory, file == "members", moment.localizer)

    def attempt(tx: Transaction) -> None:
        nonlocal club
        context, club = access.context(tx), tx.latest(access.club)
        check_choices(
            context, choices, upload.columns, (row.name for row in upload.rows) if upload.rows else choices.names
        )
        moment, added = replace(access.latest(), club=club), list[Event]()
        if known != choices.names:
            added += members.add_newcomers(club.state, context, directory_of(moment, choices), upload.rows)
            club = tx.add(access.club, added)
            moment, context = replace(moment, club=club), structs.replace(context, members=club.state.members)
        contexts.append(context)
        plans.append(plan_at(moment))
        directory, events = directory_of(moment, choices), plans[-1][0].events
        context.warnings.extend([*upload.cautions, *plans[-1][0].cautions])
        remembered: list[ColumnChosen | SpellingChosen] = [
            *remember_columns(context, directory, file, _columns(moment, file), upload.columns),
            *remember_spellings(context, directory, choices.names),
        ]
        tx.add(access.stream, [*events, *remembered] if in_club else events)
        if remembered and not in_club:
            tx.add(access.club, [*added, *_made_for(moment, events, remembered)])

    done = access.transact(basis, attempt)
    # A retried request would find nothing new, so its answer is worked out on the state before the first try.
    if done.written.repeated:
        return *plan_at(done.before), done.after
    return *plans[-1], replace(access, club=club).at(done.written.after)
