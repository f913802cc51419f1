"""Looking back at a season, and correcting it."""

import datetime as dt
from typing import cast

from msgspec.structs import asdict

from domain.club.erasing import erase_texts
from domain.core.corrections import Corrected
from domain.core.mentions import boompjes_named, members_named
from domain.core.messages import Message
from domain.core.refusals import Forbidden
from domain.core.staleness import Basis
from domain.corrections import correcting
from domain.corrections.correcting import Correction
from domain.corrections.events import SheetCorrected
from domain.corrections.imports import ImportUndone
from domain.season.draw.rounds import PlayersSwapped
from domain.season.sheets.lines import SheetEvent
from domain.season.state import Season, SeasonEvent
from projections.core.feed import EventList
from projections.corrections.differences import Difference, difference
from projections.corrections.history import BoompjeHistory, boompje_history
from projections.corrections.sentences import SeasonCorrectionList, SeasonCorrectionView, correction_summary
from projections.season.sheets.boompje import BoompjeView
from service.core import feed
from service.core.access import CommandResult, Decide
from service.core.paging import PAGE
from service.core.rights import Right, needs
from service.core.texts import add_erasure
from service.core.transactions import Transaction
from service.imports import chosen_with
from service.kas.reading import owed_elsewhere
from service.season.looking_back import with_scores_of
from service.season.seasons import SeasonAccess
from service.season.sheets import get_boompje
from service.topics.season import SEASON


@needs(Right.SCORE)
def correct_season(access: SeasonAccess, body: Correction) -> Difference:
    """Make a correction, and see what it changed.

    A scorer can only replace, void or insert a line, or undo that, and only until its day is closed.
    """
    done = write_corrections(
        access, correcting.on_corrections([body]), lambda season, context: correcting.correct(season, context, body)
    )
    return difference_between(done.before, done.after, done.event(Corrected).correction.number)


def write_corrections(access: SeasonAccess, basis: Basis[Season], decide: Decide[Season]) -> CommandResult[Season]:
    """With an import that is undone go the choices that were made for it."""

    def plan(tx: Transaction) -> None:
        season = tx.latest(access.stream).state
        tx.add(access.stream, events := decide(season, access.context(tx)))
        if undone := [season.imports[one.position].first for one in events if isinstance(one, ImportUndone)]:
            latest = access.latest()
            chosen = (text for first in undone for text in chosen_with(latest, first))
            add_erasure(tx, access.club, erase_texts(latest.club.state, chosen))

    return access.transact(basis, plan)


@needs(Right.TABLE)
def correct_at_table(access: SeasonAccess, boompje: int, body: Correction) -> BoompjeView:
    """Correct a line of this boompje from the table, which may see nothing of the season beyond it."""
    if correcting.boompje_of_lines(access.state, body) != boompje:
        raise Forbidden("wrong_role", "From the table, only this sheet's lines can be mended.")
    done = access.write(
        correcting.on_corrections([body]), lambda season, context: correcting.correct(season, context, body)
    )
    return get_boompje(done.after, boompje)


@needs(Right.READ)
def get_season_changes(
    access: SeasonAccess, *, since: int | dt.datetime, until: int | dt.datetime | None = None
) -> Difference:
    """See what differs between two positions or timestamps. Without `until`, the second is now."""
    before, after = (with_scores_of(access, one) for one in feed.two_moments(access, since, until))
    return difference_between(before, after, None)


@needs(Right.READ)
def get_boompje_history(access: SeasonAccess, boompje: int) -> BoompjeHistory:
    """Read every version of every line, with who, when and why, and the running score after each event."""
    access.state.boompje(boompje)
    return boompje_history(access.stream.records(), boompje, access.localizer)


@needs(Right.FEED)
def list_events(
    access: SeasonAccess,
    *,
    after: int = 0,
    limit: int = PAGE,
    type: str | None = None,
    boompje: int | None = None,
    member: int | None = None,
) -> EventList:
    """Read the events, oldest first.

    `type` takes one type, or several with commas between them. `member` gives the events that name them, and all
    that happened at their tables. A table pass must give its own `boompje`, and gets what was written on that sheet.
    """
    at_table = access.caller.boompje is not None
    if at_table and boompje is None:
        raise Forbidden("wrong_role", "A table pass reads only its own sheet's events. Ask with “boompje”.")
    tables = {number for number, one in access.state.boompjes.items() if member in one.players} if member else set()

    def concerns(event: object) -> bool:
        if at_table and not isinstance(event, SheetEvent | SheetCorrected | PlayersSwapped):
            return False
        if boompje is not None and boompje not in boompjes_named(event):
            return False
        return member is None or member in members_named(event) or not tables.isdisjoint(boompjes_named(event))

    return feed.feed(access, after, limit, type, concerns)


@needs(Right.READ)
def list_corrections(access: SeasonAccess, *, after: int = 0, limit: int = PAGE) -> SeasonCorrectionList:
    """List the corrections: what each changed, who made it and why."""
    listed, applied = feed.list_corrections(access, after=after, limit=limit), access.state.corrections
    views = [
        SeasonCorrectionView(**asdict(one), summary=correction_summary(applied[one.correction], access.localizer))
        for one in listed.corrections
    ]
    return SeasonCorrectionList(views, listed.next, listed.position)


def event_label(type: str) -> Message:
    """The heading of a season's event of this type. Every type has a first topic."""
    return cast(SeasonEvent, SEASON.mapper.versions[f"{type}.v1"].working).label


def difference_between(before: SeasonAccess, after: SeasonAccess, correction: int | None) -> Difference:
    changes = difference(before.state, after.state, after.localizer, owed_elsewhere(after))
    return Difference(correction, *changes, before.position, after.position)
