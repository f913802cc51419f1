"""Publishing the standings: at the close of a day, again after a change, and when the title is decided."""

import datetime as dt
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Self

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.facts import Event, EventPart, Form, MemberNumber, Part, Recorded
from domain.core.fields import about
from domain.core.messages import Message, say
from domain.core.refusals import Conflict
from domain.season import parts
from domain.season.standings.championship import championship
from domain.season.standings.ranking import standings
from domain.season.state import Day, Intake, Season, SeasonEvent


class BulletinForm(Form, frozen=True):
    """Without `through`, the bulletin runs to the last day that has been played."""

    through: Annotated[dt.date | None, about("The last day that counts.", "2026-09-28")] = None


def publish_bulletin(season: Season, context: Context, form: BulletinForm) -> list[Event]:
    played = [day for day in season.days_played() if day <= (form.through or dt.date.max)]
    if not played:
        raise Conflict("nothing_played", "Nothing has been played yet.")
    day = season.day(max(played))
    bulletin, latest = next_bulletin(season, day.date, context), _latest(season, day)
    if latest and _says_the_same(latest, bulletin) and latest.names == bulletin.names:
        context.warn("bulletin_unchanged", say("Nothing has changed since bulletin {number}.", number=day.bulletin))
    return [bulletin]


def publish_last_day(season: Season, context: Context) -> list[Event]:
    """Unless that day's bulletin says it all already."""
    day = season.day(max(season.days_played()))
    bulletin, latest = next_bulletin(season, day.date, context), _latest(season, day)
    return [] if latest and _says_the_same(latest, bulletin) else [bulletin]


def publish_decided_title(before: Season, after: Season, context: Context) -> list[Event]:
    """What follows any command that decides the title, or gives it to someone else."""
    champions = _champions(after, before)
    return publish_last_day(after, context) if champions and champions != _champions(before, after) else []


def bulletin_outdated(season: Season, day: Day) -> bool:
    """Whether a late sheet, a correction or a move has overtaken the day's latest bulletin."""
    latest = _latest(season, day)
    if latest is None or day.date not in season.days_played():
        return latest is not None
    # A bulletin from before final places were kept is not outdated for the lack of them.
    places = () if latest.final_places is None else final_places(season, day.date)
    rows, missing = bulletin_rows(season, day.date), season.missing_sheets(day.date)
    return _content(latest) != (day.date, rows, missing, places)


def bulletins_left_behind(season: Season) -> set[int]:
    """The last of each day whose results are gone, or that is gone itself. Publishing again cannot mend those."""
    played, last = season.days_played(), {one.data.through: one.data.bulletin for one in season.bulletins}
    return set(last.values()) - {day.bulletin for day in season.days.values() if day.bulletin and day.date in played}


class BulletinRow(EventPart, frozen=True):
    rank: int | None  # none for a player who has not played the minimum
    member: MemberNumber
    points: Fraction
    played: int
    counted: int
    dames: int
    value: Fraction  # what the rows are ranked by


class SealedName(EventPart, frozen=True):
    """The digest of the name that a member had. It is no TextRef: the text is the club's, and is erased there."""

    member: MemberNumber
    digest: str


class FinalPlace(EventPart, frozen=True):
    member: MemberNumber
    place: int


class BulletinPublished(SeasonEvent, frozen=True):
    bulletin: int
    through: dt.date
    rows: tuple[BulletinRow, ...]
    missing_sheets: tuple[int, ...]
    open_disputes: tuple[int, ...]
    names: tuple[SealedName, ...] = ()  # the first release kept none
    # The first two releases kept neither of these.
    final_places: tuple[FinalPlace, ...] | None = None  # empty until the title is decided
    club_position: int | None = None  # how far the club's log had come

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        if self.through in season.days:
            season.days[self.through] = replace(season.days[self.through], bulletin=self.bulletin)
        season.bulletins += (record,)

    def add_to(self, intake: Intake, season: Season) -> None:
        intake.bulletins += 1

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.BULLETINS

    def in_words(self) -> Message:
        return say("The standings are published.")


def next_bulletin(season: Season, through: dt.date, context: Context) -> BulletinPublished:
    rows = bulletin_rows(season, through)
    return BulletinPublished(
        len(season.bulletins) + 1,
        through,
        rows,
        season.missing_sheets(through),
        season.open_disputes(),
        tuple(SealedName(row.member, context.members[row.member].names[-1].digest) for row in rows),
        final_places(season, through),
        context.club_position,
    )


def bulletin_rows(season: Season, through: dt.date) -> tuple[BulletinRow, ...]:
    return tuple(
        BulletinRow(
            row.official_rank, row.member, Fraction(row.points), row.played, row.counted, row.dames, Fraction(row.value)
        )
        for row in standings(season, through)
    )


def final_places(season: Season, through: dt.date) -> tuple[FinalPlace, ...]:
    """Only the last day has them, once the title is decided."""
    if not season.finished or any(day > through for day in season.days_played()):
        return ()
    title = championship(season)
    places = sorted(title.final_ranks.items()) if title.status == "decided" else []
    return tuple(FinalPlace(member, place) for member, place in places)


def _champions(season: Season, other: Season) -> set[int]:
    """By the numbers that they have in `other` if they are merged there, since that is the same person."""
    first = (one.member for one in final_places(season, dt.date.max) if one.place == 1)
    return {other.merges[member].into if member in other.merges else member for member in first}


def _latest(season: Season, day: Day) -> BulletinPublished | None:
    return season.bulletins[day.bulletin - 1].data if day.bulletin else None


def _content(bulletin: BulletinPublished) -> tuple[object, ...]:
    return bulletin.through, bulletin.rows, bulletin.missing_sheets, bulletin.final_places or ()


def _says_the_same(one: BulletinPublished, other: BulletinPublished) -> bool:
    return _content(one) == _content(other)
