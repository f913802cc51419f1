"""From the rows of a file to the events that the season lacks."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from domain.club.context import Context
from domain.club.directory import Directory
from domain.core.facts import Event
from domain.core.messages import Caution, Who, say
from domain.core.refusals import Flaw
from domain.core.uploads import Choices, Plan, Upload, refusal_of
from domain.imports.points import in_boompjes, odd_points, without_zeros
from domain.imports.resemblance import recognise_erased, recognise_first_names, under_another_date
from domain.imports.rows import WHO_IS_MEANT, ResultRow, Seat, Table, balance_flaws, gather
from domain.imports.stored import ResultImported, Stored
from domain.kas.book import book_of
from domain.kas.entries import PaymentRecorded
from domain.kas.windows import Period
from domain.season.attendance import admit
from domain.season.boompje import Boompje
from domain.season.calendar import DayAdded
from domain.season.draw.rounds import DrawnTable, RoundDrawn, TableAdded
from domain.season.evolve import with_pending
from domain.season.rules import Rulebook
from domain.season.sheets.lines import BoompjeFinished, TotalsRecorded, read_totals
from domain.season.state import Season
from domain.wiezen.scoring import PerSeat


def payments_for(
    season: Season, context: Context, dames: Mapping[tuple[dt.date, int], int]
) -> Iterator[PaymentRecorded]:
    """One for each play day and member. `season` holds the imported dames already.

    What the kassier booked on that day, beyond any older debt, was for these dames and is not booked again.
    """
    cents = season.rules.dame_cents
    moves: Counter[tuple[dt.date, int]] = Counter()
    book, since = book_of(season, context), min((day for day, _ in dames), default=dt.date.max)
    for caught in book.dames_in(Period(since)):
        moves[caught.date, caught.member] += caught.cents
    for booked in book.entries_in(Period(since)):
        if booked.member:
            moves[booked.date, booked.member] += booked.owed
    owed = Counter(book.owed_before(since))
    entry = len(season.entries)
    for (day, member), move in sorted(moves.items()):
        due = max(0, min(dames.get((day, member), 0) * cents, max(0, owed[member]) + move))
        owed[member] += move - due
        if due:
            entry += 1
            yield PaymentRecorded(entry, day, member, due, "cash", None)


def import_results(
    season: Season, context: Context, directory: Directory, upload: Upload[ResultRow], choices: Choices
) -> Plan:
    rules, stored, dames, accept_reason = season.rules, Stored(season), choices.dames, choices.accept_reason
    flaws, cautions = list(upload.flaws), list[Caution]()
    rows = in_boompjes(rules, without_zeros(rules, upload.rows, cautions), choices.boompjes_a_day, flaws, cautions)
    if dames is None and any(row.dames for row in rows):
        message = say("The file has dames. Say whether they are still owed (dames=owed) or were paid (dames=paid).")
        plain = say("The file has dames. Choose below whether they were paid or are still owed.")
        flaws.append(Flaw("dames_choice_needed", message.plainly(plain)))
    cautions += recognise_erased(directory, stored, rows)
    cautions += recognise_first_names(directory, rows)
    tables, points = gather(rules, directory, rows, flaws)
    in_file = [*(seat for table in tables for seat in table), *points]
    held = {id(seat.row) for seat in points if stored.of(seat)}
    flaws += odd_points(rules, (row for row in rows if id(row) not in held), accept_reason is not None)
    tables = [table for table in tables if _table_is_news(rules, stored, table, flaws, accept_reason is not None)]
    points = [seat for seat in _of_new_days(stored, points, flaws) if _points_are_news(season, stored, seat, flaws)]
    if flaws:
        # A page asks who is meant, and calls only the rest problems.
        others = [flaw for flaw in flaws if flaw.code not in WHO_IS_MEANT]
        plain = refusal_of(others).message if others else say("Nothing is stored yet. Say below who is meant.")
        raise refusal_of(flaws).plainly(plain)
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
        events += payments_for(with_pending(season, events), context, caught)
    cautions += (Caution("day_added", say("{date} was no play day, and is added.", date=day)) for day in new_days)
    cautions += (*_overtaken(season, stored, tables), *under_another_date(stored, in_file, tables, points))
    cautions += _without_scores(tables)
    return Plan(events, len(rows) - len(seats), cautions, seats)


def _of_new_days(stored: Stored, seats: Sequence[Seat], flaws: list[Flaw]) -> list[Seat]:
    """Leaves out the shares of a day's total whose player has that day already, in whichever rounds."""
    totals: dict[tuple[dt.date, int], list[Seat]] = defaultdict(list)
    for seat in seats:
        if seat.row.covers == "part_of_day" and stored.of_day(seat.date, seat.member):
            totals[seat.date, seat.member].append(seat)
    for shares in totals.values():
        flaws += stored.against_day(shares)
    return [seat for seat in seats if seat not in totals.get((seat.date, seat.member), ())]


def _without_scores(tables: Sequence[Table]) -> Iterator[Caution]:
    """Such as a table that was never filled in, or formulas that were saved before they were calculated."""
    for table in tables:
        if not any(seat.row.score for seat in table):
            message = say("Row {row}: everyone at this table scores 0, which counts as a tie.", row=table[0].row.at.row)
            yield Caution("all_scores_zero", message)


def _table_is_news(rules: Rulebook, stored: Stored, table: Table, flaws: list[Flaw], accept_unbalanced: bool) -> bool:
    against, boompje = list(stored.against_table(table)), stored.boompje_of(table)
    there = boompje.status == "finished" if boompje else any(map(stored.of, table))
    flaws += against
    if (against or not there) and not accept_unbalanced:
        flaws += balance_flaws(rules, table[0].row.at, *_last_line(table, boompje))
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
        line, superseded = _last_line(table, drawn), len(drawn.lines) if drawn else 0
        totals = read_totals(
            context, *line, superseded, accept_reason, seats=len(table), zero_sum=season.rules.zero_sum
        )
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
        yield ResultImported(number, day, round, member, row.points or Fraction(0), row.dames or 0)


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
