"""Showing a round to the hall, rearranging it, and members who always sit at the same table."""

import datetime as dt
from urllib.parse import urlencode

from api.pages.core.page import Reply
from api.pages.core.people import active_members, by_name
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.messages import Message, Who, say, say_count
from domain.corrections.correcting import AmendRules
from domain.season.draw.rounds import DrawForm, SwapForm, TableForm
from domain.season.draw.tables import FixedTableForm
from domain.season.rules import RulesForm
from service.core.rights import Right
from service.corrections.correcting import correct_season
from service.season import draw, seasons

pages = Pages(IN_SEASON)


@pages.get("/fixed-tables", Right.BOARD)
def list_fixed_tables(page: SeasonPage) -> Reply:
    fixed = seasons.get_season(page.access).fixed_tables
    return page.render("season/draw/fixed_tables.html", fixed=fixed, members=by_name(page, active_members(page)))


@pages.post("/fixed-tables", Right.BOARD)
def fix_table(page: SeasonPage) -> Reply:
    member, table = page.form.integer("member"), page.form.integer("table")
    draw.fix_table(page.access, member, FixedTableForm(table))
    notice = say("{member} always sits at table {table}.", member=Who(member), table=table)
    return page.redirect(f"{page.base}/fixed-tables", notice)


@pages.post("/fixed-tables/{member}/free", Right.BOARD)
def free_table(page: SeasonPage, member: int) -> Reply:
    draw.free_table(page.access, member)
    return page.redirect(f"{page.base}/fixed-tables", say("{member} no longer has a fixed table.", member=Who(member)))


@pages.post("/days/{date}/fives", Right.BOARD)
def play_with_fives(page: SeasonPage, date: dt.date) -> Reply:
    reason = say("Those who are left over now join a table as a fifth.")
    correct_season(page.access, AmendRules(RulesForm(leftover="five"), reason=page.localizer.say(reason)))
    return _back(page, date, reason)


@pages.get("/days/{date}/rounds/{round}", Right.RESULTS, cacheable=True)
def show_tables(page: SeasonPage, date: dt.date, round: int) -> Reply:
    return page.render("season/draw/hall.html", round=draw.get_round(page.access, date, round))


@pages.get("/days/{date}/rounds/{round}/change", Right.SCORE)
def ask_changes(page: SeasonPage, date: dt.date, round: int) -> Reply:
    options = draw.get_round_options(page.access, date, round)
    tables = [table for table in options.round.boompjes if table.status != "void"]
    movable = [member for table in tables if not table.started for member in table.players]
    return page.render(
        "season/draw/change_round.html",
        round=options.round,
        started=any(table.started for table in tables),
        last=options.last,
        waiting=by_name(page, options.waiting),
        first_waiting=options.first_waiting,
        with_fives=options.with_fives,
        movable=by_name(page, [*movable, *options.waiting]) if movable else [],
        in_the_draw=by_name(page, options.in_the_draw),
        drawn_out=options.drawn_out,
    )


@pages.post("/days/{date}/rounds/{round}/redraw", Right.BOARD, restart="/days/{date}")
def redraw_round(page: SeasonPage, date: dt.date, round: int) -> Reply:
    page.ask(say("The present tables of round {round} cannot be brought back.", round=round))
    draw.redraw_round(page.access, date, round, DrawForm(volunteers=tuple(page.form.integers("volunteers"))))
    return _back(page, date, say("Round {round} is drawn again. Print its sheets again.", round=round))


@pages.post("/days/{date}/rounds/{round}/withdraw", Right.BOARD, restart="/days/{date}")
def withdraw_round(page: SeasonPage, date: dt.date, round: int) -> Reply:
    page.ask(say("The present tables of round {round} cannot be brought back.", round=round))
    draw.withdraw_round(page.access, date, round)
    return _back(page, date, say("The draw of round {round} is withdrawn.", round=round))


@pages.post("/days/{date}/rounds/{round}/swaps", Right.BOARD, restart="/days/{date}")
def swap_players(page: SeasonPage, date: dt.date, round: int) -> Reply:
    one, other = page.form.integer("one"), page.form.integer("other")
    tables = draw.swap_players(page.access, date, round, SwapForm((one, other))).boompjes
    swapped = say("{one} and {other} have changed places.", one=Who(one), other=Who(other))
    changed = [table.table for table in tables if table.status != "void" and {one, other} & set(table.players)]
    if not changed:
        return _back(page, date, swapped)
    again = say_count(
        "Print the sheet of table {tables} again.",
        "Print the sheets of tables {tables} again.",
        len(changed),
        tables=tuple(changed),
    )
    return _to_printer(page, date, round, changed, page.localizer.say_all((swapped, again)))


@pages.post("/days/{date}/rounds/{round}/tables", Right.SCORE, restart="/days/{date}")
def add_table(page: SeasonPage, date: dt.date, round: int) -> Reply:
    players = tuple(page.form.integers("players"))
    table = draw.add_table(page.access, date, round, TableForm(players)).boompjes[-1].table
    return _to_printer(page, date, round, [table], say("Table {table} is added.", table=table))


def _to_printer(page: SeasonPage, date: dt.date, round: int, tables: list[int], notice: Message | str) -> Reply:
    only = urlencode({"table": tables}, doseq=True)
    return page.redirect(f"{page.base}/days/{date}/rounds/{round}/sheets?{only}", notice)


def _back(page: SeasonPage, date: dt.date, notice: Message) -> Reply:
    return page.redirect(f"{page.base}/days/{date}", notice)
