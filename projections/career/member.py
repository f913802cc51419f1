"""One member's career: all their finished boompjes, in every season and side event."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Annotated, TypeVar

from msgspec.structs import asdict

from domain.core import glossary
from domain.core.fields import about
from domain.core.glossary import Dames, Date, Member, Name, Rank, Side
from domain.wiezen.presets import name_of
from domain.wiezen.tariff import PLAYERS
from projections.career.tallies import Years, added
from projections.core.localizer import Localizer
from projections.core.views import View

FEWEST_DEALS = 10  # that a pair must have declared before it is called the best

K = TypeVar("K", int, str)


class CareerTotals(View, frozen=True):
    member: Member
    name: Name | None
    boompjes: Annotated[int, about("Finished and not void, past the cap too. No tiebreaks and no imported points.")]
    on_paper: Annotated[int, about("How many of them are paper totals, which say nothing of contracts or partners.")]
    imported: Annotated[int, about("Further results of which only the points are known. They count for ranks alone.")]
    places: Annotated[list[int], about("How often first, second and so on. Equal scores share a place.")]
    score: Annotated[int, about("The card scores, added up.")]
    dames: Dames
    titles: Annotated[int, about("Seasons won, alone or shared. Side events and past champions do not count.")]


class DayRank(View, frozen=True, gc=False):
    date: Date
    rank: Rank | None


class CareerSeason(View, frozen=True):
    season: str
    side: Side
    first_day: Date
    rank: Annotated[int | None, about("As in its standings. Null for a guest, and below the season's `minimum`.")]
    final_place: Annotated[int | None, about("The place after the title was settled. Null until then.")]
    ranked: Annotated[int, about("How many players have a rank.")]
    played: glossary.Played
    days: Annotated[list[DayRank], about("The rank after each play day from their first, as it counts today.")]

    @property
    def place(self) -> int | None:
        return self.final_place or self.rank


class CareerContract(View, frozen=True):
    """Each declarer makes or loses a contract. The club's counts are of all its players."""

    contract: str
    name: str
    made: int
    lost: int
    club_made: int
    club_lost: int


class Partner(View, frozen=True):
    member: Member
    name: Name | None
    made: int
    lost: int


class Opponent(View, frozen=True):
    """How often the career's member ended a boompje ahead of this one, level or behind, by card score."""

    member: Member
    name: Name | None
    ahead: int
    level: int
    behind: int


class CareerView(CareerTotals, frozen=True):
    merged_into: Annotated[int | None, about("The member who has this number's career, after a merge.")]
    seasons: Annotated[list[CareerSeason], about("Those they played in, oldest first.")]
    contracts: Annotated[list[CareerContract], about("The most declared first.")]
    partners: Annotated[list[Partner], about("The most deals together first.")]
    best_partners: Annotated[
        list[int], about(f"Those with the highest share made, of the partners in {FEWEST_DEALS} deals or more.")
    ]
    opponents: Annotated[list[Opponent], about("The most met first.")]


def totals(years: Years, member: int, localizer: Localizer) -> CareerTotals:
    shares = [share for _, share in years.of(member)]
    return CareerTotals(
        member,
        localizer.name(member),
        boompjes=sum(one.boompjes for one in shares),
        on_paper=sum(one.on_paper for one in shares),
        imported=sum(one.imported for one in shares),
        places=list(map(sum, zip_longest([0] * PLAYERS, *(one.places for one in shares), fillvalue=0))),
        score=sum(one.score for one in shares),
        dames=sum(one.dames for one in shares),
        titles=sum(member in one.champions for one in years.seasons if one.id not in years.side_events),
    )


def career_view(years: Years, member: int, merged_into: int | None, localizer: Localizer) -> CareerView:
    own = years.of(member)
    details = [share.details for _, share in own]
    contracts = {id: contract for one in years.seasons for id, contract in one.contracts.items()}  # the latest name
    club = added(one.outcomes for one in years.seasons)
    partners = [Partner(m, localizer.name(m), *counts) for m, counts in _most_first([one.partners for one in details])]
    return CareerView(
        **asdict(totals(years, member, localizer)),
        merged_into=merged_into,
        seasons=[
            CareerSeason(
                season.id,
                season.id in years.side_events,
                season.first_day,
                share.rank,
                share.final_place,
                season.ranked,
                share.boompjes + share.imported,
                [DayRank(*day) for day in one.ranks],
            )
            for (season, share), one in zip(own, details, strict=True)
        ],
        contracts=[
            CareerContract(id, localizer.say(name_of(contracts[id])), *counts, *club[id])
            for id, counts in _most_first([one.contracts for one in details])
        ],
        partners=partners,
        best_partners=_best(partners),
        opponents=[
            Opponent(m, localizer.name(m), *counts) for m, counts in _most_first([one.opponents for one in details])
        ],
    )


def _most_first(counts: Sequence[dict[K, list[int]]]) -> list[tuple[K, list[int]]]:
    return sorted(added(counts).items(), key=lambda one: (-sum(one[1]), one[0]))


def _best(partners: Sequence[Partner]) -> list[int]:
    enough = (one for one in partners if one.made and one.made + one.lost >= FEWEST_DEALS)
    rates = {one.member: Fraction(one.made, one.made + one.lost) for one in enough}
    best = max(rates.values(), default=None)
    return [member for member, rate in rates.items() if rate == best]
