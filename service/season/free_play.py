"""Play now: from four or five names to a sheet, in one write."""

from functools import partial
from typing import NamedTuple

import msgspec

from domain.club.seasons import among_friends, friends_ids, seasons_in_use
from domain.club.settings import open_stream
from domain.core.refusals import Impossible
from domain.core.staleness import nothing
from domain.season import free_play
from domain.season.evolve import opened_by
from domain.season.free_play import PlayForm
from domain.season.rules import Rulebook
from domain.wiezen.presets import PRESETS, usual_preset
from journal.streams import Stream
from projections.season.side_events import ReadyBoompje
from service.core.access import ClubAccess
from service.core.pinned import is_retry, write_to_chosen
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.roster import directory_of
from service.season.current import get_current_season
from service.season.outlines import is_side_event, outlines
from service.season.seasons import SeasonAccess
from service.season.sheets import get_boompje
from service.topics.club import stream_address
from service.topics.season import SEASON


@needs(Right.SCORE)
def play(access: ClubAccess, body: PlayForm) -> ReadyBoompje:
    """Seat four or five players at a boompje that is ready for its deals.

    It is in a side event of today, ranked by card score, with the contracts of the current season. Another go adds
    a boompje to it, but players whose sheet is still empty get that one again. Other `rules` start another event.
    """
    choose = partial(_named_event if body.season else _among_friends, body=body)
    return write_to_chosen(access, choose, partial(_seat, access, body))


def _seat(access: ClubAccess, body: PlayForm, event: SeasonAccess) -> ReadyBoompje:
    slug, seated = event.stream.address.name.rpartition("/")[2], None

    def plan(tx: Transaction) -> None:
        nonlocal seated
        seated = None  # an earlier attempt may have seen another state
        club, stream, context = access.at(tx.latest(access.club)), tx.latest(event.stream), access.context(tx)
        players, added = free_play.find_players(club.state, context, directory_of(club), body.players)
        opening = []
        if not stream.position:
            opening = free_play.open_among_friends(slug, context.now, _usual_rules(club), body.rules)
            added += open_stream(club.state, SEASON.name, slug)
        season = stream.state if stream.position else opened_by(opening)
        free_play.check_free_play(season, not body.season or is_side_event(event.latest()), body)
        context = msgspec.structs.replace(context, members=tx.add(access.club, added).state.members)
        seated = free_play.empty_sheet(season, context.today, players)
        tx.add(stream, [*opening, *free_play.sit_down(season, context, players)])

    after = event.transact_with_club(nothing, plan)
    boompje = get_boompje(after, seated.number if seated else max(after.state.boompjes))
    path = f"/v1/{after.stream.address.name}/boompjes/{boompje.number}"
    return ReadyBoompje(**msgspec.structs.asdict(boompje), season=slug, path=path)


def _usual_rules(club: ClubAccess) -> Rulebook:
    if current := get_current_season(club).season:
        return club.other_stream(SEASON, current).state.rules
    return Rulebook(tariff=PRESETS[usual_preset(club.state.plays)])


class OpenSheet(NamedTuple):
    season: str
    boompje: int
    players: tuple[int, ...]


class Today(NamedTuple):
    events: list[str]  # the side events that were planned for today
    open_sheets: list[OpenSheet]
    last_players: tuple[int, ...]


@needs(Right.SCORE)
def get_today(access: ClubAccess) -> Today:
    today = access.today()
    slugs = [one.id for one in outlines(access) if one.side and today in one.days and not one.finished]
    seasons = [access.other_stream(SEASON, slug).state for slug in slugs]
    running = [one for one in seasons if today in one.days and not one.days[today].closed_at]
    sheets = [(one.id, sheet) for one in running for sheet in one.league_boompjes() if sheet.date == today]
    return Today(
        [one.id for one in running if not among_friends(one.id)],
        [OpenSheet(slug, sheet.number, sheet.players) for slug, sheet in sheets if sheet.status == "open"],
        next((sheet.players for slug, sheet in reversed(sheets) if among_friends(slug)), ()),
    )


def _named_event(access: ClubAccess, body: PlayForm) -> SeasonAccess:
    if body.season not in seasons_in_use(access.state):
        raise Impossible("unknown_season", "The club has no such season.", field="season")
    return access.other_stream(SEASON, str(body.season))


def _among_friends(access: ClubAccess, body: PlayForm) -> SeasonAccess:
    """Today's that can take this boompje, or else one that has yet to start."""
    today, in_use = access.today(), seasons_in_use(access.state)
    evenings = [slug for slug in reversed(in_use) if among_friends(slug)]
    for slug in evenings:
        if among_friends(slug) == today:
            evening = access.other_stream(SEASON, slug)
            if free_play.takes_another(evening.state, today, body.rules):
                return evening
    if evenings and is_retry(access):  # of a request from before midnight, or from before the evening was finished
        return access.other_stream(SEASON, evenings[0])
    slug = next(one for one in friends_ids(today) if one not in access.state.stream_ids(SEASON.name))
    return access.at(Stream(stream_address(SEASON, access.state.id, slug)))
