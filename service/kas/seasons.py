"""The other seasons that a kas has to do with."""

from collections.abc import Iterator

from domain.kas import book
from domain.kas.book import Linked
from domain.kas.entries import Carried, CarriedIn, CarriedOut
from domain.season.state import Season
from service.season.outlines import Outline, carried_from, outlines, remainders
from service.season.seasons import SeasonAccess
from service.topics.season import SEASON


def other_seasons(access: SeasonAccess) -> list[SeasonAccess]:
    """All but this one and those that were put away."""
    club = access.club.state
    skipped = {access.state.id, *club.seasons_put_away}
    return [access.other_stream(SEASON, slug) for slug in club.stream_ids(SEASON.name) if slug not in skipped]


def outlines_before(access: SeasonAccess) -> list[Outline]:
    """The latest first."""
    season = access.state
    earlier = (one for one in outlines(access) if one.id != season.id and one.first_date < season.first_date)
    return sorted(earlier, key=lambda one: one.first_date, reverse=True)


def carriable(access: SeasonAccess) -> list[str]:
    """The earlier seasons that have not handed their kas on, the latest first."""
    return [one.id for one in outlines_before(access) if not one.carried_to]


def carry_chain(access: SeasonAccess, direction: type[Carried]) -> Iterator[SeasonAccess]:
    """Each as it was at the moment that `access` looks at."""
    link = access
    while slug := book.carried_with(link.state, direction):
        link = access.other_stream(SEASON, slug)
        if access.moment:
            link = link.as_of(access.moment)
        yield link


def left_behind(access: SeasonAccess) -> list[Season]:
    """Of the seasons that were carried into this one, directly or through another, those that changed since."""
    if access.moment:
        return [one.state for one in carry_chain(access, CarriedIn) if not book.remainder(one.state).is_empty]
    chain, slug = [], book.carried_with(access.state, CarriedIn)
    while slug:
        chain.append(slug)
        slug = carried_from(access, slug)
    changed = (slug for slug, left in remainders(access, chain).items() if not left.is_empty)
    return [access.other_stream(SEASON, slug).state for slug in changed]


def linked(access: SeasonAccess) -> Linked:
    return Linked(left_behind(access), [one.state for one in carry_chain(access, CarriedOut)])
