"""What a change of the rules cannot count again. The board is told before it confirms."""

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.messages import say_count
from domain.season.state import Season
from domain.wiezen.sheet import awaits_bidder
from domain.wiezen.tariff import Tariff


def warn_of_unchanged(before: Season, after: Season, context: Context) -> None:
    old, new = before.rules, after.rules
    repriced = _is_repriced(old.tariff, new.tariff)
    sheets = [one for one in after.boompjes.values() if not one.void]
    if repriced and (on_paper := sum(one.totals is not None for one in sheets)):
        message = say_count(
            "{count} sheet was entered as totals from paper, and keeps its scores.",
            "{count} sheets were entered as totals from paper, and keep their scores.",
            on_paper,
        )
        context.warn("totals_unchanged", message)
    imported = sum(not result.void for result in after.results.values())
    if imported and (repriced or (old.place_points, old.ties) != (new.place_points, new.ties)):
        message = say_count(
            "{count} result was imported as points only, and keeps the points of the old scale.",
            "{count} results were imported as points only, and keep the points of the old scale.",
            imported,
        )
        context.warn("results_on_old_scale", message)
    if any(new.tariff.needs_bidder(id) and not old.tariff.needs_bidder(id) for id in new.tariff.by_id) and (
        waiting := sum(awaits_bidder(new.tariff, one.players, row) for one in sheets for row in one.rows)
    ):
        message = say_count(
            "{count} lost deal does not say who bid. Both partners pay for it until the bidder is named.",
            "{count} lost deals do not say who bid. Both partners pay for them until the bidder is named.",
            waiting,
        )
        context.warn("bidder_unknown", message)


def _is_repriced(old: Tariff, new: Tariff) -> bool:
    """Adding a contract, renaming one or switching it off changes no score."""
    return old.fines != new.fines or any(
        (now := new.by_id.get(one.id)) is None or replace(now, name=one.name, enabled=one.enabled) != one
        for one in old.contracts
    )
