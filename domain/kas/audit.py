"""The auditors' signature."""

import datetime as dt
from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.facts import Event, EventPart, Form, Part, Recorded, TextRef
from domain.core.fields import about
from domain.core.messages import Message, say
from domain.season import parts
from domain.season.state import Season, SeasonEvent, Treasury

Verdict = Literal["clean", "findings", "fails"]


class TreasuryEvent(SeasonEvent, frozen=True):
    @abstractmethod
    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury: ...

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.treasury = self.noted_in(season.treasury, record)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.TREASURY


class Pin(EventPart, frozen=True):
    """A season's log as an audit read it."""

    season: Annotated[str, about("A season's id.", "2025-2026")]
    position: Annotated[int, about("How many events it had.", 412)]
    hash: Annotated[str, about("Its seal at that position.")]
    put_away: Annotated[bool, about("Whether it was left out of the book.")] = False


class SignOffForm(Form, frozen=True):
    """`position` and `seasons` are those of the audit which the auditors saw. Left out, it is the audit of now."""

    auditors: Annotated[str, about("Who checked the books.")]
    remark: Annotated[str | None, about("What they have to say.")] = None
    since: Annotated[dt.date | None, about("The first day that they checked.")] = None
    through: Annotated[dt.date | None, about("The last day that they checked.", "2026-09-28")] = None
    position: Annotated[int | None, about("That of the audit which they saw. Left out: as it is now.", 412)] = None
    seasons: Annotated[tuple[Pin, ...], about("As that audit lists them.")] = ()


class AuditSigned(TreasuryEvent, frozen=True):
    auditors: TextRef
    since: dt.date | None
    through: dt.date | None
    position: int
    seal: str  # the season's hash at that position
    verdict: Verdict
    note: TextRef | None
    seasons: tuple[Pin, ...] = ()  # all that the audit read. Earlier versions read only its own

    def noted_in(self, treasury: Treasury, record: Recorded[Self]) -> Treasury:
        return replace(treasury, sign_offs=(*treasury.sign_offs, record))

    def in_words(self) -> Message:
        return say("The audit is signed.")


def sign_off(context: Context, form: SignOffForm, own: Pin, seasons: tuple[Pin, ...], verdict: Verdict) -> list[Event]:
    auditors, remark = context.remark(form.auditors, "auditors"), context.optional_remark(form.remark, "remark")
    if verdict != "clean":
        context.warn("audit_not_clean", say("This audit is not clean, and the sign-off will say so."))
    return [AuditSigned(auditors, form.since, form.through, own.position, own.hash, verdict, remark, seasons)]
