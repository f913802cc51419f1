"""From the rows of a file to the events that the season lacks."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from domain.club.directory import Directory
from domain.context import Context
from domain.facts import Event
from domain.league.boompje import Boompje
from domain.league.commands.days import admit
from domain.league.commands.sheets import read_totals
from domain.league.events.days import DayAdded, DrawnTable, RoundDrawn, TableAdded
from domain.league.events.play import BoompjeFinished, ResultImported, TotalsRecorded
from domain.league.evolve import with_pending
from domain.league.imports.payments import payments_for
from domain.league.imports.rows import ResultRow, Seat, Table, balance_flaws, gather
from domain.league.imports.stored import Stored, written
from domain.league.points import place_twelfths
from domain.league.rules import Rulebook
from domain.league.season import Season
from domain.messages import Caution, Who, say, say_count
from domain.refusals import Flaw
from domain.uploads import Plan, Upload, refusal_of
from domain.wiezen.scoring import PerSeat

DamesChoice = Literal["owed", "paid"]


def import_results(
    season: Season,
    context: Context,
    directory: Directory,
    upload: Upload[ResultRow],
    dames: DamesChoice | None,
    accept_reason: str | None,
) -> Plan:
    flaws, cautions, stored = list(upload.flaws), [], Stored(season)
    # Where every place earns something, a zero is how a list says that someone was not there.
    rows = [row for row in upload.rows if row.twelfths != 0 or row.dames or 0 in season.rules.place_points]
    if zeros := len(upload.rows) - len(rows):
        message = say_count(
            "{count} zero was read as “did not play”.", "{count} zeros were read as “did not play”.", zeros
        )
        cautions.append(Caution("zeros_skipped", message))
    if dames is None and any(row.dames for row in rows):
        message = say("The file has dames. Say whether they are still owed (dames=owed) or were paid (dames=paid).")
        flaws.append(Flaw("dames_choice_needed", message))
    tables, points = gather(directory, rows, flaws)
    held = {id(seat.row) for seat in points if stored.of(seat)}
    flaws += _odd_points(season.rules, (row for row in rows if id(row) not in held), accept_reason is not None)
    tables = [table for table in tables if _table_is_news(stored, table, flaws, accept_reason is not None)]
    points = [seat for seat in points if _points_are_news(season, stored, seat, flaws)]
    if flaws:
        raise refusal_of(flaws)
    seats = [*(seat for table in tables for seat in table), *points]
    if seats:
        season.check_running()
    new_days = sorted({seat.date for seat in seats} - season.days.keys())
    events = [
        *map(DayAdded, new_days),
        *admit(season, context, sorted({seat.member for seat in seats})),
        *_sheet_events(season, context, stored, tables, accept_reason),
        *_result_events(season, points),
    ]
    if dames == "paid":
        caught: Counter[tuple[dt.date, int]] = Counter()
        for seat in seats:
            caught[seat.date, seat.member] += seat.row.dames or 0
        events += payments_for(with_pending(season, events), caught)
    cautions += (Caution("day_added", say("{date} was no play day, and is added.", date=day)) for day in new_days)
    return Plan(events, len(rows) - len(seats), [*cautions, *_overtaken(season, stored, tables)])


def _earnable(rules: Rulebook) -> set[int]:
    """In twelfths, however the club dealt with ties."""
    ways = (replace(rules, ties="share"), replace(rules, ties="higher"))
    return {place_twelfths(way, place, tied) for way in ways for place in range(1, 5) for tied in range(1, 6 - place)}


def _odd_points(rules: Rulebook, rows: Iterable[ResultRow], accepted: bool) -> Iterator[Flaw]:
    earnable = _earnable(rules)
    possible = range(max(earnable) + 1) if accepted else earnable
    for row in rows:
        if row.twelfths is not None and row.twelfths not in possible:
            message = say(
                "A boompje cannot earn {points} points: the places earn {places}. Card scores go under “score”.",
                points=written(row.twelfths),
                places=rules.place_points,
            )
            yield row.at.flaw("points", "impossible_points", message)


def _table_is_news(stored: Stored, table: Table, flaws: list[Flaw], accept_unbalanced: bool) -> bool:
    against, boompje = list(stored.against_table(table)), stored.boompje_of(table)
    there = boompje.status == "finished" if boompje else any(map(stored.of, table))
    flaws += against
    if (against or not there) and not accept_unbalanced:
        flaws += balance_flaws(table[0].row.at, *_last_line(table, boompje))
    return not there


def _points_are_news(season: Season, stored: Stored, seat: Seat, flaws: list[Flaw]) -> bool:
    flaws += stored.against_points(seat)
    if stored.of(seat):
        return False
    if _drawn_out(season, seat):
        message = say("{member} was drawn out of this round. Mend that first.", member=Who(seat.member))
        flaws.append(seat.flaw_of_player("drawn_out", message))
    return True


def _drawn_out(season: Season, seat: Seat) -> bool:
    round = season.rounds.get((seat.date, seat.round))
    return round is not None and seat.member in round.drawn_out


def _last_line(table: Table, drawn: Boompje | None) -> tuple[PerSeat, PerSeat]:
    """Scores and dames, in the seat order of the draw. Where the file gives no dames, those noted stand."""
    seats = sorted(table, key=lambda seat: drawn.players.index(seat.member)) if drawn else table
    noted = drawn.dames_owed if drawn else {}
    dames = tuple(noted.get(seat.member, 0) if seat.row.dames is None else seat.row.dames for seat in seats)
    return tuple(seat.row.score or 0 for seat in seats), dames


def _sheet_events(
    season: Season, context: Context, stored: Stored, tables: Sequence[Table], accept_reason: str | None
) -> Iterator[Event]:
    numbers = iter(season.new_boompje_numbers(sum(not stored.boompje_of(table) for table in tables)))
    seatings: dict[tuple[dt.date, int], list[DrawnTable]] = defaultdict(list)
    sheets: list[Event] = []
    for table in tables:
        drawn = stored.boompje_of(table)
        number = drawn.number if drawn else next(numbers)
        if not drawn:
            seatings[table[0].date, table[0].round].append(DrawnTable(number, tuple(seat.member for seat in table)))
        totals = read_totals(context, *_last_line(table, drawn), len(drawn.lines) if drawn else 0, accept_reason)
        sheets += (TotalsRecorded(number, totals), BoompjeFinished(number, None))
    for (day, round), seating in seatings.items():
        if (day, round) in season.rounds:
            yield from (TableAdded(day, round, one.boompje, one.players) for one in seating)
        else:
            yield RoundDrawn(day, round, tuple(seating), None)
    yield from sheets


def _result_events(season: Season, seats: Sequence[Seat]) -> Iterator[Event]:
    in_order_of_play = sorted(seats, key=lambda seat: (seat.date, seat.round))
    for number, (day, round, member, row) in enumerate(in_order_of_play, len(season.results) + 1):
        yield ResultImported(number, day, round, member, row.twelfths or 0, row.dames or 0)


def _overtaken(season: Season, stored: Stored, tables: Sequence[Table]) -> Iterator[Caution]:
    """What was put down before the sheet came in, and gives way to it."""
    for table in tables:
        drawn = stored.boompje_of(table)
        if drawn and drawn.noted_dames not in (None, _last_line(table, drawn)[1]):
            message = say("The file's dames replace those noted for boompje {boompje}.", boompje=drawn.number)
            yield Caution("dames_note_replaced", message)
        for seat in table:
            if _drawn_out(season, seat):
                message = say(
                    "{member} was drawn out of round {round} of {date}, but played after all.",
                    member=Who(seat.member),
                    round=seat.round,
                    date=seat.date,
                )
                yield Caution("draw_out_lifted", message)
