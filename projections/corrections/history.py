"""A boompje's history, and the disputes about it."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from domain.core import glossary
from domain.core.corrections import Corrected, undone_by
from domain.core.facts import Recorded
from domain.core.glossary import ACTOR, Correction, Line, Member, Name, Next, Position, Reason, RecordedAt, Scores
from domain.corrections.events import LineCorrected
from domain.season.boompje import Boompje, Status
from domain.season.evolve import replay
from domain.season.sheets.lines import DealRecorded, PenaltyRecorded
from domain.season.sheets.outbox import LinesHandedIn
from domain.season.state import Season, SeasonEvent
from projections.core.feed import WithTopic, event_type
from projections.core.localizer import Localizer
from projections.core.views import ActorView, View
from projections.season.sheets.boompje import LineView, line_view
from projections.season.sheets.table_log import table_log

DisputeStatus = Literal["open", "upheld", "rejected"]


class HistoryStep(View, frozen=True):
    """An event that changed the sheet, and the running score after it."""

    position: Position
    type: str
    recorded_at: RecordedAt
    actor: Annotated[ActorView, ACTOR]
    correction: Correction | None
    reason: Reason | None
    line: Line | None
    status: Status
    players: tuple[int, ...]
    scores: Scores
    dames: tuple[int, ...]


class LineVersion(View, frozen=True):
    """`written` is null while the line is void, or superseded by paper totals."""

    position: Position
    recorded_at: RecordedAt
    actor: Annotated[ActorView, ACTOR]
    correction: Correction | None
    reason: Reason | None
    written: LineView | None


class LineHistory(View, frozen=True):
    line: Line
    versions: list[LineVersion]


class BoompjeHistory(View, frozen=True):
    boompje: glossary.Boompje
    steps: list[HistoryStep]
    lines: list[LineHistory]
    position: Position


class DisputeView(View, frozen=True):
    dispute: int
    status: DisputeStatus
    boompje: glossary.Boompje
    line: Line | None
    member: Member | None
    name: Name | None
    reason: Reason | None
    raised_at: dt.datetime
    raised_by: ActorView
    verdict_reason: str | None
    settled_at: dt.datetime | None
    settled_by: ActorView | None
    corrections: list[int]
    position: Position
    corrections_undone: list[int]  # those of `corrections` that are no longer in force


class DisputeList(View, frozen=True):
    disputes: list[DisputeView]
    next: Next | None
    position: Position


def boompje_history(records: Sequence[WithTopic[SeasonEvent]], number: int, localizer: Localizer) -> BoompjeHistory:
    steps: list[HistoryStep] = []
    versions: dict[int, list[LineVersion]] = {}
    for record, boompje in _versions(table_log(records, [number]), number):
        event, actor = record.data, localizer.actor(record.actor)
        info = event.correction if isinstance(event, Corrected) else None
        correction = info.number if info else None
        reason = localizer.text(info.reason if info else getattr(event, "reason", None))
        line = event.line if isinstance(event, DealRecorded | PenaltyRecorded | LineCorrected) else None
        steps.append(
            HistoryStep(
                record.position,
                event_type(records[record.position - 1].topic),
                record.recorded_at,
                actor,
                correction,
                reason,
                line,
                boompje.status,
                boompje.players,
                boompje.scores,
                boompje.dames,
            )
        )
        in_force = {row.line.number: line_view(boompje, row, localizer) for row in boompje.rows}
        for each in boompje.lines:
            earlier, written = versions.setdefault(each.number, []), in_force.get(each.number)
            if not earlier or _substance(earlier[-1].written) != _substance(written):
                earlier.append(LineVersion(record.position, record.recorded_at, actor, correction, reason, written))
    return BoompjeHistory(number, steps, [LineHistory(*one) for one in sorted(versions.items())], records[-1].position)


def dispute_view(season: Season, number: int, position: int, localizer: Localizer) -> DisputeView:
    dispute = season.disputes[number]
    raised = dispute.raised.data
    settled = dispute.settled
    verdict = settled.data if settled else None
    made = [made for made, one in season.corrections.items() if one.event.correction.dispute == number]
    return DisputeView(
        dispute=number,
        status=verdict.verdict if verdict else "open",
        boompje=raised.boompje,
        line=raised.line,
        member=raised.member,
        name=localizer.name(raised.member) if raised.member else None,
        reason=localizer.text(raised.claim),
        raised_at=dispute.raised.recorded_at,
        raised_by=localizer.actor(dispute.raised.actor),
        verdict_reason=localizer.text(verdict.reason) if verdict else None,
        settled_at=settled.recorded_at if settled else None,
        settled_by=localizer.actor(settled.actor) if settled else None,
        corrections=made,
        corrections_undone=sorted(undone_by(season.corrections).keys() & made),
        position=position,
    )


def _versions(records: Sequence[Recorded[SeasonEvent]], number: int) -> Iterator[tuple[Recorded[SeasonEvent], Boompje]]:
    known = None
    for record, season in replay(records):
        if (boompje := season.boompjes.get(number)) is not known and boompje:
            known = boompje
            if not isinstance(record.data, LinesHandedIn):  # it changes nothing that a sheet shows
                yield record, boompje


def _substance(line: LineView | None) -> object:
    """A line whose deal number only shifts has no new version."""
    return line and (line.entry, line.scores)
