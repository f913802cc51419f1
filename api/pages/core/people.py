"""Members as the options of a field."""

from collections.abc import Iterable
from typing import Any

from api.pages.core.page import Page
from projections.core.localizer import name_order
from service.core.access import Access
from service.roster import get_roster


def by_name(page: Page[Access[Any]], members: Iterable[int]) -> list[tuple[int, str]]:
    """A number that was merged is no option."""
    merged = get_roster(page.access).merged_into
    options = [(member, page.localizer.who(member)) for member in sorted(set(members).difference(merged))]
    return sorted(options, key=lambda one: name_order(one[1]))


def active_members(page: Page[Access[Any]]) -> set[int]:
    return get_roster(page.access).active
