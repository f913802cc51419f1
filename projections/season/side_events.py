"""Side events, as a calendar lists them, and the boompje that free play leads to."""

import datetime as dt
from typing import Annotated

from domain.core.fields import about
from domain.core.glossary import Date, SeasonName, Venue
from domain.season.state import Season
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.sheets.boompje import BoompjeView


class SideDay(View, frozen=True):
    """A play day of a side event."""

    season: str
    name: SeasonName | None
    venue: Venue | None
    date: Date
    starts_at: Annotated[dt.time, about("When it starts, on the club's clock.")]


class ReadyBoompje(BoompjeView, frozen=True):
    season: Annotated[str, about("The id of the side event that it is in.", "play-2026-09-28")]
    path: Annotated[str, about("Its address. Deals go to this, with `/deals` behind it.")]


def side_days(season: Season, localizer: Localizer) -> list[SideDay]:
    name, venue = localizer.season_name(season.id), localizer.venue(season.id)
    return [SideDay(season.id, name, venue, date, season.rules.starts_at) for date in season.days]
