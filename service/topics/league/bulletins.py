"""The topics of a published bulletin."""

import datetime as dt
from fractions import Fraction

from domain.facts import EventPart
from domain.league.events.days import BulletinPublished, BulletinRow, FinalPlace, SealedName
from journal.mapper import Topics, Version
from service.topics.league.points import ExactText, from_twelfths, in_twelfths
from service.topics.versions import with_field


class BulletinRowV1(EventPart, frozen=True):
    rank: int
    member: int
    twelfths: int
    played: int
    counted: int
    dames: int


class BulletinPublishedV1(EventPart, frozen=True):
    bulletin: int
    through: dt.date
    rows: tuple[BulletinRowV1, ...]
    missing_sheets: tuple[int, ...]
    open_disputes: tuple[int, ...]


class BulletinPublishedV2(BulletinPublishedV1, frozen=True):
    """Its rows are the first version's, so a program that follows the feed still finds their twelfths."""

    names: tuple[SealedName, ...]


class BulletinRowV3(EventPart, frozen=True):
    rank: int | None
    member: int
    points: ExactText
    played: int
    counted: int
    dames: int
    value: ExactText


class BulletinPublishedV3(EventPart, frozen=True):
    bulletin: int
    through: dt.date
    rows: tuple[BulletinRowV3, ...]
    missing_sheets: tuple[int, ...]
    open_disputes: tuple[int, ...]
    names: tuple[SealedName, ...]


class BulletinPublishedV4(BulletinPublishedV3, frozen=True):
    final_places: tuple[FinalPlace, ...]
    club_position: int


def _from_v1(rows: tuple[BulletinRowV1, ...]) -> tuple[BulletinRow, ...]:
    return tuple(
        BulletinRow(
            r.rank, r.member, from_twelfths(r.twelfths), r.played, r.counted, r.dames, from_twelfths(r.twelfths)
        )
        for r in rows
    )


def _as_v1(rows: tuple[BulletinRow, ...]) -> tuple[BulletinRowV1, ...]:
    return tuple(
        BulletinRowV1(r.rank or 0, r.member, in_twelfths(r.points), r.played, r.counted, r.dames) for r in rows
    )


def _from_v3(rows: tuple[BulletinRowV3, ...]) -> tuple[BulletinRow, ...]:
    return tuple(
        BulletinRow(r.rank, r.member, Fraction(r.points), r.played, r.counted, r.dames, Fraction(r.value)) for r in rows
    )


def _as_v3(rows: tuple[BulletinRow, ...]) -> tuple[BulletinRowV3, ...]:
    return tuple(
        BulletinRowV3(r.rank, r.member, str(r.points), r.played, r.counted, r.dames, str(r.value)) for r in rows
    )


def _without_names(old: BulletinPublishedV1) -> BulletinPublished:
    return BulletinPublished(old.bulletin, old.through, _from_v1(old.rows), old.missing_sheets, old.open_disputes)


def _as_first_version(new: BulletinPublished) -> BulletinPublishedV1:
    return BulletinPublishedV1(new.bulletin, new.through, _as_v1(new.rows), new.missing_sheets, new.open_disputes)


TOPICS: Topics = {
    "bulletin.published.v1": Version(BulletinPublishedV1, BulletinPublished, _without_names, _as_first_version),
    "bulletin.published.v2": with_field(BulletinPublishedV2, BulletinPublished, "rows", _from_v1, _as_v1),
    "bulletin.published.v3": with_field(BulletinPublishedV3, BulletinPublished, "rows", _from_v3, _as_v3),
    "bulletin.published.v4": with_field(BulletinPublishedV4, BulletinPublished, "rows", _from_v3, _as_v3),
}
