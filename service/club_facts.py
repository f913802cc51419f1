"""What pages ask about a club, beyond the views that REST has."""

from typing import Any, NamedTuple

from domain.club import members, past_champions, settings
from domain.club.seasons import seasons_in_use
from domain.club.state import ClubRole
from service.core.access import Access, ClubAccess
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


class SeasonIds(NamedTuple):
    in_use: list[str]
    any_put_away: bool

    @property
    def any(self) -> bool:
        return bool(self.in_use) or self.any_put_away


class EarlierChampion(NamedTuple):
    entry: int
    start_year: int
    name: str | None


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


@needs(Right.RESULTS)
def get_season_ids(access: ClubAccess) -> SeasonIds:
    return SeasonIds(seasons_in_use(access.state), bool(access.state.seasons_put_away))


@needs(Right.SCORE)
def ids_taken(access: ClubAccess, kind: str) -> list[str]:
    """By the club's games of this kind. In a write, as it was when the caller read the club."""
    seen = access.request.read_at.get(access.stream.address.name)
    return (access if seen is None else access.as_of(min(seen, access.position))).state.stream_ids(kind)


@needs(Right.BOARD)
def card_holders(access: ClubAccess) -> set[int]:
    return {member for member in access.state.members if access.state.cards_of(member)}


@needs(Right.BOARD)
def cards_of(access: ClubAccess, member: int) -> list[str]:
    """The ids of a member's cards that still work."""
    members.find_member(access.state, member)
    return [card.id for card in access.state.cards_of(member)]


@needs(Right.BOARD)
def role_of_token(access: ClubAccess, token: str) -> ClubRole:
    return settings.find_token(access.state, token).role


@needs(Right.RESULTS)
def earlier_champions(access: ClubAccess) -> list[EarlierChampion]:
    return [earlier_champion(access, entry) for entry in access.state.past_champions]


@needs(Right.RESULTS)
def earlier_champion(access: ClubAccess, entry: int) -> EarlierChampion:
    found = past_champions.find_past_champion(access.state, entry)
    return EarlierChampion(entry, found.start_year, access.localizer.club_text(found.name))
