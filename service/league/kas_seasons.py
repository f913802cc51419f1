"""The other seasons that a kas has to do with."""

from collections.abc import Iterator

from domain.league import kas
from domain.league.commands.carry_over import not_carried
from domain.league.events.money import Carried, CarriedIn, CarriedOut
from domain.league.season import Season
from service.league.seasons import SeasonAccess
from service.topics.league import SEASON


def other_seasons(access: SeasonAccess) -> list[SeasonAccess]:
    """All but this one and those that were put away."""
    club = access.club.state
    skipped = {access.state.id, *club.seasons_put_away}
    return [access.other_stream(SEASON, slug) for slug in club.stream_ids(SEASON.name) if slug not in skipped]


def carriable(access: SeasonAccess) -> list[Season]:
    """The earlier seasons that have not handed their kas on, the latest first."""
    return not_carried(access.state, (one.state for one in other_seasons(access)))


def carry_chain(access: SeasonAccess, direction: type[Carried]) -> Iterator[SeasonAccess]:
    """Each as it was at the moment that `access` looks at."""
    link = access
    while slug := kas.carried_with(link.state, direction):
        link = access.other_stream(SEASON, slug)
        if access.moment:
            link = link.as_of(access.moment)
        yield link


def linked(access: SeasonAccess) -> kas.Linked:
    earlier, later = ([one.state for one in carry_chain(access, direction)] for direction in (CarriedIn, CarriedOut))
    return kas.Linked(earlier, later)
