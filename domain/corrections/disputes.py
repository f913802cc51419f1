"""Raising a dispute, and settling it."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.facts import MAX_REMARK, BoompjeNumber, Event, Form, MemberNumber, Part, Recorded, TextRef
from domain.core.fields import about, stated
from domain.core.glossary import Boompje, Line, Member, Reason, ReasonForm
from domain.core.lines import find_line
from domain.core.messages import Message, say
from domain.core.refusals import Conflict, NotFound, Refusal, check_range
from domain.core.staleness import Basis
from domain.corrections.correcting import Correction, correct
from domain.corrections.events import LineCorrected
from domain.season import parts
from domain.season.evolve import with_pending
from domain.season.state import Dispute, Season, SeasonEvent

MAX_HANDED_OVER = 10

MAX_OPEN_DISPUTES = 200
MAX_OPEN_BY_CARD = 10  # so that one member cannot take all the room
MAX_CORRECTIONS = 50


class DisputeForm(Form, frozen=True):
    """`reason` says what is wrong, and `member` who says so."""

    boompje: Boompje
    reason: Reason
    line: Line | None = None
    member: Member | None = None


def hand_over(
    season: Season, context: Context, number: int, lines: list[str], member: int | None = None
) -> list[Event]:
    """Lines that cannot go on the sheet any more become a dispute, or several if they are too long for one."""
    claims = [""]
    for line in lines:
        if len(claims[-1]) + len(line) >= MAX_REMARK:
            claims.append("")
        claims[-1] += f"{line} "
    waiting = [one for one in season.open_disputes() if season.disputes[one].raised.data.boompje == number]
    if len(waiting) + len(claims) > MAX_HANDED_OVER:
        raise Conflict("too_many_disputes", "{most} disputes are open. Settle some first.", most=len(waiting))
    events: list[Event] = []
    for claim in claims:
        events += raise_dispute(with_pending(season, events), context, DisputeForm(number, claim, member=member))
    return events


def find_dispute(season: Season, number: int) -> Dispute:
    if number not in season.disputes:
        raise NotFound("not_found", "There is no dispute {dispute}.", dispute=number)
    return season.disputes[number]


class DisputeRaised(SeasonEvent, frozen=True):
    dispute: int
    boompje: BoompjeNumber
    line: int | None
    member: MemberNumber | None
    claim: TextRef

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.disputes[self.dispute] = Dispute(record)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)

    def in_words(self) -> Message:
        return say("Dispute {dispute} is raised about boompje {boompje}.", dispute=self.dispute, boompje=self.boompje)


def raise_dispute(season: Season, context: Context, form: DisputeForm) -> list[Event]:
    boompje = season.named_boompje(form.boompje)
    if form.line is not None:
        find_line(boompje.lines, form.line)
    if form.member is not None:
        context.member(form.member)
    claimants = [season.disputes[number].raised.data.member for number in season.open_disputes()]
    if context.role == "member" and claimants.count(form.member) >= MAX_OPEN_BY_CARD:
        raise Conflict(
            "too_many_disputes", "You have {most} disputes open. Wait for the board's answer.", most=MAX_OPEN_BY_CARD
        )
    if len(claimants) >= MAX_OPEN_DISPUTES:
        raise Conflict("too_many_disputes", "{most} disputes are open. Settle some first.", most=MAX_OPEN_DISPUTES)
    return [DisputeRaised(len(season.disputes) + 1, form.boompje, form.line, form.member, context.remark(form.reason))]


def on_disputed_line(form: DisputeForm) -> Basis[object]:
    """Play goes on while someone types a dispute."""
    return lambda _, event: (
        isinstance(event, LineCorrected) and (event.boompje, event.line) == (form.boompje, form.line)
    )


class UpholdForm(Form, frozen=True):
    reason: Reason
    corrections: Annotated[
        tuple[Correction, ...], about("Made together with the verdict: all or none."), stated(maxItems=MAX_CORRECTIONS)
    ] = ()


class DisputeSettled(SeasonEvent, frozen=True):
    dispute: int
    boompje: BoompjeNumber
    verdict: Literal["upheld", "rejected"]
    reason: TextRef

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.disputes[self.dispute] = replace(season.disputes[self.dispute], settled=record)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.margin(self.boompje), parts.dispute(self.dispute))

    def in_words(self) -> Message:
        return say("Dispute {dispute} is settled.", dispute=self.dispute)


def uphold_dispute(season: Season, context: Context, number: int, form: UpholdForm) -> list[Event]:
    """All of its corrections are made, each on top of the one before, or none is."""
    raised = _open_dispute(season, number)
    check_range("corrections", len(form.corrections), 0, MAX_CORRECTIONS)
    events: list[Event] = []
    for index, correction in enumerate(form.corrections):
        try:
            events += correct(with_pending(season, events), context, correction, dispute=number)
        except Refusal as refusal:
            if len(form.corrections) > 1:
                refusal.message = say("Correction {index} of these: {cause}", index=index + 1, cause=refusal.message)
            raise
    return [*events, DisputeSettled(number, raised.boompje, "upheld", context.remark(form.reason))]


def reject_dispute(season: Season, context: Context, number: int, form: ReasonForm) -> list[Event]:
    return [DisputeSettled(number, _open_dispute(season, number).boompje, "rejected", context.remark(form.reason))]


def _open_dispute(season: Season, number: int) -> DisputeRaised:
    dispute = find_dispute(season, number)
    if dispute.settled:
        raise Conflict("dispute_settled", "Dispute {dispute} has been settled already.", dispute=number)
    return dispute.raised.data
