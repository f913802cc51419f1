"""The tables of a season's play. They hold no money, so they may be public."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from api.exports.table import Apart, Cell, Column, Table, Value
from domain.core.messages import Message, say, say_count
from domain.wiezen.tariff import PLAYERS, Tariff
from projections.core.localizer import Localizer, name_order
from projections.season.entries import called
from projections.season.sheets.boompje import BoompjeView
from projections.season.standings.counting import CountingView, counting_view
from projections.season.standings.players import PlayedView
from projections.season.standings.report import SeasonReport
from projections.season.standings.table import RankedRow, StandingsView
from projections.season.title import ChampionshipView, titles
from service.season.bulletins import SealedBulletin

DATE = Column("date", say("date"), "date")
MEMBER = Column("member", say("number"))
NAME = Column("name", say("name"), "text")
DAMES = Column("dames", say("dames"), of_dames=True)
LINE = Column("line", say("line"))
DEAL = Column("deal", say("deal"))
EXPLANATION = Column("explanation", say("explanation"), "prose")

_RANK = Column("rank", say("rank"), strong=True)
_POINTS = Column("points", say("points"), "points", strong=True)
# For programs only: Excel would make the 19th of March of 19/3.
_EXACT = Column("points_exact", kind="text")
_VALUES = {
    "points": _POINTS,
    "score": Column("value", say("card score"), "signed", strong=True),
    "average": Column("value", say("average"), "points", strong=True),
}
_FINAL_PLACE = Column("final_place", say("final place"), strong=True)
_WHERE = [DATE, Column("round", say("round")), Column("table", say("table"))]
_RANKED = [_RANK, MEMBER, NAME, _POINTS, _EXACT, Column("played", say("played")), Column("counted", say("counted"))]


def standings_table(report: SeasonReport) -> Table:
    view, localizer, is_event = report.standings, report.localizer, report.season.is_event
    days = [Column(day.isoformat(), day, "points") for day in view.days]
    rows = []
    for row in view.by_place:
        title = _title(row, view.champions)
        rows.append(
            [*_ranked(row, localizer), *map(row.value_by_day.get, view.days), *_value(row, view.counting), *title]
        )
    notes = [
        *([_after(view.days[-1])] if view.days else []),
        _rule(view.counting),
        *_crowned(view.champions, is_event, localizer),
        *_provisos(report.missing_sheets, report.open_disputes),
    ]
    columns = [*_RANKED, DAMES, *days, *_value_columns(view.counting), *_title_columns(view.champions, is_event)]
    return Table(say("Standings"), columns, rows, notes)


def bulletin_table(view: SealedBulletin, is_event: bool, localizer: Localizer) -> Table:
    columns = [*_RANKED, DAMES, Column("movement", say("places gained"), "signed"), *_value_columns(view.counting)]
    columns += _title_columns(view.champions, is_event)
    rows = [
        [*_ranked(row, localizer), row.movement, *_value(row, view.counting), *_title(row, view.champions)]
        for row in view.by_place
    ]
    notes = [
        _after(view.through),
        _rule(view.counting),
        *_crowned(view.champions, is_event, localizer),
        *_provisos(len(view.missing_sheets), len(view.open_disputes_then)),
        *(say("{name} was then named {then}.", name=one.name, then=one.name_then) for one in view.renamed),
    ]
    return Table(say("Bulletin {bulletin}", bulletin=view.bulletin), columns, rows, notes)


def by_rank_and_name(table: Table) -> Table:
    """Sorts by name those who share a place. Who has no rank stays where they are."""
    places = table.values("final_place" if _FINAL_PLACE in table.columns else "rank")
    named = zip(places, table.values("name"), table.rows, strict=True)
    rows = []
    for place, level in groupby(named, itemgetter(0)):
        rows += [row for _, _, row in (sorted(level, key=lambda one: name_order(str(one[1]))) if place else level)]
    return replace(table, rows=rows)


def points_table(report: SeasonReport) -> Table:
    """Each player's boompjes in order of play, so that all can see which ones count."""
    view, localizer = report.standings, report.localizer
    by_score = view.counting.rank_by == "score"
    most = max((row.played for row in view.standings), default=0)
    rows = []
    for row in view.by_place:
        cells = [_apart(one, one.score if by_score else one.points) for one in report.played[row.member]]
        rows.append([row.place, localizer.who(row.member), row.value, *cells, *[None] * (most - row.played)])
    nths = [Column(str(nth), str(nth), "points") for nth in range(1, most + 1)]
    notes = [_rule(view.counting), say("Points in brackets, on grey, do not count.")]
    title = say("Card score per boompje") if by_score else say("Points per boompje")
    rank = replace(_RANK, heading=_FINAL_PLACE.heading) if view.champions else _RANK
    return Table(title, [rank, NAME, _VALUES[view.counting.rank_by], *nths], rows, notes)


def prizes_table(title: ChampionshipView, standings: StandingsView, is_event: bool, localizer: Localizer) -> Table:
    """A row for each prize and winner."""
    columns = [Column("prize", kind="text"), Column("prize_name", say("prize"), "text"), Column("place", say("place"))]
    columns += [MEMBER, NAME, _VALUES[standings.counting.rank_by], DAMES]
    columns += [Column("provisional", say("provisional"), "flag")]
    places, by_member = {one.member: one.rank for one in title.ranking}, {r.member: r for r in standings.standings}
    rows: list[list[Cell]] = []
    for key, name, winners in (
        ("champion", titles(is_event).first, title.champions),
        ("contender", say("Tiebreak"), title.contenders),
        ("vice_champion", titles(is_event).second, title.vice_champions),
        ("top_ten", say("Top ten"), title.top_ten),
        ("damesvanger", say("Damesvanger"), title.damesvangers),
    ):
        for member in winners:
            row = by_member.get(member)  # the dames of an unfinished sheet can make a damesvanger
            figures = [row.value, row.dames] if row else [None, None]
            who = [places.get(member), member, localizer.plain_name(member)]
            rows.append([key, localizer.say(name), *who, *figures, title.provisional])
    notes = [say("Provisional: this is how it would end today.")] if title.provisional else []
    return Table(say("Prizes"), columns, rows, notes, grouped_by=("prize_name",))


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
        [
            one.date,
            one.round,
            table,
            member,
            name,
            one.score,
            one.dames,
            one.place,
            _apart(one, one.points),
            one.counted,
        ]
        for member, name, table, _, one in report.seats
    ]
    notes = [
        _rule(counting_view(report.season, report.season.rules, report.localizer)),
        say("Points in brackets, on grey, do not count."),
    ]
    return Table(say("Boompjes"), columns, rows, notes, grouped_by=("date", "round", "table"))


def lines_table(sheets: Sequence[BoompjeView], localizer: Localizer, tariff: Tariff) -> Table:
    columns = [*_WHERE, Column("boompje", say("boompje")), Column("status", kind="text"), LINE, DEAL]
    columns += [Column("dealer"), Column("contract", say("contract"), "text"), EXPLANATION]
    seats = max((len(sheet.seats) for sheet in sheets), default=PLAYERS)
    for seat in range(1, seats + 1):
        columns += [
            Column(f"member_{seat}"),
            Column(f"name_{seat}", say("seat {seat}", seat=seat), "text"),
            Column(f"score_{seat}", say("score {seat}", seat=seat), "signed"),
            Column(f"dames_{seat}", say("dames {seat}", seat=seat), of_dames=True),
        ]
    rows = []
    for sheet in sheets:
        where = sheet.date, sheet.round, sheet.table, sheet.number, sheet.status
        players = [(seat.member, localizer.plain_name(seat.member)) for seat in sheet.seats]
        empty_seats = [None] * 4 * (seats - len(players))
        for written, scores, dames in _lines(sheet, tariff, localizer):
            row: list[Cell] = [*where, *written]
            for (member, name), score, caught in zip(players, scores, dames, strict=True):
                row += member, name, score, caught
            rows.append((*row, *empty_seats))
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


def _apart(played: PlayedView, value: Value) -> Cell:
    return value if played.counted else Apart(value)


def _value_columns(counting: CountingView) -> list[Column]:
    """Points have their columns already, and a card score is always whole."""
    average = [_VALUES["average"], Column("value_exact", kind="text")]
    return {"points": [], "score": [_VALUES["score"]], "average": average}[counting.rank_by]


def _value(row: RankedRow, counting: CountingView) -> list[Cell]:
    return [getattr(row, column.key) for column in _value_columns(counting)]


def _title_columns(champions: Sequence[int], is_event: bool) -> list[Column]:
    heading = say("winner") if is_event else say("champion")
    return [_FINAL_PLACE, Column("champion", heading, "flag")] if champions else []


def _title(row: RankedRow, champions: Sequence[int]) -> list[Cell]:
    return [row.final_place, row.final_place == 1] if champions else []


def _ranked(row: RankedRow, localizer: Localizer) -> list[Cell]:
    name = localizer.plain_name(row.member)
    return [row.rank, row.member, name, row.points, row.points_exact, row.played, row.counted, row.dames]


def _after(day: dt.date) -> Message:
    return say("After the play day of {date}.", date=day)


def _rule(counting: CountingView) -> Message:
    return say("{value}", value=counting.explanation)


def _crowned(champions: list[int], is_event: bool, localizer: Localizer) -> Iterator[Message]:
    if len(champions) > 1:
        yield say("{names} share the title.", names=tuple(map(localizer.who, champions)))
    elif champions and is_event:
        yield say("{name} has won.", name=localizer.who(champions[0]))
    elif champions:
        yield say("{name} is champion.", name=localizer.who(champions[0]))


def _provisos(missing: int, disputes: int) -> Iterator[Message]:
    if missing:
        yield say_count("{count} boompje is not finished yet.", "{count} boompjes are not finished yet.", missing)
    if disputes:
        yield say_count("{count} dispute is still open.", "{count} disputes are still open.", disputes)
