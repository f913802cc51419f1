from typing import assert_never

from domain.bases import Basis, either, events_of
from domain.corrections import Corrected, Undo
from domain.league.bases.days import day
from domain.league.bases.sheets import sheet
from domain.league.commands import correction_forms as f
from domain.league.events import corrections as e
from domain.league.events.days import GuestAdmitted
from domain.league.season import Season
from domain.mentions import boompjes_named


def correction(form: f.Correction) -> Basis[Season]:
    match form:
        case f.ReplacePlayer():  # it may swap with another table of the round, or with a draw-out
            return either(sheet(form.boompje), _day_of(form.boompje))
        case f.ReplaceLine() | f.VoidLine() | f.InsertLine() | f.ReplaceTotals():
            return sheet(form.boompje)
        case f.VoidBoompje() | f.RestoreBoompje() | f.ReopenBoompje():
            return sheet(form.boompje)
        case f.MendDrawOuts():
            return day(form.date)
        case f.AmendRules():
            return events_of(e.RulesAmended)
        case f.MendGuest():
            return lambda _, event: isinstance(event, e.GuestCorrected | GuestAdmitted) and event.member == form.member
        case f.ReplaceResult() | f.VoidResult():
            return lambda _, event: isinstance(event, e.ResultCorrected) and event.result == form.result
        case f.UndoImport():
            return _import(form.position)
        case Undo():
            return _undo(form.correction)
        case _:
            assert_never(form)


def _day_of(boompje: int) -> Basis[Season]:
    return lambda season, event: day(season.named_boompje(boompje).date)(season, event)


def _import(position: int) -> Basis[Season]:
    def changed(season: Season, event: object) -> bool:
        if isinstance(event, e.ImportUndone):
            return event.position == position
        return position in season.imports and season.imports[position].was_changed_by(event)

    return changed


def _undo(number: int) -> Basis[Season]:
    def changed(season: Season, event: object) -> bool:
        if isinstance(event, Corrected) and event.correction.undoes == number:
            return True
        applied = season.corrections.get(number)
        return applied is not None and any(sheet(one)(season, event) for one in boompjes_named(applied.event))

    return changed
