"""What the pages of a season share."""

from collections.abc import Iterable

from api.pages.page import Page
from api.pages.routing import Scope
from projections.voice import name_order
from service import clubs
from service.league.seasons import SeasonVisit, visit_season

IN_SEASON = Scope("/clubs/{club}/seasons/{season}", visit_season)

SeasonPage = Page[SeasonVisit]


def by_name(page: SeasonPage, members: Iterable[int]) -> list[tuple[int, str]]:
    """Members as the options of a field."""
    return sorted(((member, page.voice.who(member)) for member in set(members)), key=lambda one: name_order(one[1]))


def active_members(page: SeasonPage) -> set[int]:
    members = clubs.list_members(page.visit.at(page.visit.club)).members
    return {member.number for member in members if not (member.retired or member.erased)}
