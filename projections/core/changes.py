"""Before and after, for what differs."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, TypeVar

from domain.core.corrections import AppliedCorrection, undone_by
from domain.core.glossary import ACTOR, Correction, Member, Name, Position, Reason, RecordedAt
from projections.core.feed import EventView
from projections.core.localizer import Localizer
from projections.core.views import ActorView, View

T = TypeVar("T")


class Change(View, Generic[T], frozen=True):
    before: T
    after: T


class MemberChange(View, Generic[T], frozen=True):
    """One side is null for someone who enters or leaves the list."""

    member: Member
    name: Name | None
    before: T | None
    after: T | None


class CorrectionView(View, frozen=True):
    correction: Correction
    type: str
    reason: Reason | None
    undoes: int | None
    undone_by: int | None
    dispute: int | None
    data: dict[str, Any]
    actor: Annotated[ActorView, ACTOR]
    recorded_at: RecordedAt
    position: Position


class CorrectionList(View, frozen=True):
    corrections: list[CorrectionView]
    next: int | None
    position: int


def change(before: T, after: T) -> Change[T] | None:
    return None if before == after else Change(before, after)


def member_changes(before: Mapping[int, T], after: Mapping[int, T], localizer: Localizer) -> list[MemberChange[T]]:
    return [
        MemberChange(member, localizer.name(member), before.get(member), after.get(member))
        for member in {**after, **before}
        if before.get(member) != after.get(member)
    ]


def correction_views(
    corrections: Mapping[int, AppliedCorrection[Any]], events: Mapping[int, EventView]
) -> list[CorrectionView]:
    """`events` holds the event of each correction to show, by the correction's number."""
    undone = undone_by(corrections)
    views = []
    for number, event in events.items():
        data = dict(event.data)
        info = data.pop("correction")
        views.append(
            CorrectionView(
                correction=number,
                type=event.type,
                reason=info["reason"],
                undoes=info["undoes"],
                undone_by=undone.get(number),
                dispute=info["dispute"],
                data=data,
                actor=event.actor,
                recorded_at=event.recorded_at,
                position=event.position,
            )
        )
    return views
