"""Members as the options of a field."""

from collections.abc import Iterable
from typing import Any

from api.pages.page import Page
from projections.voice import name_order
from service import clubs
from service.visits import Visit


def by_name(page: Page[Visit[Any]], members: Iterable[int]) -> list[tuple[int, str]]:
    options = [(member, page.voice.who(member)) for member in sorted(set(members))]
    return sorted(options, key=lambda one: name_order(one[1]))


def active_members(page: Page[Visit[Any]]) -> set[int]:
    members = clubs.list_members(page.visit.at(page.visit.club)).members
    return {member.number for member in members if not (member.retired or member.erased)}
