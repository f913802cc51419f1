from datetime import timedelta

from domain.league.boompje import Boompje
from domain.league.commands import days
from domain.league.season import Season
from domain.refusals import Unauthenticated
from projections.league.championship import RollOfHonour, honour
from projections.league.days import SeasonList, SeasonSummary, SeasonView, season_view
from service.calls import Call
from service.clubs import ClubVisit
from service.rights import Right, needs
from service.topics.league import SEASON
from service.visits import Visit, visit_book

SeasonVisit = Visit[Season]

DECISION_ON_SHOW = timedelta(hours=1)


def visit_season(call: Call, club: str, season: str) -> SeasonVisit:
    visit = visit_book(call, SEASON, club, season)
    if visit.caller.boompje is not None:
        boompje = visit.state.boompje(visit.caller.boompje)
        if boompje.withdrawn or (visit.state.is_closed(boompje) and not _just_decided(visit, boompje)):
            raise Unauthenticated(
                "pass_expired", "This sheet's code no longer works: its day was closed, or drawn again."
            )
    return visit


@needs(Right.BOARD)
def create_season(visit: ClubVisit, body: days.SeasonForm) -> SeasonView:
    """Start a season, with the ten fourth Mondays as its play days."""
    return get_season(visit.start_book(SEASON, body.id, lambda _: days.open_season(body)))


@needs(Right.RESULTS)
def list_seasons(visit: ClubVisit) -> SeasonList:
    """List the club's seasons."""
    return SeasonList([SeasonSummary(slug) for slug in visit.state.books_of(SEASON.name)], visit.position)


@needs(Right.RESULTS)
def get_honours(visit: ClubVisit) -> RollOfHonour:
    """Read the roll of honour."""
    honours = filter(None, (honour(season.state, visit.voice) for season in visit.books(SEASON)))
    return RollOfHonour(sorted(honours, key=lambda one: -one.start_year), visit.position)


@needs(Right.RESULTS)
def get_season(visit: SeasonVisit) -> SeasonView:
    """Read a season's rules and calendar."""
    return season_view(visit.state, visit.position, visit.stream.hash)


def _just_decided(visit: SeasonVisit, boompje: Boompje) -> bool:
    """A tiebreak may close with its deciding deal. The table can write no more then, but must see who won."""
    if not boompje.tiebreak or not boompje.lines or visit.state.day_closed_on(boompje):
        return False
    last_written = visit.stream.record(boompje.lines[-1].changed_at).recorded_at
    return visit.now() - last_written < DECISION_ON_SHOW
