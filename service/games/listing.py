"""A club's games of one kind."""

from typing import Any

from domain.club.state import Club
from domain.core.refusals import Impossible
from domain.games.settling import outstanding
from journal.streams import StreamKind
from projections.games.ledgers import game_name, status
from projections.games.totals import GameSummary, GameTotals, totals
from service.core.access import Access
from service.core.paging import page


def summaries(
    access: Access[Club], kind: StreamKind[Any], after: str | None, limit: int
) -> tuple[list[GameSummary], str | None]:
    """A page of games in the order they were started, and the `after` of the next page."""
    slugs = access.state.stream_ids(kind.name)
    if after is not None and after not in slugs:
        raise Impossible("unknown_game", "The club has no such game.", field="after")
    shown, following = page(slugs if after is None else slugs[slugs.index(after) + 1 :], limit, str)
    return [_summary(access.other_stream(kind, slug)) for slug in shown], following


def club_totals(access: Access[Club], kind: StreamKind[Any]) -> GameTotals:
    return totals([game.state for game in access.all_streams(kind)], access.position, access.localizer)


def _summary(access: Access[Any]) -> GameSummary:
    game, started_at = access.state, access.stream.record(1).recorded_at
    settled = game.finished and not any(outstanding(game).values())
    name = game_name(game, access.localizer)
    return GameSummary(game.id, status(game), settled, tuple(game.balances()), len(game.rows), started_at, name)
