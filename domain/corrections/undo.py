"""An undo is the ordinary correction that puts things back as they were."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from domain.core.corrections import AppliedCorrection, CorrectionInfo, check_untouched, correction_to_undo
from domain.core.facts import Event
from domain.core.refusals import Conflict
from domain.corrections import events
from domain.corrections.events import (
    BoompjeRefinished,
    BoompjeReopened,
    BoompjeRestored,
    BoompjeVoided,
    GuestCorrected,
    LineCorrected,
    LineReplaced,
    LineVoided,
    MergeFollowed,
    SeatCorrected,
    TotalsReplaced,
)
from domain.corrections.imports import ImportUndone
from domain.season.boompje import Boompje
from domain.season.rules import Rulebook, checked_rules
from domain.season.sheets.lines import check_not_void, finish_if_complete
from domain.season.state import CorrectedPart, Result, Round, Season
from domain.wiezen.entries import Entry, ends_deal, reseated
from domain.wiezen.tariff import BaseContract, Price
from domain.wiezen.tariff_checks import checked_contracts


def undo(season: Season, info: CorrectionInfo, number: int) -> list[Event]:
    applied = correction_to_undo(season.corrections, number)
    match applied.before, applied.after, applied.event:
        case Boompje() as before, Boompje() as after, _:
            return _undo_on_sheet(season, info, applied, before, after)
        case Round() as before, Round() as after, _:
            round = season.rounds.get((after.date, after.number))
            # A round that was drawn again has other boompjes, and is no longer the one that was corrected.
            as_it_is = round and (after.date in season.days, round.boompjes[0], set(round.drawn_out))
            check_untouched(number, (True, after.boompjes[0], set(after.drawn_out)), as_it_is)
            assert round
            return [events.mend_draw_outs(season, info, round, list(before.drawn_out))]
        case Result() as before, after, _:
            check_untouched(number, after, result := season.results[before.number])
            return [events.mend_result(season, info, result, before.points, before.dames, before.void)]
        case Rulebook() as before, Rulebook() as after, _:
            return [events.amend_rules(season, info, _rules_without(number, before, after, season.rules))]
        case _, _, GuestCorrected(member=member, guest=guest):
            check_untouched(number, guest, member in season.guests)
            return [GuestCorrected(info, member, not guest)]
        case _, _, MergeFollowed():
            raise Conflict(
                "not_undoable",
                "A merge is made and undone for the whole club, on the member's page.",
                field="correction",
            )
        case _, _, ImportUndone():
            raise Conflict("not_undoable", "To bring an import back, import its file again.", field="correction")
    raise TypeError(f"no way to undo {applied.event}")


def _rules_without(number: int, before: Rulebook, after: Rulebook, now: Rulebook) -> Rulebook:
    """Later changes to other settings, contracts or prices stay."""
    if now == after:
        return before
    rules: Rulebook = _put_back(number, before, after, now)
    tariff = replace(rules.tariff, contracts=checked_contracts(rules.tariff.contracts))
    return checked_rules(replace(rules, tariff=tariff), before, now)


def _put_back(number: int, before: Any, after: Any, now: Any) -> Any:
    """`now`, with each part that differs between `before` and `after` as it was before."""
    if before == after:
        return now
    sides = (before, after, now)
    if now != after and type(before) is type(after) is type(now):
        if isinstance(now, Struct):
            parts = (_put_back(number, *part) for part in zip(*map(astuple, sides), strict=True))
            return type(now)(**dict(zip(now.__struct_fields__, parts, strict=True)))
        if isinstance(now, tuple) and isinstance(now[0], BaseContract | Price):
            old, new, kept = ({one.bid if isinstance(one, Price) else one.id: one for one in side} for side in sides)
            listed = (_put_back(number, old.get(key), new.get(key), kept.get(key)) for key in kept | old | new)
            return tuple(filter(None, listed))
    check_untouched(number, after, now)
    return before


def _undo_on_sheet(
    season: Season, info: CorrectionInfo, applied: AppliedCorrection[CorrectedPart], before: Boompje, after: Boompje
) -> list[Event]:
    number, now = applied.event.correction.number, season.boompjes[before.number]
    if isinstance(applied.event, BoompjeVoided | BoompjeRestored):
        check_untouched(number, after.void, now.void)
        return [events.restore(season, info, now) if now.void else BoompjeVoided(info, now.number)]
    check_not_void(now)
    match applied.event:
        case LineCorrected(line=line):
            check_untouched(number, _entries(after, now).get(line), _entries(now, now).get(line))
            return _put_line_back(info, line, before, after, now)
        case TotalsReplaced() if before.totals:
            check_untouched(number, after.totals, now.totals)
            return [TotalsReplaced(info, now.number, before.totals)]
        case SeatCorrected(players=pair, boompjes=tables):
            check_untouched(number, after.players, now.players)
            back = events.reseat(season, info, now, pair)
            check_untouched(number, tables, back.boompjes)
            return [back]
        case BoompjeReopened() if finish := before.finish:
            check_untouched(number, (None, _entries(after, now)), (now.finish, _entries(now, now)))
            return [BoompjeRefinished(info, now.number, before.totals, finish.reason, finish.deals)]
        case BoompjeRefinished():
            check_untouched(number, (True, after.totals), (now.finish is not None, now.totals))
            return [events.reopen(info, now)]
    raise TypeError(f"no way to undo {applied.event}")


def _put_line_back(info: CorrectionInfo, line: int, before: Boompje, after: Boompje, now: Boompje) -> list[Event]:
    old, current = _entries(before, now).get(line), _entries(now, now).get(line)
    events.check_beside_totals(now, line, old)
    corrected = LineReplaced(info, now.number, line, old) if old else LineVoided(info, now.number, line)
    deals = now.deals + bool(old and ends_deal(old)) - bool(current and ends_deal(current))
    finished_by_last_deal = now.finish is not None and now.finish.reason is None and not now.totals
    if finish_if_complete(before, after.deals) and finished_by_last_deal and deals < now.length:
        return [corrected, BoompjeReopened(info, now.number)]
    was_open_with_as_many = before.finish is None and before.deals == deals
    return [corrected] if was_open_with_as_many else [corrected, *finish_if_complete(now, deals)]


def _entries(then: Boompje, now: Boompje) -> dict[int, Entry]:
    """What the lines that were not void said then, in terms of whoever has the seats now."""
    seats = dict(zip(then.players, now.players, strict=True))
    return {line.number: reseated(line.entry, seats) for line in then.lines if not line.void}
