"""Who signed an audit, and what has reached into it since."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from domain.core.facts import Recorded
from domain.core.glossary import ACTOR, Boompje, Date, Member, Position, RecordedAt
from domain.kas.audit import AuditSigned, Verdict
from domain.kas.entries import EntryReversed
from domain.season.state import Season
from projections.core.localizer import Localizer
from projections.core.views import ActorView, View
from projections.kas.book import EntryViews
from projections.kas.statements import Statement


class LaterChange(View, frozen=True):
    """An entry, or a change to someone's dames. `cash`, `bank` and `owed` are what it adds to each."""

    event: int
    date: Date
    description: str
    member: Member | None
    cash: int
    bank: int
    owed: int
    entry: int | None
    boompje: Boompje | None
    recorded_at: RecordedAt
    recorded_by: Annotated[ActorView, ACTOR]


class SignOff(View, frozen=True):
    """With `as_of` set to `audited_position`, the audit comes back as it was signed."""

    auditors: str | None
    remark: str | None
    since: dt.date | None
    through: dt.date | None
    audited_position: int
    seal: str
    verdict: Verdict
    signed_at: dt.datetime
    recorded_by: Annotated[ActorView, ACTOR]
    later_changes: list[LaterChange]


class SignOffReceipt(SignOff, frozen=True):
    position: Position


def sign_off_views(season: Season, statements: Mapping[int, Statement], localizer: Localizer) -> list[SignOff]:
    if not season.treasury.sign_offs:
        return []
    earliest = min(record.data.position for record in season.treasury.sign_offs)
    changes = sorted(_changes(season, statements, earliest, localizer), key=lambda change: change.event)
    return [_view(season, record, changes, localizer) for record in season.treasury.sign_offs]


def _view(
    season: Season, record: Recorded[AuditSigned], changes: Sequence[LaterChange], localizer: Localizer
) -> SignOff:
    signed = record.data
    # What is dated before the period changes the balances that it starts with.
    later = [
        one for one in changes if one.event > signed.position and _reach(season, one) <= (signed.through or dt.date.max)
    ]
    return SignOff(
        auditors=localizer.text(signed.auditors),
        remark=localizer.text(signed.note),
        since=signed.since,
        through=signed.through,
        audited_position=signed.position,
        seal=signed.seal,
        verdict=signed.verdict,
        signed_at=record.recorded_at,
        recorded_by=localizer.actor(record.actor),
        later_changes=later,
    )


def _reach(season: Season, change: LaterChange) -> dt.date:
    """A reversal reaches back to the entry that it cancels."""
    entry = season.entries[change.entry].data if change.entry else None
    return season.entries[entry.reverses].data.date if isinstance(entry, EntryReversed) else change.date


def _changes(
    season: Season, statements: Mapping[int, Statement], after: int, localizer: Localizer
) -> Iterator[LaterChange]:
    views = EntryViews(season, localizer)
    for number, record in season.entries.items():
        # An audit counts what was carried out as still there, so a carry-over changes nothing in it.
        if record.position > after and (one := views[number]).kind != "carried_out":
            what = one.description, one.member, one.cash, one.bank, one.owed
            yield LaterChange(record.position, one.date, *what, number, None, one.recorded_at, one.recorded_by)
    for member, statement in statements.items():
        for line in statement.lines:
            if line.event > after and line.entry is None:
                what = line.description, member, 0, 0, line.amount
                yield LaterChange(line.event, line.date, *what, None, line.boompje, line.recorded_at, line.recorded_by)
