"""An undo is the ordinary correction that puts things back as they were."""

from domain.corrections import Made, Stamp, check_untouched, correction_to_undo
from domain.facts import Event
from domain.league.boompje import Boompje
from domain.league.commands import mends
from domain.league.commands.sheets import check_not_void, finish_if_complete
from domain.league.events import corrections as e
from domain.league.rules import Rules
from domain.league.season import Mended, Result, Round, Season
from domain.lines import Line
from domain.wiezen.entries import Entry, ends_deal, reseated


def undo(season: Season, stamp: Stamp, number: int) -> list[Event]:
    made = correction_to_undo(season.corrections, number)
    match made.before, made.after, made.event:
        case Boompje() as before, Boompje() as after, _:
            return _undo_on_sheet(season, stamp, made, before, after)
        case Round() as before, Round() as after, _:
            round = season.round(after.date, after.number)
            check_untouched(number, set(after.drawn_out), set(round.drawn_out))
            return [mends.draw_outs(season, stamp, round, list(before.drawn_out))]
        case Result() as before, after, _:
            check_untouched(number, after, result := season.results[before.number])
            return [mends.result(season, stamp, result, before.twelfths, before.dames, before.void)]
        case Rules() as before, after, _:
            check_untouched(number, after, season.rules)
            return [e.RulesAmended(stamp, before)]
        case _, _, e.GuestCorrected(member=member, guest=guest):
            check_untouched(number, guest, member in season.guests)
            return [e.GuestCorrected(stamp, member, not guest)]
    raise TypeError(f"no way to undo {made.event}")


def _undo_on_sheet(season: Season, stamp: Stamp, made: Made[Mended], before: Boompje, after: Boompje) -> list[Event]:
    number, now = made.event.correction.number, season.boompjes[before.number]
    if isinstance(made.event, e.BoompjeVoided):
        return [mends.restore(season, stamp, now)]
    check_not_void(now)
    match made.event:
        case e.LineCorrected(line=line):
            mends.check_not_superseded(now, line)
            check_untouched(number, current := _entry(now, line, now), _entry(after, line, now))
            old = _entry(before, line, now)
            deals = now.deals + bool(old and ends_deal(old)) - bool(current and ends_deal(current))
            mended = e.LineReplaced(stamp, now.number, line, old) if old else e.LineVoided(stamp, now.number, line)
            if now.finish and now.finish.position == made.position + 1 and _completed(before, after):
                return [mended, e.BoompjeReopened(stamp, now.number)]
            return [mended, *finish_if_complete(now, deals)]
        case e.TotalsReplaced() if before.totals:
            check_untouched(number, after.totals, now.totals)
            return [e.TotalsReplaced(stamp, now.number, before.totals)]
        case e.SeatCorrected(players=pair):
            check_untouched(number, after.players, now.players)
            return [mends.reseat(season, stamp, now, pair)]
        case e.BoompjeReopened() if finish := before.finish:
            check_untouched(number, (None, len(after.lines)), (now.finish, len(now.lines)))
            return [e.BoompjeRefinished(stamp, now.number, before.totals, finish.reason, finish.deals)]
        case e.BoompjeRefinished():
            return [mends.reopen(stamp, now)]
    return [e.BoompjeVoided(stamp, now.number)]


def _completed(before: Boompje, after: Boompje) -> bool:
    """Whether the correction supplied the last deal, and so finished the boompje."""
    return bool(finish_if_complete(before, after.deals))


def _entry(then: Boompje, number: int, now: Boompje) -> Entry | None:
    """What a line said then, in terms of whoever has the seats now."""
    line: Line[Entry] | None = next((line for line in then.lines if line.number == number and not line.void), None)
    return reseated(line.entry, dict(zip(then.players, now.players, strict=True))) if line else None
