"""The roll of honour, with the champions of the years before the club kept its seasons here."""

from collections.abc import Sequence

from domain.club import honours, parts
from domain.club.context import Context
from domain.club.honours import PastChampionForm, PastChampionRemoved
from domain.club.seasons import seasons_in_use
from domain.club.state import Club
from domain.core.facts import Event
from domain.core.staleness import rests_on
from domain.season.state import Season
from journal.streams import Stream
from projections.honours import (
    DecidedSeason,
    PastChampion,
    PastChampionList,
    WholeRollOfHonour,
    dated_honour,
    decided_season,
    past_champion,
    past_champions,
)
from service.core.access import ClubAccess
from service.core.rights import Right, needs
from service.core.summaries import summaries
from service.core.texts import write_erasing
from service.season.outlines import outlines_of
from service.topics.season import SEASON


@needs(Right.RESULTS)
def get_honours(access: ClubAccess) -> WholeRollOfHonour:
    """Read the roll of honour. The winners of side events are not on it."""
    leagues = [one.id for one in outlines_of(access, seasons_in_use(access.state)) if not one.side]
    seasons = summaries(access, SEASON, leagues, _decided).values()
    club_log = access.club.records()
    decided = (dated_honour(one, club_log, access.localizer) for one in seasons if one)
    honours = sorted(decided, key=lambda one: one.first_date, reverse=True)
    return WholeRollOfHonour(honours, access.position, past_champions(access.state, access.localizer))


@needs(Right.RESULTS)
def list_past_champions(access: ClubAccess) -> PastChampionList:
    """List the past champions that the board added."""
    return PastChampionList(past_champions(access.state, access.localizer), access.position)


@needs(Right.BOARD)
def add_past_champion(access: ClubAccess, body: PastChampionForm) -> PastChampionList:
    """Add the champion of a season that was not kept here."""

    def decide(club: Club, context: Context) -> Sequence[Event]:
        decided = {one.start_year for one in get_honours(access.latest()).honours}
        return honours.add_past_champion(club, context, body, decided)

    return list_past_champions(access.write(rests_on(parts.PAST_CHAMPIONS), decide).after)


@needs(Right.BOARD)
def remove_past_champion(access: ClubAccess, entry: int) -> PastChampionList:
    """Take a past champion off the roll, and erase their name."""
    done = write_erasing(
        access,
        rests_on(parts.PAST_CHAMPIONS),
        lambda club: [PastChampionRemoved(honours.find_past_champion(club, entry).entry)],
    )
    return list_past_champions(done.after)


@needs(Right.RESULTS)
def get_past_champion(access: ClubAccess, entry: int) -> PastChampion:
    return past_champion(honours.find_past_champion(access.state, entry), access.localizer)


def _decided(stream: Stream[Season]) -> DecidedSeason | None:
    return decided_season(stream.state, stream.records())
