"""Who belongs to the club, by number."""

from typing import Any, NamedTuple

from service.core.access import Access
from service.core.rights import Right, needs


class Roster(NamedTuple):
    """The members' numbers. One that was merged counts as retired."""

    everyone: list[int]
    guests: set[int]
    retired: set[int]
    erased: set[int]
    merged_into: dict[int, int]

    @property
    def active(self) -> set[int]:
        return set(self.everyone) - self.retired - self.erased

    @property
    def playing(self) -> list[int]:
        """Those who have not left, without the guests."""
        return [one for one in self.everyone if one not in self.retired and one not in self.guests]


@needs(Right.SHEET)
def get_roster(access: Access[Any]) -> Roster:
    listed = access.club.state.members.values()
    return Roster(
        everyone=[one.number for one in listed],
        guests={one.number for one in listed if one.guest},
        retired={one.number for one in listed if one.retired},
        erased={one.number for one in listed if one.erased},
        merged_into={one.number: one.merged.into for one in listed if one.merged},
    )
