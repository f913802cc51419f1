"""A phone's outbox: handing it in, and handing to the board what can no longer be written."""

from dataclasses import replace
from functools import lru_cache

from msgspec.structs import asdict

from domain.core.glossary import Line
from domain.core.staleness import nothing
from domain.corrections import disputes
from domain.season.sheets import outbox
from domain.season.sheets.outbox import LinesForm, on_sheet_but_for
from projections.core.views import View
from projections.season.sheets.boompje import BoompjeView
from projections.season.sheets.outcomes import Outcome, outcomes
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
    if outbox.new_lines(access.state.boompje(boompje), body):
        basis = on_sheet_but_for(boompje, keys)
        access = access.write(basis, lambda season, context: outbox.hand_in(season, context, boompje, body)).after
    lines = stored_keys(access, boompje)
    return HandedIn(**asdict(get_boompje(access, boompje)), stored=[StoredLine(key, lines[key]) for key in keys])


@needs(Right.TABLE)
def stored_keys(access: SeasonAccess, boompje: int) -> dict[str, int]:
    return {one.key: one.line for one in access.state.boompje(boompje).keyed}


@needs(Right.TABLE)
def hand_to_board(access: SeasonAccess, boompje: int, lines: list[str]) -> None:
    """The one thing that a pass can still store after its day is closed. It changes no score."""
    late = replace(access, admission=Admission(access.stream, check_not_withdrawn))
    late.write(nothing, lambda season, context: disputes.hand_over(season, context, boompje, lines))


@needs(Right.TABLE)
def get_outcomes(access: SeasonAccess, boompje: int) -> dict[str, Outcome]:
    return _outcomes(access.state.rules.tariff)
