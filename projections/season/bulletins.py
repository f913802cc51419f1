"""The standings as they were published, and who was who then."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from msgspec.structs import asdict

from domain.club.members import MemberAdded, MemberRenamed
from domain.core.facts import Recorded, TextRef
from domain.core.fields import about
from domain.core.glossary import Hash, Member, Name, Position
from domain.season.bulletins import BulletinPublished, SealedName, bulletin_rows, final_places
from domain.season.state import Season
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.standings.counting import CountingView, counting_view
from projections.season.standings.table import RankedRow, earlier_ranks, ranked_fields


class BulletinSummary(View, frozen=True):
    """`published_position` and `hash` are those of the event that published it."""

    bulletin: int
    through: dt.date
    published_at: dt.datetime
    published_position: int
    hash: Hash


class BulletinView(BulletinSummary, frozen=True):
    """As it was published, also its `position` and `open_disputes`. Only an erasure changes it.

    It has `champions` and final places if it is of the last day, and the title was decided by then.
    """

    standings: list[RankedRow]
    missing_sheets: tuple[int, ...]
    open_disputes_then: tuple[int, ...]
    open_disputes: list[int]
    position: Position
    counting: CountingView
    champions: list[int]

    @property
    def by_place(self) -> list[RankedRow]:
        return sorted(self.standings, key=lambda row: row.place or len(self.standings))


class BulletinList(View, frozen=True):
    bulletins: list[BulletinSummary]
    position: Position


def bulletin_summary(record: Recorded[BulletinPublished]) -> BulletinSummary:
    return BulletinSummary(record.data.bulletin, record.data.through, record.recorded_at, record.position, record.hash)


def bulletin_view(season: Season, localizer: Localizer) -> BulletinView:
    """The season's newest bulletin. The season and the localizer are as the command that published it left them."""
    record = season.bulletins[-1]
    published = record.data
    ranks_before, places = earlier_ranks(season, published.through), _places_on(published, season)
    disputed = {n: season.boompjes[season.disputes[n].raised.data.boompje] for n in published.open_disputes}
    return BulletinView(
        **asdict(bulletin_summary(record)),
        standings=[
            RankedRow(*ranked_fields(row, row.rank, ranks_before, localizer), final_place=places.get(row.member))
            for row in published.rows
        ],
        missing_sheets=published.missing_sheets,
        open_disputes_then=published.open_disputes,
        open_disputes=[dispute for dispute, boompje in disputed.items() if boompje.date <= published.through],
        position=record.last,
        counting=counting_view(season, season.rules, localizer),
        champions=[member for member, place in places.items() if place == 1],
    )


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
        return cls.sealed(event.recorded_at, sealed_names(event), club_log)

    @classmethod
    def sealed(cls, moment: dt.datetime, digests: Iterable[SealedName], club_log: Sequence[Recorded[object]]) -> Self:
        """By the digests that were sealed at that moment, or else by the times in the club's log."""
        names: dict[int, TextRef] = {}
        known: dict[tuple[int, str], TextRef] = {}
        for when, given in _namings(club_log):
            known[given.member, given.name.digest] = given.name
            if given.member not in names or when < moment:
                names[given.member] = given.name
        sealed = [(one.member, one.digest) for one in digests]
        names |= {key[0]: known[key] for key in sealed if key in known}
        return cls(names, [key[0] for key in sealed if key not in known])

    def renamed(self, members: Iterable[int], localizer: Localizer) -> list[Renamed]:
        both = ((one, localizer.name(one), localizer.club_text(self.names.get(one))) for one in dict.fromkeys(members))
        return [Renamed(member, now, then) for member, now, then in both if now and then and now != then]


def sealed_names(event: Recorded[object]) -> Sequence[SealedName]:
    return event.data.names if isinstance(event.data, BulletinPublished) else ()


def club_position_at(event: Recorded[object], club_log: Sequence[Recorded[object]]) -> int:
    """How far the club's log had come at an event of a season: as the event says, or else by the times."""
    if isinstance(event.data, BulletinPublished) and event.data.club_position:
        return min(event.data.club_position, len(club_log))
    return max((one.position for one in club_log if one.recorded_at < event.recorded_at), default=1)


def _places_on(published: BulletinPublished, season: Season) -> dict[int, int]:
    """Where the event kept none they are worked out, provided that this version arrives at the same rows."""
    places = published.final_places
    if places is None and season.finished and published.rows == bulletin_rows(season, published.through):
        places = final_places(season, published.through)
    return {one.member: one.place for one in places or ()}


def _namings(club_log: Sequence[Recorded[object]]) -> list[tuple[dt.datetime, MemberAdded | MemberRenamed]]:
    return [(one.recorded_at, one.data) for one in club_log if isinstance(one.data, MemberAdded | MemberRenamed)]
