"""What pages ask about a season, beyond the views that REST has."""

from typing import Any, NamedTuple

from domain.club.seasons import name_season
from domain.club.settings import open_stream
from domain.core.facts import Event
from domain.core.messages import Message
from domain.core.refusals import Impossible
from domain.core.staleness import nothing, rests_on
from domain.season import opening, parts
from domain.season.opening import SeasonChangeForm, SeasonForm
from domain.season.rules import Rulebook
from domain.season.side import declare_side
from domain.season.state import Season
from domain.wiezen.presets import name_of
from journal.streams import Stream
from projections.season.calendar import SeasonView, season_view
from projections.season.seasons import SeasonList, season_list
from service.core.access import Access, ClubAccess, stream_access
from service.core.request_context import RequestContext
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.season.outlines import is_side_event, outlines
from service.season.passes import check_pass
from service.topics.club import stream_address
from service.topics.season import SEASON

SeasonAccess = Access[Season]


def season_access(request: RequestContext, club: str, season: str) -> SeasonAccess:
    return stream_access(request, SEASON, club, season, check_pass)


@needs(Right.BOARD)
def create_season(access: ClubAccess, body: SeasonForm) -> SeasonView:
    """Start a season, with the ten fourth Mondays or with play days of its own. One day makes a tournament evening."""
    if body.like is not None and body.like not in access.state.stream_ids(SEASON.name):
        raise Impossible("unknown_season", "The club has no season “{season}”.", field="like", season=body.like[:60])
    started = access.at(Stream(stream_address(SEASON, access.state.id, body.id)))

    def plan(tx: Transaction) -> None:
        like = None if body.like is None else access.other_stream(SEASON, body.like).state
        opened = open_stream(tx.latest(access.club).state, SEASON.name, body.id)
        tx.add(access.club, [*opened, *_naming(access, tx, body.id, body)])
        tx.start(started.stream.address, opening.open_season(body, like))

    return get_season(started.transact_with_club(nothing, plan))


@needs(Right.BOARD)
def change_season(access: SeasonAccess, body: SeasonChangeForm) -> SeasonView:
    """Change a season's name or venue, or say whether it is a side event."""

    def plan(tx: Transaction) -> None:
        tx.add(access.club, _naming(access, tx, access.state.id, body))
        tx.add(access.stream, declare_side(tx.latest(access.stream).state.side, body.side))

    return get_season(access.transact_with_club(rests_on(parts.SIDE), plan))


def _naming(access: Access[Any], tx: Transaction, slug: str, form: SeasonForm | SeasonChangeForm) -> list[Event]:
    club = access.at(tx.latest(access.club))
    return name_season(club.state, access.context(tx), slug, form.name, form.venue, club.localizer.club_text)


@needs(Right.RESULTS)
def list_seasons(access: ClubAccess) -> SeasonList:
    """List the club's seasons."""
    return season_list(access.state, access.position)


@needs(Right.SHEET)
def get_season(access: SeasonAccess) -> SeasonView:
    """Read a season's rules and calendar."""
    return season_view(access.state, access.position, access.stream.hash, access.localizer, is_side_event(access))


@needs(Right.BOARD)
def earlier_seasons(access: ClubAccess) -> list[Season]:
    """Those that a new one can take its rules from: the latest league and the latest evening, earliest first."""
    in_order = sorted(outlines(access), key=lambda one: one.first_date)
    latest = {one.is_one_day: one for one in in_order}.values()
    return [access.other_stream(SEASON, one.id).state for one in in_order if one in latest]


class SeasonFacts(NamedTuple):
    id: str
    rules: Rulebook
    finished: bool
    is_one_day: bool
    has_imported_results: bool

    @property
    def has_dames(self) -> bool:
        return self.rules.tariff.has_dames

    @property
    def contract_names(self) -> dict[str, Message]:
        return {one.id: name_of(one) for one in self.rules.tariff.contracts}


@needs(Right.SHEET)
def get_season_facts(access: SeasonAccess) -> SeasonFacts:
    season = access.state
    return SeasonFacts(season.id, season.rules, bool(season.finished), season.is_one_day, bool(season.results))
