"""The wedstrijdbladen: printing them, and typing in their totals."""

import datetime as dt
from typing import NamedTuple

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.server.origin import qr_image
from domain.core.messages import Message, say
from domain.core.refusals import nothing_here
from domain.season.sheets.lines import TotalsForm
from domain.wiezen.sheet import dealer
from projections.season.draw import TableView
from projections.season.sheets.boompje import BoompjeView
from service.core.rights import Right
from service.season import calendar, draw, seasons, sheets, title

SUDDEN_DEATH_ROWS = 8

pages = Pages(IN_SEASON)


class Blank(NamedTuple):
    """A sheet to print."""

    boompje: BoompjeView
    dealers: list[int]
    address: str
    code: str  # the address as a QR code, in a data URI


@pages.get("/days/{date}/rounds/{round}/sheets", Right.SCORE)
def print_round(page: SeasonPage, date: dt.date, round: int) -> Reply:
    only = page.query.integers("table")
    tables = [one for one in draw.get_round(page.access, date, round).boompjes if one.table in only or not only]
    return _print(page, [table.number for table in tables if table.status != "void"], f"{page.base}/days/{date}")


@pages.get("/championship/sheets", Right.SCORE)
def print_tiebreak(page: SeasonPage) -> Reply:
    tiebreak = title.get_championship(page.access).tiebreak
    return _print(page, [table.number for table in tiebreak.boompjes] if tiebreak else [], f"{page.base}/championship")


@pages.get("/days/{date}/totals", Right.SCORE)
def first_missing_sheet(page: SeasonPage, date: dt.date) -> Reply:
    return _onward(page, date, _missing(page, date))


@pages.get("/days/{date}/totals/{boompje}", Right.SCORE)
def ask_totals(page: SeasonPage, date: dt.date, boompje: int) -> Reply:
    sheet = _league_sheet(page, boompje)
    if sheet.date != date:  # its day was moved
        return page.redirect(f"{page.base}/days/{sheet.date}/totals/{boompje}")
    known = sheets.dames_known(page.access, boompje)
    return page.render(
        "sheets/totals.html",
        sheet=sheet,
        known_dames=known,
        zero_sum=seasons.get_season_facts(page.access).rules.zero_sum,
        missing=_missing(page, date),
    )


@pages.post("/days/{date}/totals/{boompje}", Right.SCORE)
def record_totals(page: SeasonPage, date: dt.date, boompje: int) -> Reply:
    form, sheet = page.form, _league_sheet(page, boompje)
    # Fields go by member, so that after a swap what was typed for one never stands under another's name.
    scores = tuple(form.integer(name) for name, _ in form.typed if name.startswith("score_"))
    # With no dames typed at all, those that the kassier noted meanwhile stand.
    typed = [form.optional_dames(f"dames_{seat.member}") for seat in sheet.seats]
    dames = None if set(typed) == {None} else tuple(count or 0 for count in typed)
    totals = TotalsForm(scores, dames, form.flag("supersede"), form.optional_text("accept_reason"))
    sheets.record_totals(page.access, boompje, totals)
    others = [(round, table) for round, table in _missing(page, sheet.date) if table.number != boompje]
    # The pile is worked through in order: a sheet that was passed over comes round again at the end.
    others.sort(key=lambda one: (one[0], one[1].table) < (sheet.round or 0, sheet.table))
    return _onward(
        page, sheet.date, others, say("Round {round}, table {table} is stored.", round=sheet.round, table=sheet.table)
    )


def _print(page: SeasonPage, boompjes: list[int], back: str) -> Reply:
    origin = page.origin
    blanks = [_blank(page, number, origin) for number in boompjes]
    return page.render(
        "sheets/printed.html",
        blanks=blanks,
        rules=seasons.get_season(page.access).rules,
        back=back,
    )


def _blank(page: SeasonPage, number: int, origin: str) -> Blank:
    boompje = sheets.get_boompje(page.access, number)
    players = tuple(seat.member for seat in boompje.seats)
    rows = boompje.deals_to_play + (SUDDEN_DEATH_ROWS if boompje.tiebreak else 0)
    address = f"{origin}/t/{sheets.get_table_pass(page.access, number).token}"
    return Blank(boompje, [dealer(players, deal) for deal in range(1, rows + 1)], address, qr_image(address))


def _league_sheet(page: SeasonPage, boompje: int) -> BoompjeView:
    sheet = sheets.get_boompje(page.access, boompje)
    if sheet.tiebreak:
        raise nothing_here()
    return sheet


def _missing(page: SeasonPage, date: dt.date) -> list[tuple[int, TableView]]:
    rounds = calendar.get_day(page.access, date).rounds
    return [(round.round, table) for round in rounds for table in round.boompjes if table.status == "open"]


def _onward(
    page: SeasonPage, date: dt.date, missing: list[tuple[int, TableView]], notice: Message | None = None
) -> Reply:
    day = f"{page.base}/days/{date}"
    return page.redirect(f"{day}/totals/{missing[0][1].number}" if missing else day, notice)
