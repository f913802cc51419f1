"""The topics of a published bulletin."""

import datetime as dt

from domain.core.facts import EventPart
from domain.season.bulletins import BulletinPublished, FinalPlace, SealedName
from journal.mapper import Fields, Topics, Version
from service.topics.imports import ExactText, twelfths_as_points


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


def _ranked_by_points(event: Fields) -> Fields:
    return event | {"rows": [row | {"value": row["points"]} for row in map(twelfths_as_points, event["rows"])]}


TOPICS: Topics = {
    "bulletin.published.v1": Version(BulletinPublishedV1, BulletinPublished, _ranked_by_points),
    "bulletin.published.v2": Version(BulletinPublishedV2, BulletinPublished, _ranked_by_points),
    "bulletin.published.v3": Version(BulletinPublishedV3, BulletinPublished),
    "bulletin.published.v4": Version(BulletinPublishedV4, BulletinPublished),
}
