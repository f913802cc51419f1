"""Raising a dispute, and settling it."""

from msgspec.structs import asdict, replace

from domain.core.glossary import ReasonForm
from domain.core.staleness import rests_on
from domain.corrections import disputes
from domain.corrections.correcting import on_corrections
from domain.corrections.disputes import DisputeForm, DisputeRaised, UpholdForm
from domain.season import parts
from domain.season.state import Dispute
from projections.core.views import Warnings
from projections.corrections.differences import SeasonChanges
from projections.corrections.history import DisputeList, DisputeStatus, DisputeView, dispute_view
from service.core.paging import PAGE, page
from service.core.rights import Right, needs, not_for_a_card
from service.corrections.correcting import difference_between, write_corrections
from service.season.seasons import SeasonAccess


class Verdict(DisputeView, frozen=True):
    """A dispute that was upheld, with all that its corrections changed."""

    changes: SeasonChanges
    warnings: Warnings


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
def raise_dispute(access: SeasonAccess, body: DisputeForm) -> DisputeView:
    """Raise a dispute about a boompje or one of its lines. A member's card does so in that member's name only."""
    Right.OWN.check(access.caller, member=body.member)
    if access.caller.member is not None:
        body = replace(body, member=access.caller.member)
    done = access.write(
        disputes.on_disputed_line(body), lambda season, context: disputes.raise_dispute(season, context, body)
    )
    return get_dispute(done.after, done.event(DisputeRaised).dispute)


@needs(Right.BOARD)
def uphold_dispute(access: SeasonAccess, dispute: int, body: UpholdForm) -> Verdict:
    """Uphold a dispute. All of its corrections are made, or none is."""
    done = write_corrections(
        access,
        on_corrections(body.corrections, parts.dispute(dispute)),
        lambda season, context: disputes.uphold_dispute(season, context, dispute, body),
    )
    changed = difference_between(done.before, done.after, None)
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
