"""A phone's outbox: handing it in, and handing to the board what can no longer be written."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from msgspec.structs import asdict

from domain.core.glossary import Line
from domain.core.messages import say
from domain.core.staleness import nothing
from domain.corrections import disputes
from domain.corrections.correcting import VoidLine, correct
from domain.corrections.events import LineInserted, LineVoided
from domain.season.sheets import outbox
from domain.season.sheets.lines import DealRecorded, PenaltyRecorded
from domain.season.sheets.outbox import LinesForm, keyed_lines, on_sheet_but_for
from domain.season.state import Season
from projections.core.views import View
from projections.season.sheets.boompje import BoompjeView
from projections.season.sheets.outcomes import Outcome, Prospect, outcomes, prospect
from service.core.access import Admission
from service.core.rights import Right, needs
from service.season.passes import check_not_withdrawn
from service.season.seasons import SeasonAccess
from service.season.sheets import get_boompje

_outcomes = lru_cache(maxsize=64)(outcomes)


class StoredLine(View, frozen=True):
    key: str
    line: Line


class HandedIn(BoompjeView, frozen=True):
    """`stored` has the line of each key that was sent, whether it was stored now or before."""

    stored: list[StoredLine]


@needs(Right.TABLE)
def hand_in_lines(access: SeasonAccess, boompje: int, body: LinesForm) -> HandedIn:
    """Enter up to 100 deals and penalties in order: all of them, or none.

    A key that this sheet already holds is skipped, whoever sent it. Lines that are all stored already get their
    answer also after the day is closed.
    """
    keys = dict.fromkeys(one.key for one in body.lines)
    access = write_lines(access, boompje, body, keys)
    lines = stored_keys(access, boompje)
    return HandedIn(**asdict(get_boompje(access, boompje)), stored=[StoredLine(key, lines[key]) for key in keys])


@needs(Right.TABLE)
def write_lines(access: SeasonAccess, boompje: int, body: LinesForm, own: Collection[str]) -> SeasonAccess:
    """That the lines with these `own` keys were stored or struck is no change to the sheet that was read."""
    changed = on_sheet_but_for(boompje, own)

    def by_another(season: Season, event: object) -> bool:
        struck = event.line if isinstance(event, LineVoided) else None
        return changed(season, event) and struck not in keyed_lines(season.boompje(boompje), own)

    if not outbox.new_lines(access.state.boompje(boompje), body):
        return access
    return access.write(by_another, lambda season, context: outbox.hand_in(season, context, boompje, body)).after


@needs(Right.TABLE)
def take_back(access: SeasonAccess, boompje: int, key: str) -> None:
    """Strike a line that was taken away on the phone, if it had arrived. That rests on no view of the sheet."""
    sheet = access.state.boompje(boompje)
    if arrived := keyed_lines(sheet, [key]) & {row.line.number for row in sheet.rows}:
        strike = VoidLine(boompje, arrived.pop(), reason=access.localizer.say(say("Struck at the table.")))
        access.write(nothing, lambda season, context: correct(season, context, strike))


@needs(Right.TABLE)
def lines_by_others(access: SeasonAccess, boompje: int, own: Collection[str]) -> set[int]:
    """Those that were written since the caller read the sheet."""
    events = (one.data for one in access.stream.records(access.request.read_at[access.stream.address.name]))
    written = (one for one in events if isinstance(one, DealRecorded | PenaltyRecorded | LineInserted))
    return {one.line for one in written if one.boompje == boompje} - keyed_lines(access.state.boompje(boompje), own)


@needs(Right.SHEET)
def stored_keys(access: SeasonAccess, boompje: int) -> dict[str, int]:
    return {one.key: one.line for one in access.state.boompje(boompje).keyed}


@needs(Right.HAND_OVER)
def hand_to_board(access: SeasonAccess, boompje: int, lines: list[str]) -> None:
    """The one thing that a pass can still store after its day is closed. It changes no score."""
    late = replace(access, admission=Admission(access.stream, check_not_withdrawn))
    late.write(
        nothing, lambda season, context: disputes.hand_over(season, context, boompje, lines, access.caller.member)
    )


@needs(Right.TABLE)
def get_outcomes(access: SeasonAccess, boompje: int) -> dict[str, Outcome]:
    return _outcomes(access.state.rules.tariff)


@needs(Right.TABLE)
def get_prospect(access: SeasonAccess, boompje: int) -> Prospect:
    return prospect(access.state.boompje(boompje))
