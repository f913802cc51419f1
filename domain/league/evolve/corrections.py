"""How a correction changes a season."""

from typing import assert_never

from msgspec.structs import replace

from domain.corrections import AppliedCorrection
from domain.league.boompje import Finish
from domain.league.events import corrections as c
from domain.league.evolve.merges import apply_merge, apply_unmerge, hand_over_seat
from domain.league.evolve.seats import change_boompje, swap_places
from domain.league.points import simplest
from domain.league.season import CorrectedPart, Season
from domain.lines import Line, with_corrected_line, with_line


def apply_correction(season: Season, event: c.AnyCorrection, position: int) -> None:
    """Keeps what was corrected as it was before and after, which is all that an undo needs."""
    before = _corrected_part(season, event)
    _correct(season, event, position)
    applied = AppliedCorrection(event, position, before, _corrected_part(season, event))
    season.corrections.setdefault(event.correction.number, applied)


def _corrected_part(season: Season, event: c.AnyCorrection) -> CorrectedPart:
    match event:
        case c.SheetCorrected():
            return season.boompjes[event.boompje]
        case c.DrawOutsCorrected():
            return season.rounds[event.date, event.round]
        case c.ResultCorrected():
            return season.results[event.result]
        case c.GuestCorrected():
            return event.member in season.guests
        case c.RulesAmended():
            return season.rules
        case c.MergeFollowed() | c.ImportUndone():
            return None
        case _:
            assert_never(event)


def _correct(season: Season, event: c.AnyCorrection, position: int) -> None:
    match event:
        case c.LineReplaced() | c.LineVoided():
            entry = event.entry if isinstance(event, c.LineReplaced) else None
            lines = with_corrected_line(season.boompjes[event.boompje].lines, event.line, entry, position)
            change_boompje(season, event.boompje, lines=lines)
        case c.LineInserted():
            lines = with_line(
                season.boompjes[event.boompje].lines, Line(event.line, event.entry, position), event.before
            )
            change_boompje(season, event.boompje, lines=lines)
        case c.TotalsReplaced():
            change_boompje(season, event.boompje, totals=event.totals, totals_at=position)
        case c.BoompjeVoided():
            change_boompje(season, event.boompje, void=True)
        case c.BoompjeRestored():
            change_boompje(season, event.boompje, void=False)
        case c.BoompjeReopened():
            # The dames of a paper sheet stay owed, as a note, until the sheet is entered again.
            totals = season.boompjes[event.boompje].totals
            noted = totals.dames if totals and any(totals.dames) else None
            change_boompje(season, event.boompje, finish=None, totals=None, noted_dames=noted)
        case c.BoompjeRefinished():
            finish = Finish(event.deals, event.finish_reason, position)
            change_boompje(
                season, event.boompje, finish=finish, totals=event.totals, totals_at=position, noted_dames=None
            )
        case c.SeatHandedOver():
            hand_over_seat(season, event, position)
        case c.SeatCorrected():
            boompje = season.boompjes[event.boompje]
            when = None if boompje.tiebreak else (boompje.date, boompje.round)
            swap_places(season, when, event.players, event.boompjes, position)
        case c.DrawOutsCorrected():
            round = season.rounds[event.date, event.round]
            drawn_out = {member: round.drawn_out.get(member, "by_hand") for member in event.drawn_out}
            season.rounds[event.date, event.round] = replace(round, drawn_out=drawn_out)
        case c.RulesAmended():
            season.rules = event.rules
            for number in season.boompjes:
                change_boompje(season, number, rules=event.rules)
        case c.PlayerMerged():
            apply_merge(season, event, position)
        case c.PlayerUnmerged():
            apply_unmerge(season, event)
        case c.ImportUndone():
            if made := season.imports.get(event.position):  # `replay` does not look for imports
                season.imports[event.position] = replace(made, undone_by=event.correction.number)
        case c.GuestCorrected():
            season.guests = season.guests | {event.member} if event.guest else season.guests - {event.member}
        case c.ResultCorrected():
            season.results[event.result] = replace(
                season.results[event.result],
                member=event.member,
                points=simplest(event.points),
                dames=event.dames,
                void=event.void,
            )
        case _:
            assert_never(event)
