"""What each correction rests on."""

from collections.abc import Sequence
from typing import assert_never

from domain.core.corrections import Undo
from domain.core.facts import Part
from domain.core.mentions import boompjes_named
from domain.core.staleness import Basis, rests_on
from domain.league.commands import correction_forms as f
from domain.season import parts
from domain.season.state import Season, SeasonEvent


def on_corrections(forms: Sequence[f.Correction], *besides: Part) -> Basis[Season]:
    def changed(season: Season, event: SeasonEvent) -> bool:
        return rests_on(*besides, *(part for form in forms for part in _parts_read(season, form)))(season, event)

    return changed


def _parts_read(season: Season, form: f.Correction) -> list[Part]:
    match form:
        case f.ReplacePlayer():  # it may swap with another table of the round, or with a draw-out
            return [parts.sheet(form.boompje), parts.RULES, parts.day(season.named_boompje(form.boompje).date)]
        case f.ReplaceLine() | f.VoidLine() | f.InsertLine() | f.ReplaceTotals():
            return [parts.sheet(form.boompje), parts.RULES]
        case f.VoidBoompje() | f.RestoreBoompje() | f.ReopenBoompje():
            return [parts.sheet(form.boompje), parts.RULES]
        case f.MendDrawOuts():
            return [parts.day(form.date)]
        case f.AmendRules():
            return [parts.RULES]
        case f.MendGuest():
            return [parts.guest(form.member)]
        case f.ReplaceResult() | f.VoidResult():
            return [parts.result(form.result)]
        case f.UndoImport():
            made = season.imports.get(form.position)
            return [parts.import_at(form.position), *(made.contents() if made else ())]
        case Undo():
            applied = season.corrections.get(form.correction)
            sheets = [parts.sheet(one) for one in boompjes_named(applied.event)] if applied else []
            return [parts.correction(form.correction), *sheets, *([parts.RULES] if sheets else ())]
        case _:
            assert_never(form)
