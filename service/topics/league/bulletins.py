"""The topics of a published bulletin."""

import datetime as dt
from fractions import Fraction

from domain.facts import Event, EventPart
from domain.league.events.days import BulletinPublished, BulletinRow
from journal.mapper import Topics
from service.topics.league.points import ExactText, from_twelfths, in_twelfths
from service.topics.versions import with_field


class BulletinRowV1(EventPart, frozen=True):
    rank: int
    member: int
    twelfths: int
    played: int
    counted: int
    dames: int


class BulletinPublishedV1(Event, frozen=True):
    bulletin: int
    through: dt.date
    rows: tuple[BulletinRowV1, ...]
    missing_sheets: tuple[int, ...]
    open_disputes: tuple[int, ...]


class BulletinRowV2(EventPart, frozen=True):
    rank: int | None
    member: int
    points: ExactText
    played: int
    counted: int
    dames: int
    value: ExactText


class BulletinPublishedV2(Event, frozen=True):
    bulletin: int
    through: dt.date
    rows: tuple[BulletinRowV2, ...]
    missing_sheets: tuple[int, ...]
    open_disputes: tuple[int, ...]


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


def _from_v2(rows: tuple[BulletinRowV2, ...]) -> tuple[BulletinRow, ...]:
    return tuple(
        BulletinRow(r.rank, r.member, Fraction(r.points), r.played, r.counted, r.dames, Fraction(r.value)) for r in rows
    )


def _as_v2(rows: tuple[BulletinRow, ...]) -> tuple[BulletinRowV2, ...]:
    return tuple(
        BulletinRowV2(r.rank, r.member, str(r.points), r.played, r.counted, r.dames, str(r.value)) for r in rows
    )


TOPICS: Topics = {
    "bulletin.published.v1": with_field(BulletinPublishedV1, BulletinPublished, "rows", _from_v1, _as_v1),
    "bulletin.published.v2": with_field(BulletinPublishedV2, BulletinPublished, "rows", _from_v2, _as_v2),
}
