"""The tables of a season's play. They hold no money, so they may be public."""

import datetime as dt
from collections.abc import Iterator, Sequence

from api.spreadsheets.writing.table import Apart, Cell, Column, Table
from domain.messages import Message, say, say_count
from domain.wiezen.presets import CLUB
from domain.wiezen.tariff import PLAYERS, Tariff
from projections.league.boompje import BoompjeView
from projections.league.entries import called
from projections.league.players import PlayedView
from projections.league.report import SeasonReport
from projections.league.standings import BulletinView, RankedRow
from projections.localizer import Localizer, name_order

DATE = Column("date", say("date"), "date")
MEMBER = Column("member", say("number"))
NAME = Column("name", say("name"), "text")
DAMES = Column("dames", say("dames"))
LINE = Column("line", say("line"))
DEAL = Column("deal", say("deal"))
EXPLANATION = Column("explanation", say("explanation"), "prose")

_RANK = Column("rank", say("rank"), strong=True)
_POINTS = Column("points", say("points"), "points", strong=True)
# For programs only: Excel would make the 19th of March of 19/3.
_EXACT = Column("points_exact", kind="text")
_WHERE = [DATE, Column("round", say("round")), Column("table", say("table"))]
_RANKED = [_RANK, MEMBER, NAME, _POINTS, _EXACT, Column("played", say("played")), Column("counted", say("counted"))]


def standings_table(report: SeasonReport) -> Table:
    view, localizer = report.standings, report.localizer
    days = [Column(day.isoformat(), day, "points") for day in view.days]
    rows = []
    for row in view.standings:
        earned = {day.date: day.points for day in row.per_day}
        rows.append([*_ranked(row, localizer), *map(earned.get, view.days)])
    notes = [
        *([_after(view.days[-1])] if view.days else []),
        _cap(view.cap),
        *_provisos(report.missing_sheets, report.open_disputes),
    ]
    return Table(say("Standings"), [*_RANKED, DAMES, *days], rows, notes)


def bulletin_table(view: BulletinView, localizer: Localizer) -> Table:
    columns = [*_RANKED, DAMES, Column("movement", say("places gained"), "signed")]
    rows = [[*_ranked(row, localizer), row.movement] for row in view.standings]
    notes = [_after(view.through), *_provisos(len(view.missing_sheets), len(view.open_disputes_then))]
    return Table(say("Bulletin {bulletin}", bulletin=view.bulletin), columns, rows, notes)


def by_rank_and_name(table: Table) -> Table:
    order = zip(table.values("rank"), (name_order(str(name)) for name in table.values("name")), strict=True)
    rows = [row for _, row in sorted(zip(order, table.rows, strict=True), key=lambda pair: pair[0])]
    return Table(table.title, table.columns, rows, table.notes)


def points_table(report: SeasonReport) -> Table:
    """Each player's boompjes in order of play, so that all can see which ones count."""
    view, localizer = report.standings, report.localizer
    most = max((row.played for row in view.standings), default=0)
    rows = []
    for row in view.standings:
        cells = [*map(_points, report.played[row.member]), *[None] * (most - row.played)]
        rows.append([row.rank, localizer.who(row.member), row.points, *cells])
    nths = [Column(str(nth), str(nth), "points") for nth in range(1, most + 1)]
    notes = [_cap(view.cap), say("Points in brackets, on grey, do not count.")]
    return Table(say("Points per boompje"), [_RANK, NAME, _POINTS, *nths], rows, notes)


def boompjes_table(report: SeasonReport) -> Table:
    """In the columns that the import reads."""
    columns = [
        *_WHERE,
        Column("number", say("number")),
        NAME,
        Column("score", say("score"), "signed"),
        DAMES,
        Column("place", say("place")),
        _POINTS,
        Column("counted", say("counted"), "flag"),
    ]
    rows: list[list[Cell]] = [
        [one.date, one.round, table, member, name, one.score, one.dames, one.place, _points(one), one.counted]
        for member, name, table, _, one in report.seats
    ]
    notes = [say("Points in brackets, on grey, do not count.")]
    return Table(say("Boompjes"), columns, rows, notes, grouped_by=("date", "round", "table"))


def lines_table(sheets: Sequence[BoompjeView], localizer: Localizer, tariff: Tariff = CLUB) -> Table:
    columns = [*_WHERE, Column("boompje", say("boompje")), Column("status", kind="text"), LINE, DEAL]
    columns += [Column("dealer"), Column("contract", say("contract"), "text"), EXPLANATION]
    seats = max((len(sheet.seats) for sheet in sheets), default=PLAYERS)
    for seat in range(1, seats + 1):
        columns += [
            Column(f"member_{seat}"),
            Column(f"name_{seat}", say("seat {seat}", seat=seat), "text"),
            Column(f"score_{seat}", say("score {seat}", seat=seat), "signed"),
            Column(f"dames_{seat}", say("dames {seat}", seat=seat)),
        ]
    rows = []
    for sheet in sheets:
        for written, scores, dames in _lines(sheet, tariff, localizer):
            row: list[Cell] = [sheet.date, sheet.round, sheet.table, sheet.number, sheet.status, *written]
            for player, score, caught in zip(sheet.seats, scores, dames, strict=True):
                row += [player.member, localizer.who(player.member), score, caught]
            rows.append(row + [None] * (len(columns) - len(row)))
    return Table(say("Score sheets"), columns, rows, grouped_by=("boompje",))


def sheet_table(sheet: BoompjeView, tariff: Tariff, localizer: Localizer) -> Table:
    """One boompje as it is on paper: running totals, with a D for each dame."""
    players = [Column(str(seat.member), localizer.who(seat.member)) for seat in sheet.seats]
    rows: list[list[Cell]] = []
    running = [0] * len(players)
    for (line, deal, _, contract, explanation), scores, dames in _lines(sheet, tariff, localizer):
        running = [before + score for before, score in zip(running, scores, strict=True)]
        marked = [f"{'D' * caught} {total}".lstrip() for total, caught in zip(running, dames, strict=True)]
        rows.append([line, deal, contract, *marked, explanation])
    rows.append([None, None, localizer.say(say("Total")), *(seat.score for seat in sheet.seats), None])
    if any(seat.place for seat in sheet.seats):
        rows.append([None, None, localizer.say(say("Points")), *(seat.points for seat in sheet.seats), None])
    columns = [LINE, DEAL, Column("contract", say("contract"), "text"), *players, EXPLANATION]
    return Table(say("Boompje {boompje}", boompje=sheet.number), columns, rows)


def _lines(
    sheet: BoompjeView, tariff: Tariff, localizer: Localizer
) -> Iterator[tuple[list[Cell], Sequence[int], Sequence[int]]]:
    """Paper totals are a line too, so that a sheet's lines add up to its scores."""
    if sheet.totals:
        yield [None, None, None, localizer.say(say("Totals from paper")), None], sheet.totals.scores, sheet.totals.dames
    for line in sheet.lines:
        contract = localizer.say(called(tariff, line.entry))
        yield [line.line, line.deal, line.dealer, contract, line.explanation], line.scores, line.dames


def _points(played: PlayedView) -> Cell:
    return played.points if played.counted else Apart(played.points)


def _ranked(row: RankedRow, localizer: Localizer) -> list[Cell]:
    name = localizer.who(row.member)
    return [row.rank, row.member, name, row.points, row.points_exact, row.played, row.counted, row.dames]


def _after(day: dt.date) -> Message:
    return say("After the play day of {date}.", date=day)


def _cap(cap: int) -> Message:
    return say_count("A player's first boompje counts.", "A player's first {count} boompjes count.", cap)


def _provisos(missing: int, disputes: int) -> Iterator[Message]:
    if missing:
        yield say_count("{count} boompje is not finished yet.", "{count} boompjes are not finished yet.", missing)
    if disputes:
        yield say_count("{count} dispute is still open.", "{count} disputes are still open.", disputes)
