"""Looking back, correcting, and disputes."""

import datetime as dt

from msgspec.structs import asdict, replace

from domain.core.corrections import Corrected
from domain.core.mentions import boompjes_named, members_named
from domain.core.refusals import Forbidden
from domain.core.staleness import rests_on
from domain.league.commands import corrections, disputes
from domain.league.commands.correction_basis import on_corrections
from domain.league.commands.correction_forms import Correction
from domain.league.events.corrections import DisputeRaised, SheetCorrected
from domain.season import parts
from domain.season.calendar import ReasonForm
from domain.season.draw.rounds import PlayersSwapped
from domain.season.sheets.lines import SheetEvent
from domain.season.state import Dispute, Season
from projections.core.feed import EventList
from projections.core.views import Warnings
from projections.league.differences import Difference, SeasonChanges, difference
from projections.league.history import (
    BoompjeHistory,
    DisputeList,
    DisputeStatus,
    DisputeView,
    boompje_history,
    dispute_view,
)
from projections.season.sheets.boompje import BoompjeView
from service.core import feed
from service.core.access import CommandResult
from service.core.paging import PAGE, page
from service.core.rights import Right, needs, not_for_a_card
from service.season.looking_back import with_scores_of
from service.season.seasons import SeasonAccess
from service.season.sheets import get_boompje


class Verdict(DisputeView, frozen=True):
    """A dispute that was upheld, with all that its corrections changed."""

    changes: SeasonChanges
    warnings: Warnings


@needs(Right.SCORE)
def correct_season(access: SeasonAccess, body: Correction) -> Difference:
    """Make a correction, and see what it changed.

    A scorer can only replace, void or insert a line, or undo that, and only until its day is closed.
    """
    return _corrected(
        access.write(on_corrections([body]), lambda season, context: corrections.correct(season, context, body))
    )


@needs(Right.TABLE)
def correct_at_table(access: SeasonAccess, boompje: int, body: Correction) -> BoompjeView:
    """Correct a line of this boompje from the table, which may see nothing of the season beyond it."""
    if corrections.boompje_of_lines(access.state, body) != boompje:
        raise Forbidden("wrong_role", "From the table, only this sheet's lines can be mended.")
    return get_boompje(
        access.write(on_corrections([body]), lambda season, context: corrections.correct(season, context, body)).after,
        boompje,
    )


@needs(Right.READ)
def get_season_changes(
    access: SeasonAccess, *, since: int | dt.datetime, until: int | dt.datetime | None = None
) -> Difference:
    """See what differs between two positions or timestamps. Without `until`, the second is now."""
    before, after = (with_scores_of(access, one) for one in feed.two_moments(access, since, until))
    return _difference(before, after, None)


@needs(Right.READ)
def get_boompje_history(access: SeasonAccess, boompje: int) -> BoompjeHistory:
    """Read every version of every line, with who, when and why, and the running score after each event."""
    access.state.boompje(boompje)
    return boompje_history(access.stream.records(), access.state, boompje, access.localizer)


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


@needs(Right.OWN)
def list_disputes(
    access: SeasonAccess,
    *,
    status: DisputeStatus | None = None,
    boompje: int | None = None,
    after: int = 0,
    limit: int = PAGE,
) -> DisputeList:
    """List disputes. A member's card lists those in that member's name."""
    shown = (number for number, one in access.state.disputes.items() if _may_follow(access, one))
    views = (get_dispute(access, number) for number in shown if number > after)
    matching = (one for one in views if status in (None, one.status) and boompje in (None, one.boompje))
    found, following = page(matching, limit, lambda one: one.dispute)
    return DisputeList(found, following, access.position)


@needs(Right.OWN)
def get_dispute(access: SeasonAccess, dispute: int) -> DisputeView:
    """Read a dispute."""
    if not _may_follow(access, disputes.find_dispute(access.state, dispute)):
        raise not_for_a_card()
    return dispute_view(access.state, dispute, access.position, access.localizer_with_remarks)


@needs(Right.OWN)
def raise_dispute(access: SeasonAccess, body: disputes.DisputeForm) -> DisputeView:
    """Raise a dispute about a boompje or one of its lines. A member's card does so in that member's name only."""
    Right.OWN.check(access.caller, member=body.member)
    if access.caller.member is not None:
        body = replace(body, member=access.caller.member)
    done = access.write(
        parts.on_sheet_and_margin(body.boompje), lambda season, context: disputes.raise_dispute(season, context, body)
    )
    return get_dispute(done.after, done.event(DisputeRaised).dispute)


@needs(Right.BOARD)
def uphold_dispute(access: SeasonAccess, dispute: int, body: disputes.UpholdForm) -> Verdict:
    """Uphold a dispute. All of its corrections are made, or none is."""
    done = access.write(
        on_corrections(body.corrections, parts.dispute(dispute)),
        lambda season, context: disputes.uphold_dispute(season, context, dispute, body),
    )
    changed = _difference(done.before, done.after, None)
    return Verdict(**asdict(get_dispute(done.after, dispute)), changes=changed.changes, warnings=changed.warnings)


@needs(Right.BOARD)
def reject_dispute(access: SeasonAccess, dispute: int, body: ReasonForm) -> DisputeView:
    """Reject a dispute."""
    done = access.write(
        rests_on(parts.dispute(dispute)),
        lambda season, context: disputes.reject_dispute(season, context, dispute, body),
    )
    return get_dispute(done.after, dispute)


def _may_follow(access: SeasonAccess, dispute: Dispute) -> bool:
    return access.caller.member in (None, dispute.raised.data.member)


def _corrected(done: CommandResult[Season]) -> Difference:
    return _difference(done.before, done.after, done.event(Corrected).correction.number)


def _difference(before: SeasonAccess, after: SeasonAccess, correction: int | None) -> Difference:
    return Difference(
        correction, *difference(before.state, after.state, after.localizer), before.position, after.position
    )
