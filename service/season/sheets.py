"""Reading and writing a boompje's sheet."""

import datetime as dt

from domain.core.glossary import ReasonForm
from domain.season import parts
from domain.season.boompje import Status
from domain.season.sheets import lines, margin
from domain.season.sheets.lines import TotalsForm
from domain.season.sheets.margin import DamesNoteForm, ScorekeeperForm
from domain.wiezen.forms import DealForm, PenaltyForm
from projections.season.calendar import Link
from projections.season.sheets.boompje import BoompjeList, BoompjeView, StruckLine, boompje_views, struck_lines
from projections.season.standings.players import ResultList, result_view
from service.core.credentials import new_table_pass
from service.core.paging import LARGEST_PAGE, page
from service.core.rights import Right, needs
from service.season.seasons import SeasonAccess


@needs(Right.RESULTS)
def list_boompjes(
    access: SeasonAccess,
    *,
    date: dt.date | None = None,
    member: int | None = None,
    status: Status | None = None,
    through: dt.date | None = None,
    after: int = 0,
    limit: int = LARGEST_PAGE,
) -> BoompjeList:
    """List boompjes, by number. Those of a round that was drawn again show only under `status=void`."""
    matching = (
        one
        for one in access.state.boompjes.values()
        if one.number > after
        and date in (None, one.date)
        and one.date <= (through or dt.date.max)
        and member in (None, *one.players)
        and (one.status == status if status else not one.withdrawn)
    )
    boompjes, following = page(matching, limit, lambda one: one.number)
    return BoompjeList(
        boompje_views(access.state, boompjes, access.position, access.localizer), following, access.position
    )


@needs(Right.SHEET)
def get_boompje(access: SeasonAccess, boompje: int) -> BoompjeView:
    """Read a boompje: its seats, and its lines with their scores explained."""
    return boompje_views(access.state, [access.state.boompje(boompje)], access.position, access.localizer)[0]


@needs(Right.SHEET)
def get_struck_lines(access: SeasonAccess, boompje: int) -> list[StruckLine]:
    return struck_lines(access.state, access.state.boompje(boompje))


@needs(Right.TABLE)
def record_deal(access: SeasonAccess, boompje: int, body: DealForm) -> BoompjeView:
    """Enter a deal. The last one finishes the boompje."""
    done = access.write(parts.on_sheet(boompje), lambda season, _: lines.record_deal(season, boompje, body))
    return get_boompje(done.after, boompje)


@needs(Right.TABLE)
def record_penalty(access: SeasonAccess, boompje: int, body: PenaltyForm) -> BoompjeView:
    """Enter a penalty."""
    done = access.write(
        parts.on_sheet(boompje), lambda season, context: lines.record_penalty(season, context, boompje, body)
    )
    return get_boompje(done.after, boompje)


@needs(Right.TABLE)
def record_totals(access: SeasonAccess, boompje: int, body: TotalsForm) -> BoompjeView:
    """Enter a paper sheet's last line, which finishes the boompje."""
    done = access.write(
        parts.on_sheet(boompje), lambda season, context: lines.record_totals(season, context, boompje, body)
    )
    return get_boompje(done.after, boompje)


@needs(Right.TABLE)
def finish_boompje(access: SeasonAccess, boompje: int, body: ReasonForm) -> BoompjeView:
    """Finish a boompje early, with the scores as they stand."""
    done = access.write(
        parts.on_sheet(boompje), lambda season, context: lines.finish_early(season, context, boompje, body)
    )
    return get_boompje(done.after, boompje)


@needs(Right.TABLE)
def hand_on_sheet(access: SeasonAccess, boompje: int, body: ScorekeeperForm) -> BoompjeView:
    """Let someone else keep the score."""
    done = access.write(
        parts.on_sheet_and_margin(boompje), lambda season, _: margin.hand_on_sheet(season, boompje, body)
    )
    return get_boompje(done.after, boompje)


@needs(Right.MONEY)
def note_dames(access: SeasonAccess, boompje: int, body: DamesNoteForm) -> BoompjeView:
    """Note a table's dames ahead of its sheet, so that they can be collected. The sheet replaces the note."""
    done = access.write(parts.on_sheet_and_margin(boompje), lambda season, _: margin.note_dames(season, boompje, body))
    return get_boompje(done.after, boompje)


@needs(Right.SCORE)
def get_table_pass(access: SeasonAccess, boompje: int) -> Link:
    """Get the pass in a sheet's QR code. It opens this one boompje, until its day is closed or your token revoked."""
    number = access.state.boompje(boompje).pass_number
    token = new_table_pass(access.club, access.state.id, boompje, number, access.caller)
    return Link(token, f"/v1/{access.stream.address.name}/boompjes/{boompje}", access.position)


@needs(Right.SCORE)
def renew_table_pass(access: SeasonAccess, boompje: int) -> Link:
    """Give a sheet a new code. Every earlier one stops working."""
    done = access.write(parts.on_sheet_and_margin(boompje), lambda season, _: margin.renew_pass(season, boompje))
    return get_table_pass(done.after, boompje)


@needs(Right.RESULTS)
def list_results(
    access: SeasonAccess,
    *,
    member: int | None = None,
    through: dt.date | None = None,
    after: int = 0,
    limit: int = LARGEST_PAGE,
) -> ResultList:
    """List the results that were imported as points only."""
    played = (one for one in access.state.results.values() if one.date <= (through or dt.date.max))
    matching = (one for one in played if one.number > after and member in (None, one.member))
    results, following = page(matching, limit, lambda one: one.number)
    return ResultList([result_view(one, access.localizer) for one in results], following, access.position)


@needs(Right.SHEET)
def dames_known(access: SeasonAccess, boompje: int) -> dict[int, int]:
    """By member: those on the sheet, or else those that the kassier has noted."""
    return access.state.boompje(boompje).dames_owed
