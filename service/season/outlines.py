"""What a read needs of each of a club's seasons, without loading those that have not changed."""

import datetime as dt
from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

from domain.club.seasons import seasons_in_use
from domain.season.side import Span, is_side, span_of
from domain.season.state import Season
from journal.streams import Stream
from service.core.access import Access
from service.core.summaries import summaries
from service.topics.season import SEASON


class Outline(NamedTuple):
    id: str
    first_date: dt.date
    days: tuple[dt.date, ...]
    is_one_day: bool
    finished: bool
    span: Span
    side_said: bool | None
    has_entries: bool
    side: bool = False  # it takes the other seasons to tell, so `with_sides` fills it in


def outlines(access: Access[Any]) -> list[Outline]:
    """Of the seasons that were not put away, in the order they were made."""
    access = access.latest()
    return outlines_of(access, seasons_in_use(access.club.state))


def outlines_of(access: Access[Any], slugs: Iterable[str]) -> list[Outline]:
    seasons = summaries(access.latest(), SEASON, slugs, _outline).values()
    return with_sides(list(seasons), access.club.state.seasons_put_away)


def with_sides(seasons: Sequence[Outline], put_away: Container[str] = ()) -> list[Outline]:
    longer = [one.span for one in seasons if not one.is_one_day and one.id not in put_away]
    return [one._replace(side=is_side(one.side_said, one.span, longer)) for one in seasons]


def is_side_event(access: Access[Season]) -> bool:
    """Of the season as the caller sees it, which may be put away or not stored yet."""
    season, access = access.state, access.latest()
    slugs = [slug for slug in seasons_in_use(access.club.state) if slug != season.id]
    others = summaries(access, SEASON, slugs, _outline) if season.side is None and season.is_one_day else {}
    return is_side(season.side, span_of(season), (one.span for one in others.values()))


def _outline(stream: Stream[Season]) -> Outline:
    season = stream.state
    days, span = tuple(season.days), span_of(season)
    return Outline(
        season.id, season.first_date, days, season.is_one_day, season.finished, span, season.side, season.has_entries
    )
