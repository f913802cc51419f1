"""What a member's card opens: their own page, and their own account."""

import datetime as dt

from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, IN_SEASON, Pages, SeasonPage
from api.pages.kas.accounts import code_image
from service.club import overview
from service.core.paging import LARGEST_PAGE
from service.core.rights import Right
from service.corrections import disputes
from service.games.listing import get_own_games
from service.kas import accounts
from service.season import current, side_events, standings
from service.season.seasons import get_season_facts

in_club = Pages(IN_CLUB)
in_season = Pages(IN_SEASON)


@in_club.get("/me", Right.OWN)
def lead_to_own_page(page: ClubPage) -> Reply:
    season = current.get_current_season(page.access).season
    return page.redirect(f"{page.base}/seasons/{season}/me" if season else page.base)


@in_season.get("/me", Right.OWN)
def show_own_page(page: SeasonPage) -> Reply:
    if (member := page.caller.member) is None:
        return page.redirect(page.base)
    own = overview.get_overview(page.access, member)
    return page.render(
        "club/own.html",
        own=own,
        my_games=get_own_games(page.access),
        code=code_image(own.transfer),
        today=page.access.today(),
        side_days=side_events.side_days_to_come(page.access),
        disputes=disputes.list_disputes(page.access, limit=LARGEST_PAGE).disputes[::-1],
        player=standings.get_player(page.access, member),
        contracts=get_season_facts(page.access).contract_names,
    )


@in_season.get("/me/account", Right.OWN)
def show_own_account(page: SeasonPage) -> Reply:
    if (member := page.caller.member) is None:
        return page.redirect(f"{page.base}/kas")
    return page.render(
        "club/own_account.html", statement=accounts.get_statement(page.access, member, through=dt.date.max)
    )


pages = [*in_club, *in_season]
