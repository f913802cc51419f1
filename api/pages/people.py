"""Members as the options of a field."""

from collections.abc import Iterable
from typing import Any

from api.pages.page import Page
from projections.localizer import name_order
from service import clubs
from service.access import Access


def by_name(page: Page[Access[Any]], members: Iterable[int]) -> list[tuple[int, str]]:
    """A number that was merged is no option."""
    merged = {one.number for one in page.access.club.state.members.values() if one.merged}
    options = [(member, page.localizer.who(member)) for member in sorted(set(members) - merged)]
    return sorted(options, key=lambda one: name_order(one[1]))


def active_members(page: Page[Access[Any]]) -> set[int]:
    members = clubs.list_members(page.access.at(page.access.club)).members
    return {member.number for member in members if not (member.retired or member.erased)}
