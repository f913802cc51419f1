"""Lines that a phone kept while it had no connection, handed in together."""

import re
from collections.abc import Collection, Iterator
from hashlib import sha256
from typing import Annotated

import msgspec
from msgspec.structs import replace

from domain.club.context import Context
from domain.core.facts import Event, Form, Part
from domain.core.fields import about
from domain.core.lines import find_line, next_line
from domain.core.messages import Message, say
from domain.core.refusals import Impossible, Refusal, check_range
from domain.core.staleness import Basis
from domain.season import parts
from domain.season.boompje import Boompje, KeyedLine
from domain.season.evolve import with_pending
from domain.season.sheets.lines import (
    BoompjeFinished,
    DealRecorded,
    PenaltyRecorded,
    SheetEvent,
    doubled_lines,
    record_deal,
    record_penalty,
)
from domain.season.state import Season
from domain.wiezen.forms import EntryForm

MAX_LINES_AT_ONCE = 100
LINE_KEY = re.compile(r"[ -~]{1,255}")


class QueuedLine(Form, frozen=True):
    """`key` is the client's own name for the line: 1 to 255 printable ASCII characters. It cannot be erased."""

    key: Annotated[str, about("Your own name for the line. A key that the sheet already holds is skipped.")]
    entry: Annotated[EntryForm, about("A deal or a penalty.")]


class LinesForm(Form, frozen=True):
    lines: Annotated[tuple[QueuedLine, ...], about("Deals and penalties, in order: all are stored, or none.")]
    before: Annotated[int | None, about("The line that they go in front of. Left out: they go last.")] = None


class LinesHandedIn(SheetEvent, frozen=True):
    """The keys by which a phone knows these lines, so that sending them again stores nothing."""

    lines: tuple[KeyedLine, ...]

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, keyed=(*boompje.keyed, *self.lines))

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)

    def in_words(self) -> Message:
        return say("A phone has handed in its lines.")


def hand_in(season: Season, context: Context, number: int, form: LinesForm) -> list[Event]:
    events: list[Event] = []
    keyed, sheet = [], season.boompje(number)
    if form.before is not None:
        find_line(sheet.lines, form.before, "before")
    for index, kept in new_lines(sheet, form):
        keyed.append(KeyedLine(kept.key, next_line(season.boompje(number).lines), _digest(kept.entry)))
        try:
            if kept.entry.kind:
                written = record_penalty(season, context, number, kept.entry, form.before)
            else:
                written = record_deal(season, number, kept.entry, form.before)
        except Refusal as refusal:
            raise _placed(refusal, index, "entry") from None
        events += written
        season = with_pending(season, written)
    # A penalty that goes in front may be repeated by one that follows it.
    context.warnings.extend(one for one in doubled_lines(sheet, season.boompje(number)) if one not in context.warnings)
    return [*events, LinesHandedIn(number, tuple(keyed))] if keyed else []


def new_lines(boompje: Boompje, form: LinesForm) -> list[tuple[int, QueuedLine]]:
    """Those whose key the sheet does not hold yet, each with its index in the form."""
    check_range("lines", len(form.lines), 1, MAX_LINES_AT_ONCE)
    digests, new = {one.key: one.digest for one in boompje.keyed}, []
    for index, kept in enumerate(form.lines):
        if not LINE_KEY.fullmatch(kept.key):
            raise _placed(Impossible("invalid_key", "A key is 1 to 255 printable ASCII characters."), index, "key")
        if kept.key not in digests:
            new.append((index, kept))
        if digests.setdefault(kept.key, digest := _digest(kept.entry)) != digest:
            reused = Impossible("key_reused", "The key “{key}” was used for another line. Use a new key.", key=kept.key)
            raise _placed(reused, index, "key")
    return new


def keyed_lines(boompje: Boompje, keys: Collection[str]) -> set[int]:
    return {one.line for one in boompje.keyed if one.key in keys}


def on_sheet_but_for(boompje: int, keys: Collection[str]) -> Basis[Season]:
    """For an outbox, of which an earlier try may have stored the first lines. Those are not someone else's change."""
    changed = parts.on_sheet(boompje)

    def by_another(season: Season, event: object) -> bool:
        if not changed(season, event):
            return False
        if isinstance(event, BoompjeFinished):
            return event.reason is not None  # else the line or the totals that finished it have an event of their own
        own = keyed_lines(season.boompje(boompje), keys)
        return not (isinstance(event, DealRecorded | PenaltyRecorded) and event.line in own)

    return by_another


def _digest(entry: EntryForm) -> str:
    """Without the note, which could otherwise be guessed after it was erased."""
    return sha256(msgspec.json.encode(replace(entry, note=None, deal=None))).hexdigest()[:16]


def _placed(refusal: Refusal, index: int, part: str) -> Refusal:
    refusal.field = ".".join(filter(None, [f"lines[{index}]", part, refusal.field]))
    refusal.message = say("Line {index} of these: {cause}", index=index + 1, cause=refusal.message)
    return refusal
