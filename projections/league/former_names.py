"""Who was who when something was published, for members whose name has changed since."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from domain.club.members import MemberAdded, MemberRenamed
from domain.core.facts import Recorded, TextRef
from domain.core.fields import about
from domain.core.glossary import Member, Name
from domain.league.events.days import BulletinPublished
from projections.core.localizer import Localizer
from projections.core.views import View


class Renamed(View, frozen=True):
    """`name` is today's. A name that was erased is never given, so an erased member is not listed."""

    member: Member
    name: Name
    name_then: Annotated[str, about("The name that the member had when this was published.")]


@dataclass(frozen=True)
class NamesThen:
    names: dict[int, TextRef]
    not_held: list[int]  # those whose sealed name the club's log does not have

    @classmethod
    def at(cls, event: Recorded[object], club_log: Sequence[Recorded[object]]) -> Self:
        """By the digests that the event sealed, or else by the times in the club's log."""
        names: dict[int, TextRef] = {}
        known: dict[tuple[int, str], TextRef] = {}
        for when, given in _namings(club_log):
            known[given.member, given.name.digest] = given.name
            if given.member not in names or when < event.recorded_at:
                names[given.member] = given.name
        sealed = (
            [(one.member, one.digest) for one in event.data.names] if isinstance(event.data, BulletinPublished) else []
        )
        names |= {key[0]: known[key] for key in sealed if key in known}
        return cls(names, [key[0] for key in sealed if key not in known])

    def renamed(self, members: Iterable[int], localizer: Localizer) -> list[Renamed]:
        both = ((one, localizer.name(one), localizer.club_text(self.names.get(one))) for one in dict.fromkeys(members))
        return [Renamed(member, now, then) for member, now, then in both if now and then and now != then]


def club_position_at(event: Recorded[object], club_log: Sequence[Recorded[object]]) -> int:
    """How far the club's log had come at an event of a season: as the event says, or else by the times."""
    if isinstance(event.data, BulletinPublished) and event.data.club_position:
        return min(event.data.club_position, len(club_log))
    return max((one.position for one in club_log if one.recorded_at < event.recorded_at), default=1)


def _namings(club_log: Sequence[Recorded[object]]) -> list[tuple[dt.datetime, MemberAdded | MemberRenamed]]:
    return [(one.recorded_at, one.data) for one in club_log if isinstance(one.data, MemberAdded | MemberRenamed)]
