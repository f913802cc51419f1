"""Starting a season, naming it, and reading it."""

from typing import Any, NamedTuple

from domain.club.seasons import name_season
from domain.club.settings import open_stream
from domain.core.facts import Event
from domain.core.messages import Message, say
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
from projections.season.title import Titles, titles
from service.core.access import Access, ClubAccess, stream_access
from service.core.request_context import RequestContext
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.season.outlines import is_side_event, outlines, outlines_of
from service.season.passes import check_pass
from service.topics.club import stream_address
from service.topics.season import SEASON

SeasonAccess = Access[Season]


def season_access(request: RequestContext, club: str, season: str) -> SeasonAccess:
    return stream_access(request, SEASON, club, season, check_pass)


@needs(Right.BOARD)
def create_season(access: ClubAccess, body: SeasonForm) -> SeasonView:
    """Start a season, with the ten fourth Mondays or with play days of its own, or a side event."""
    if body.like is not None and body.like not in access.state.stream_ids(SEASON.name):
        raise Impossible("unknown_season", "The club has no season “{season}”.", field="like", season=body.like[:60])
    started = access.at(Stream(stream_address(SEASON, access.state.id, body.id)))

    def plan(tx: Transaction) -> None:
        like = None if body.like is None else access.other_stream(SEASON, body.like).state
        opened = open_stream(tx.latest(access.club).state, SEASON.name, body.id)
        tx.add(access.club, [*opened, *_naming(access, tx, body.id, body)])
        tx.start(started.stream.address, opening.open_season(body, like, (one.span for one in outlines(access))))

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
    sides = {one.id for one in outlines_of(access, access.state.stream_ids(SEASON.name)) if one.side}
    return season_list(access.state, access.position, sides, access.localizer)


@needs(Right.SHEET)
def get_season(access: SeasonAccess) -> SeasonView:
    """Read a season's rules and calendar."""
    return season_view(access.state, access.position, access.stream.hash, access.localizer, is_side_event(access))


@needs(Right.BOARD)
def latest_league(access: ClubAccess) -> Season | None:
    """The one that a new season takes its rules from."""
    leagues = (one for one in reversed(outlines(access)) if not one.side)
    latest = max(leagues, key=lambda one: (not one.is_one_day, one.first_date), default=None)
    return access.other_stream(SEASON, latest.id).state if latest else None


class SeasonFacts(NamedTuple):
    id: str
    rules: Rulebook
    finished: bool
    is_one_day: bool
    has_imported_results: bool
    is_event: bool
    heading: str
    has_free_play: bool  # today

    @property
    def has_dames(self) -> bool:
        return self.rules.tariff.has_dames

    @property
    def titles(self) -> Titles:
        return titles(self.is_event)

    @property
    def contract_names(self) -> dict[str, Message]:
        return {one.id: name_of(one) for one in self.rules.tariff.contracts}


@needs(Right.SHEET)
def get_season_facts(access: SeasonAccess) -> SeasonFacts:
    season, localizer = access.state, access.localizer
    by_id = None if season.side or season.is_one_day else localizer.say(say("Season {season}", season=season.id))
    title = localizer.season_name(season.id) or by_id or localizer.season_title(season.id)
    heading = " · ".join(filter(None, (title, localizer.venue(season.id))))
    today = season.days.get(access.today())
    has_free_play = bool(season.side and today and not today.closed_at and not season.finished)
    return SeasonFacts(
        season.id,
        season.rules,
        bool(season.finished),
        season.is_one_day,
        bool(season.results),
        season.is_event,
        heading,
        has_free_play,
    )
