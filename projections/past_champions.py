from domain.club.past_champions import season_name
from domain.club.state import Club
from projections.league.championship import RollOfHonour
from projections.localizer import Localizer
from projections.views import View


class PastChampion(View, frozen=True):
    """`name` is null once it is erased."""

    entry: int
    season: str
    start_year: int
    name: str | None


class PastChampionList(View, frozen=True):
    """Latest first."""

    past_champions: list[PastChampion]
    position: int


class WholeRollOfHonour(RollOfHonour, frozen=True):
    """The seasons that have been decided, and the past champions that the board added. Both are latest first."""

    past_champions: list[PastChampion]


def past_champions(club: Club, localizer: Localizer) -> list[PastChampion]:
    return [
        PastChampion(one.entry, season_name(one.start_year), one.start_year, localizer.club_text(one.name))
        for one in sorted(club.past_champions.values(), key=lambda one: -one.start_year)
    ]
