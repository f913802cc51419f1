"""Changes that a correction and an undo both make, with the checks that keep a round sound."""

import datetime as dt
from fractions import Fraction

from domain.core.corrections import CorrectionInfo, nothing_to_change
from domain.core.messages import Who
from domain.core.refusals import Conflict
from domain.league.events import corrections as e
from domain.season.attendance import check_not_playing
from domain.season.boompje import Boompje
from domain.season.draw.rounds import tables_of_swap
from domain.season.points import Points
from domain.season.rules import Rulebook
from domain.season.sheets.lines import check_no_tiebreak, check_not_void
from domain.season.state import Result, Round, Season
from domain.wiezen.entries import Entry, ends_deal
from domain.wiezen.tariff_in_use import check_still_scored


def reseat(season: Season, info: CorrectionInfo, boompje: Boompje, pair: tuple[int, int]) -> e.SeatCorrected:
    check_not_void(boompje)
    if boompje.tiebreak is None:
        tables = tables_of_swap(season, season.rounds[boompje.date, boompje.round], pair)
        return e.SeatCorrected(info, boompje.number, pair, tuple(table.number for table in tables))
    stage = (other for other in season.boompjes.values() if other.drawn_at == boompje.drawn_at)
    elsewhere = {member for other in stage if other is not boompje for member in other.players}
    if not set(pair) <= set(boompje.players) and set(pair) & {*boompje.tiebreak.contenders, *elsewhere}:
        raise Conflict(
            "contender_stays", "In a tiebreak only a volunteer can be replaced, by someone not playing in it."
        )
    return e.SeatCorrected(info, boompje.number, pair, (boompje.number,))


def restore(season: Season, info: CorrectionInfo, boompje: Boompje) -> e.BoompjeRestored:
    if not boompje.void:
        raise nothing_to_change()
    if boompje.withdrawn:
        raise Conflict("boompje_withdrawn", "Its round was drawn again, so this boompje cannot come back.")
    if boompje.tiebreak is None:
        _check_on_calendar(season, boompje.date)
        _check_free(season, season.rounds[boompje.date, boompje.round], list(boompje.players))
    return e.BoompjeRestored(info, boompje.number)


def reopen(info: CorrectionInfo, boompje: Boompje) -> e.BoompjeReopened:
    check_not_void(boompje)
    check_no_tiebreak(boompje)
    if boompje.finish is None:
        raise nothing_to_change()
    return e.BoompjeReopened(info, boompje.number)


def draw_outs(season: Season, info: CorrectionInfo, round: Round, members: list[int]) -> e.DrawOutsCorrected:
    if set(members) == round.drawn_out.keys():
        raise nothing_to_change()
    check_not_playing(season, round.date, round.number, members, "drawn_out")
    return e.DrawOutsCorrected(info, round.date, round.number, tuple(members))


def result(
    season: Season, info: CorrectionInfo, old: Result, points: Points, dames: int, void: bool
) -> e.ResultCorrected:
    if (points, dames, void) == (old.points, old.dames, old.void):
        raise nothing_to_change()
    if old.void and not void:
        _check_on_calendar(season, old.date)
        check_not_playing(season, old.date, old.round, [old.member], "result")
    return e.ResultCorrected(info, old.number, old.member, Fraction(points), dames, void)


def amend_rules(season: Season, info: CorrectionInfo, rules: Rulebook) -> e.RulesAmended:
    """Lines that were struck or replaced count as written too, since an undo can bring them back."""
    if rules.tariff != season.rules.tariff:
        earlier = [one.before for one in season.corrections.values() if isinstance(one.before, Boompje)]
        entries = {line.entry for boompje in (*season.boompjes.values(), *earlier) for line in boompje.lines}
        check_still_scored(entries, season.rules.tariff, rules.tariff)
    return e.RulesAmended(info, rules)


def check_beside_totals(boompje: Boompje, line: int, entry: Entry | None) -> None:
    """Paper totals hold every deal. Only a later penalty that ended no deal can stand beside them."""
    if boompje.totals and (line <= boompje.totals.lines_superseded or (entry and ends_deal(entry))):
        raise Conflict("sheet_has_totals", "This sheet counts by its paper totals. Replace those, or reopen it.")


def _check_on_calendar(season: Season, date: dt.date) -> None:
    if date not in season.days:
        raise Conflict("day_gone", "{date} is no longer a play day. Add it to the calendar first.", date=date)


def _check_free(season: Season, round: Round, members: list[int]) -> None:
    check_not_playing(season, round.date, round.number, members, "boompje")
    if out := round.drawn_out.keys() & members:
        raise Conflict(
            "already_in_round", "{member} is drawn out of this round. Mend that first.", member=Who(min(out))
        )
