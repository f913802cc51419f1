"""The title race: the standings as they stood after each play day, with today's corrections."""

from collections.abc import Iterator, Mapping
from datetime import date

from domain.league.careers import careers
from domain.season.points import Points
from domain.season.state import Season


def values_by_day(season: Season) -> dict[int, list[Points]]:
    """By member, for each day that has a result. It is zero until they first play."""
    by_member = {member: career.progress for member, career in careers(season).items()}
    days = sorted({day for values in by_member.values() for day in values})
    return {member: list(_on_each(days, values)) for member, values in by_member.items()}


def _on_each(days: list[date], values: Mapping[date, Points]) -> Iterator[Points]:
    value: Points = 0
    for day in days:
        value = values.get(day, value)
        yield value
