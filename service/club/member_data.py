"""Gathers all that the club holds about a member. It reads as their card does, whoever asks."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace

from msgspec.structs import asdict

from domain.club import erasing
from domain.club.mail import MailClaimed
from domain.club.members import find_member
from domain.club.person import Person
from domain.core.mentions import members_named
from domain.games.running_balance import Kind
from projections.club.log import club_sentence
from projections.club.member_data import MemberChange, MemberData, MemberGame, MemberGames, MemberSeason, own_movements
from projections.club.views import member_view, token_view
from projections.kas.statements import Statement
from service.core.access import ClubAccess
from service.core.paging import LARGEST_PAGE
from service.core.rights import Right, needs
from service.core.summaries import all_texts
from service.corrections.disputes import list_disputes
from service.erasing import movements_of_club
from service.games.listing import KINDS, ClubGames
from service.games.play import get_ledger
from service.kas.accounts import get_statement
from service.roster import readable_emails
from service.season.current import get_current_season
from service.season.seasons import SeasonAccess
from service.season.standings import get_player
from service.topics.season import SEASON


@needs(Right.PERSONAL)
def get_member_data(access: ClubAccess, member: int) -> MemberData:
    """Read all that the club holds about a member, with nobody else's money or address."""
    find_member(access.state, member).check_not_merged()
    access = replace(access, caller=replace(access.caller, role="member", member=member))
    club, localizer, texts = access.state, access.localizer, all_texts(access)
    read, numbers = localizer.club_text, erasing.numbers_of(club, member)
    person, traces = Person(club, numbers, read), erasing.traces_of(club, member, read)
    names = (texts.get(name) for number in numbers for name in club.members[number].texts)
    current = get_current_season(access).season
    account = _whole_account(access.other_stream(SEASON, current), member) if current else None
    return MemberData(
        **asdict(member_view(club.members[member], readable_emails(access).get(member), access.position, localizer)),
        names=list(dict.fromkeys(filter(None, names))),
        emails=[email for number in numbers if (email := read(club.emails.get(number)))],
        tokens=[
            token_view(one, localizer)
            for one in club.tokens.values()
            if one.member in numbers or one.label in traces.labels
        ],
        past_titles=[one.start_year for one in club.past_champions.values() if one.name in traces.honours],
        history=[
            MemberChange(one.recorded_at, localizer.say(club_sentence(club, one.data, localizer)))
            for one in access.stream.records()
            if not isinstance(one.data, MailClaimed) and set(numbers).intersection(members_named(one.data))
        ],
        seasons=list(_seasons(access, member, account)),
        account=account,
        movements=list(own_movements(person, movements_of_club(access, texts))),
        games=[one for kind in KINDS if (one := _games(access, kind, member)).games],
        remarks=len(list(erasing.texts_naming(club, person, (), texts))),
    )


def _whole_account(season: SeasonAccess, member: int) -> Statement:
    return get_statement(season, member, since=dt.date.min, through=dt.date.max)


def _seasons(access: ClubAccess, member: int, account: Statement | None) -> Iterator[MemberSeason]:
    """Those that have anything of theirs. One season at a time is needed in memory."""
    counted = {(line.season, line.event) for line in account.lines} if account else set()
    for slug in access.state.stream_ids(SEASON.name):
        season = access.other_stream(SEASON, slug)
        lines = _whole_account(season, member).lines if slug in access.state.seasons_put_away else []
        own = MemberSeason(
            slug,
            get_player(season, member),
            sorted(day.date for day in (*season.state.days.values(), *season.state.cancelled) if member in day.present),
            season.state.fixed_tables.get(member),
            list_disputes(season, limit=LARGEST_PAGE).disputes,
            [line for line in lines if line.season == slug and (slug, line.event) not in counted],
        )
        played = own.player.boompjes or own.player.open_boompjes
        if played or own.signed_in or own.fixed_table or own.disputes or own.put_away_lines:
            yield own


def _games(access: ClubAccess, kind: Kind, member: int) -> MemberGames:
    games, played = ClubGames(access, kind), []
    for game, told in zip(games.visible, games.summaries(games.visible), strict=True):
        payments = get_ledger(access.other_stream(KINDS[kind], game.id)).paid
        own = [one for one in payments if member in (one.payer, one.payee)]
        deals, balance = game.dealt_in.get(member, 0), game.balances.get(member, 0)
        played.append(MemberGame(game.id, told.name, told.date, deals, balance, own))
    totals = games.totals()
    return MemberGames(kind, played, totals.transfers, totals.paid)
