"""Taking over members and results from rows that were read from a file: all of them, or none."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from domain.bases import Basis
from domain.club import imports as club_imports
from domain.club.bases import member_list
from domain.club.directory import Directory
from domain.context import Context
from domain.league.bases.title import title
from domain.league.imports.plan import DamesChoice, import_results
from domain.league.imports.rows import ResultRow
from domain.uploads import Plan, Upload
from projections.imports import MembersImport, SheetsImport, members_import, sheets_import
from projections.localizer import name_order
from service.access import Access
from service.clubs import ClubAccess
from service.league.seasons import SeasonAccess
from service.rights import Right, needs
from service.transactions import Transaction

S = TypeVar("S")


@needs(Right.BOARD)
def take_members(access: ClubAccess, upload: Upload[club_imports.MemberRow]) -> MembersImport:
    plan, after = _carry_out(access, member_list, partial(club_imports.import_members, upload=upload))
    return members_import(upload, plan, after.position, after.localizer)


@needs(Right.BOARD)
def take_results(
    access: SeasonAccess, upload: Upload[ResultRow], dames: DamesChoice | None, accept_reason: str | None
) -> SheetsImport:
    plan, after = _carry_out(
        access, title, partial(import_results, upload=upload, dames=dames, accept_reason=accept_reason)
    )
    return sheets_import(upload, plan, after.position, after.localizer)


def _carry_out(
    access: Access[S], rests_on: Basis[S], decide: Callable[[S, Context, Directory], Plan]
) -> tuple[Plan, Access[S]]:
    contexts: list[Context] = []
    plans: list[Plan] = []

    def plan_at(moment: Access[S]) -> Plan:
        directory = Directory(moment.club.state.members, moment.localizer.names(), lambda name: name_order(name)[0])
        return decide(moment.state, contexts[-1], directory)

    def attempt(tx: Transaction) -> None:
        contexts.append(access.context(tx))
        plans.append(plan_at(access.at(tx.latest(access.stream))))
        tx.add(access.stream, plans[-1].events)

    done = access.transact(rests_on, attempt)
    # A retried request would find nothing new, so its answer is worked out on the state before the first try.
    return plan_at(done.before) if done.written.repeated else plans[-1], done.after
