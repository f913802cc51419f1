"""Taking a whole import back, by one correction."""

import datetime as dt
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, ClassVar

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.corrections import CorrectionForm, CorrectionInfo
from domain.core.facts import Event, Part
from domain.core.fields import about
from domain.core.messages import Message, say
from domain.core.refusals import Conflict, Impossible
from domain.core.staleness import rests_on
from domain.corrections.events import (
    BoompjeReopened,
    BoompjeVoided,
    DrawOutsCorrected,
    ResultCorrected,
    SeasonCorrected,
)
from domain.kas.book import book_of
from domain.kas.entries import EntryReversed, PaymentRecorded
from domain.kas.ledger import reversals
from domain.kas.slips import warn_if_signed
from domain.season import parts
from domain.season.calendar import DayRemoved, DayReopened
from domain.season.draw.rounds import withdrawal
from domain.season.evolve import with_pending
from domain.season.sheets.margin import DamesNoted
from domain.season.state import CorrectedPart, Day, Import, Season


class UndoImport(CorrectionForm, frozen=True, tag="undo_import"):
    """Takes back all that a file of results brought in. `position` is the one that its import answered with."""

    position: Annotated[int, about("The `position` that the import answered with.", 412)]


class ImportUndone(SeasonCorrected, frozen=True):
    """The first event of its correction. Those that follow it take back each thing that the import made."""

    position: int  # of the import's last event

    label: ClassVar[Message] = say("An import is undone")

    def target(self, season: Season) -> CorrectedPart:
        return None

    def mend(self, season: Season, position: int) -> None:
        if made := season.imports.get(self.position):  # `replay` does not look for imports
            season.imports[self.position] = replace(made, undone_by=self.correction.number)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.import_at(self.position), *super().changes(season))

    def in_words(self) -> Message:
        return say("An import is undone.")


def undo_import(season: Season, context: Context, info: CorrectionInfo, position: int) -> list[Event]:
    made = season.imports.get(position)
    if made is None:
        raise Impossible(
            "unknown_import", "No import ends at position {position}.", field="position", position=position
        )
    if made.undone_by:
        raise Conflict(
            "already_undone", "This import was undone by correction {number}.", field="position", number=made.undone_by
        )
    changes_it = rests_on(*made.contents())
    if any(one.position > position and changes_it(season, one.event) for one in season.corrections.values()):
        context.warn("corrected_since", say("Some of this import was corrected since. That goes with it."))
    events = [
        ImportUndone(info, position),
        *_sheets(season, info, made),
        *_results(season, info, made),
        *_reversals(season, context, info, made),
    ]
    events += _rounds(with_pending(season, events), info, made)
    return [*events, *_days(with_pending(season, events), info, made)]


def payments_of(season: Season, made: Import) -> list[PaymentRecorded]:
    entries = (record.data for record in season.entries.values() if made.wrote(record.position))
    return [one for one in entries if isinstance(one, PaymentRecorded)]


def days_of(season: Season, made: Import) -> set[dt.date]:
    return {season.boompjes[one].date for one in made.boompjes} | {season.results[one].date for one in made.results}


def _sheets(season: Season, info: CorrectionInfo, made: Import) -> Iterator[Event]:
    """A boompje that was drawn before waits for its sheet again, unless that has come in some other way since."""
    for boompje in map(season.boompje, made.boompjes):
        if boompje.void:
            continue
        if boompje.number not in made.filled:
            yield BoompjeVoided(info, boompje.number)
        elif boompje.finish and boompje.totals and made.wrote(boompje.finish.position):
            yield BoompjeReopened(info, boompje.number)
            # Reopening keeps the sheet's dames as a note. Only the kassier's own note may stay.
            noted = made.filled[boompje.number] or (0,) * len(boompje.players)
            if noted != boompje.totals.dames:
                yield DamesNoted(boompje.number, noted)


def _results(season: Season, info: CorrectionInfo, made: Import) -> Iterator[Event]:
    for result in (season.results[number] for number in made.results):
        if not result.void:
            yield ResultCorrected(info, result.number, result.member, Fraction(result.points), result.dames, True)


def _reversals(season: Season, context: Context, info: CorrectionInfo, made: Import) -> list[EntryReversed]:
    """Each on its payment's own date, since that money never moved."""
    reversed_before = reversals(season)
    payments = (one for one in payments_of(season, made) if one.entry not in reversed_before)
    numbered = enumerate(payments, len(season.entries) + 1)
    undone = [EntryReversed(entry, one.date, one.entry, one.member, info.reason) for entry, one in numbered]
    if undone:
        warn_if_signed(book_of(season, context), context, min(one.date for one in undone))
    return undone


def _rounds(season: Season, info: CorrectionInfo, made: Import) -> Iterator[Event]:
    """Those that the import made go. In the others, whoever it seated after all is drawn out again."""
    own = set(made.boompjes) - made.filled.keys()
    for round in season.rounds.values():
        if own.issuperset(round.boompjes):
            yield withdrawal(round)
        elif lifted := [member for number in round.boompjes for member in made.drawn_out.get(number, ())]:
            taken = season.playing_in(round.date, round.number) | round.drawn_out.keys()
            if again := [member for member in lifted if member not in taken and member not in season.merges]:
                yield DrawOutsCorrected(info, round.date, round.number, (*round.drawn_out, *again))


def _days(season: Season, info: CorrectionInfo, made: Import) -> Iterator[Event]:
    """Those that imports added go, unless they have been put to use. One that was closed on its results opens."""
    played, undone = season.days_played(), [one for one in season.imports.values() if one.undone_by]
    for day in (season.days[date] for date in sorted(days_of(season, made)) if date in season.days):
        if day.date not in played and not day.present and any(one.wrote(day.changed_at) for one in undone):
            yield DayRemoved(day.date)
        elif day.closed_at and (day.date not in played or _closed_on(season, day, made)):
            yield DayReopened(day.date, info.reason)


def _closed_on(season: Season, day: Day, made: Import) -> bool:
    """Whether the import's were the only results that the day was closed with."""
    others = season.results_of(day.date) or any(one.finish for one in season.league_boompjes() if one.date == day.date)
    return not others and (day.closed_at or 0) > made.first.last
