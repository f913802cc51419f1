"""The files of results that a season has taken in."""

import datetime as dt
from typing import Annotated

from domain.core.glossary import ACTOR, Position, RecordedAt
from domain.corrections.imports import payments_of
from domain.season.state import Import, Season
from projections.core.localizer import Localizer
from projections.core.views import ActorView, View


class PastImport(View, frozen=True):
    """`position` is the one that the import answered with. `paid` is the sum of the payments that it booked."""

    position: Position
    recorded_at: RecordedAt
    actor: Annotated[ActorView, ACTOR]
    days: list[dt.date]
    boompjes: tuple[int, ...]
    results: tuple[int, ...]
    paid: int
    undone_by: int | None


class PastImports(View, frozen=True):
    imports: list[PastImport]
    position: Position


def past_imports(season: Season, position: int, localizer: Localizer) -> PastImports:
    views = [_view(season, made, localizer) for made in season.imports.values() if not made.may_be_typed]
    return PastImports(views, position)


def _view(season: Season, made: Import, localizer: Localizer) -> PastImport:
    days = {season.boompjes[number].date for number in made.boompjes}
    days |= {season.results[number].date for number in made.results}
    return PastImport(
        made.first.last,
        made.first.recorded_at,
        localizer.actor(made.first.actor),
        sorted(days),
        made.boompjes,
        made.results,
        sum(one.amount for one in payments_of(season, made)),
        made.undone_by,
    )
