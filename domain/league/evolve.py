"""How each event changes a season. Nothing here refuses: what is in the log has happened."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from msgspec.structs import replace

from domain.corrections import AppliedCorrection, Corrected
from domain.facts import Event, Recorded
from domain.league.boompje import Boompje, Finish
from domain.league.events import corrections as c
from domain.league.events import days as d
from domain.league.events import play as p
from domain.league.events import title as t
from domain.league.events.money import MoneyEvent
from domain.league.season import CorrectedPart, Day, Dispute, Result, Round, Season
from domain.league.tiebreak_table import TiebreakTerms
from domain.lines import Line, with_corrected_line, with_line
from domain.wiezen.entries import ends_deal, reseated

_COLLECTIONS = ("days", "rounds", "boompjes", "seated", "results", "corrections", "disputes", "entries")


class _Pending(NamedTuple):
    data: Event
    position: int = 0
    last: int = 0
    hash: str = ""
    actor: str = ""
    recorded_at: datetime = datetime.min.replace(tzinfo=UTC)


def evolve(season: Season | None, records: Sequence[Recorded]) -> Season:
    """Copies the season once, however many events follow."""
    if season is None:
        season = _open(records[0])
    else:
        season = replace(season, **{name: getattr(season, name).copy() for name in _COLLECTIONS})
    for record in records:
        _apply(season, record)
    return season


def with_pending(season: Season, events: Sequence[Event]) -> Season:
    """The season after events that are not stored yet, for a command that decides in several steps."""
    return evolve(season, [_Pending(event) for event in events])


def replay(records: Sequence[Recorded]) -> Iterator[tuple[Recorded, Season]]:
    """The season after each event. It is one private copy throughout: keep its parts, not the whole."""
    season = _open(records[0])
    for record in records:
        _apply(season, record)
        yield record, season


def corrected_part(season: Season, event: Corrected) -> CorrectedPart:
    match event:
        case c.SheetCorrected():
            return season.boompjes[event.boompje]
        case c.DrawOutsCorrected():
            return season.rounds[event.date, event.round]
        case c.ResultCorrected():
            return season.results[event.result]
        case c.GuestCorrected():
            return event.member in season.guests
    return season.rules


def _open(record: Recorded) -> Season:
    opened: d.SeasonOpened = record.data
    days = {day: Day(number, day, record.position) for number, day in enumerate(opened.days, 1)}
    return Season(opened.season, opened.start_year, opened.rules, days)


def _apply(season: Season, record: Recorded) -> None:
    event = record.data
    match event:
        case p.SheetEvent():
            season.boompjes[event.boompje] = _played_on(season.boompjes[event.boompje], event, record.position)
        case d.DayEvent():
            _apply_to_days(season, record)
        case MoneyEvent():
            season.entries[event.entry] = record
        case p.ResultImported(number, day, round, member, twelfths, dames):
            season.results[number] = Result(number, day, round, member, twelfths, dames)
        case t.TitleEvent():
            _apply_to_title(season, event, record.position)
        case Corrected():
            before = corrected_part(season, event)
            _correct(season, event, record.position)
            applied = AppliedCorrection(event, record.position, before, corrected_part(season, event))
            season.corrections.setdefault(event.correction.number, applied)
        case c.DisputeRaised():
            season.disputes[event.dispute] = Dispute(record)
        case c.DisputeSettled():
            season.disputes[event.dispute] = replace(season.disputes[event.dispute], settled=record)


def _played_on(boompje: Boompje, event: p.SheetEvent, position: int) -> Boompje:
    match event:
        case p.DealRecorded():
            return replace(boompje, lines=(*boompje.lines, Line(event.line, event.entry, position)))
        case p.BoompjeFinished():
            deals = sum(not line.void and ends_deal(line.entry) for line in boompje.lines)
            return replace(boompje, finish=Finish(deals, event.reason, position), noted_dames=None)
        case p.PenaltyRecorded():
            return replace(
                boompje, lines=with_line(boompje.lines, Line(event.line, event.entry, position), event.before)
            )
        case p.TotalsRecorded():
            return replace(boompje, totals=event.totals, totals_at=position)
        case p.ScorekeeperChanged():
            return replace(boompje, scorekeeper_seat=event.seat)
        case p.DamesNoted():
            return replace(boompje, noted_dames=event.dames if any(event.dames) else None)
    return boompje


def _apply_to_days(season: Season, record: Recorded) -> None:
    days, rounds, position = season.days, season.rounds, record.position
    match record.data:
        case d.PlayerSignedIn(day, member) as signed_in:
            days[day] = replace(days[day], present={**days[day].present, member: signed_in})
        case d.PlayerSignedOut(day, member):
            days[day] = replace(days[day], present={m: one for m, one in days[day].present.items() if m != member})
        case d.RoundDrawn(day, round, tables, seed):
            rounds[day, round] = Round(day, round, seed, ())
            for table in tables:
                _seat(season, day, round, table.boompje, table.players, position)
        case d.TableAdded(day, round, number, players):
            _seat(season, day, round, number, players, position)
        case d.PlayerDrawnOut(day, round, member, cause):
            rounds[day, round] = replace(rounds[day, round], drawn_out={**rounds[day, round].drawn_out, member: cause})
        case d.RoundWithdrawn(day, round, numbers):
            del rounds[day, round]
            for number in numbers:
                _change(season, number, void=True, withdrawn=True)
        case d.PlayersSwapped(day, round, players, numbers):
            _swap(season, (day, round), players, numbers, position)
        case d.GuestAdmitted(member):
            season.guests |= {member}
        case d.DayAdded(day):
            days[day] = Day(len(days) + len(season.cancelled) + 1, day, position)
        case d.DayMoved(day, to):
            days[to] = replace(days.pop(day), date=to, changed_at=position)
            _forget_draw_outs(season, day)
        case d.DayCancelled(day):
            season.cancelled += (replace(days.pop(day), changed_at=position),)
            _forget_draw_outs(season, day)
        case d.DayClosed(day):
            days[day] = replace(days[day], closed_at=position)
        case d.DayReopened(day):
            days[day] = replace(days[day], closed_at=None)
        case d.BulletinPublished():
            season.bulletins += (record,)


def _apply_to_title(season: Season, event: t.TitleEvent, position: int) -> None:
    match event:
        case t.SeasonFinished() | t.SeasonReopened():
            season.finished = isinstance(event, t.SeasonFinished)
        case t.TiebreakDrawn():
            season.stages += (event,)
            for table, drawn in enumerate(event.tables, 1):
                terms = TiebreakTerms(drawn.contenders, event.deals)
                season.boompjes[drawn.boompje] = Boompje(
                    drawn.boompje, event.date, event.stage, table, drawn.players, season.rules, position, tiebreak=terms
                )
        case t.TiebreakPostponed(leaders, day, numbers):
            season.tiebreak_dates = {**season.tiebreak_dates, leaders: day}
            for number in numbers:
                _change(season, number, date=day)
        case t.ContenderForfeited():
            _set_forfeits(season, (*season.forfeits, event))
        case t.ForfeitWithdrawn(leaders, member):
            _set_forfeits(season, tuple(f for f in season.forfeits if (f.leaders, f.member) != (leaders, member)))


def _correct(season: Season, event: Corrected, position: int) -> None:
    match event:
        case c.LineReplaced() | c.LineVoided():
            entry = event.entry if isinstance(event, c.LineReplaced) else None
            lines = with_corrected_line(season.boompjes[event.boompje].lines, event.line, entry, position)
            _change(season, event.boompje, lines=lines)
        case c.LineInserted():
            lines = with_line(
                season.boompjes[event.boompje].lines, Line(event.line, event.entry, position), event.before
            )
            _change(season, event.boompje, lines=lines)
        case c.TotalsReplaced():
            _change(season, event.boompje, totals=event.totals, totals_at=position)
        case c.BoompjeVoided():
            _change(season, event.boompje, void=True)
        case c.BoompjeRestored():
            _change(season, event.boompje, void=False)
        case c.BoompjeReopened():
            # The dames of a paper sheet stay owed, as a note, until the sheet is entered again.
            totals = season.boompjes[event.boompje].totals
            noted = totals.dames if totals and any(totals.dames) else None
            _change(season, event.boompje, finish=None, totals=None, noted_dames=noted)
        case c.BoompjeRefinished():
            finish = Finish(event.deals, event.finish_reason, position)
            _change(season, event.boompje, finish=finish, totals=event.totals, totals_at=position, noted_dames=None)
        case c.SeatCorrected():
            boompje = season.boompjes[event.boompje]
            when = None if boompje.tiebreak else (boompje.date, boompje.round)
            _swap(season, when, event.players, event.boompjes, position)
        case c.DrawOutsCorrected():
            round = season.rounds[event.date, event.round]
            drawn_out = {member: round.drawn_out.get(member, "by_hand") for member in event.drawn_out}
            season.rounds[event.date, event.round] = replace(round, drawn_out=drawn_out)
        case c.RulesAmended():
            season.rules = event.rules
            for number in season.boompjes:
                _change(season, number, rules=event.rules)
        case c.GuestCorrected():
            season.guests = season.guests | {event.member} if event.guest else season.guests - {event.member}
        case c.ResultCorrected():
            season.results[event.result] = replace(
                season.results[event.result], twelfths=event.twelfths, dames=event.dames, void=event.void
            )


def _change(season: Season, number: int, **changes: Any) -> None:
    season.boompjes[number] = replace(season.boompjes[number], **changes)


def _seat(season: Season, day: date, round: int, number: int, players: tuple[int, ...], position: int) -> None:
    drawn = season.rounds[day, round]
    still_out = {member: cause for member, cause in drawn.drawn_out.items() if member not in players}
    season.rounds[day, round] = replace(drawn, boompjes=(*drawn.boompjes, number), drawn_out=still_out)
    season.boompjes[number] = Boompje(number, day, round, len(drawn.boompjes) + 1, players, season.rules, position)
    _index_seats(season, number)


def _index_seats(season: Season, number: int) -> None:
    for member in season.boompjes[number].players:
        if number not in (seated := season.seated.get(member, ())):
            season.seated[member] = (*seated, number)


def _forget_draw_outs(season: Season, day: date) -> None:
    """A day leaves the calendar only when all its boompjes are void, so nobody has had a turn on it."""
    for round in season.rounds_of(day):
        season.rounds[day, round.number] = replace(round, drawn_out={})


def _swap(
    season: Season, round: tuple[date, int] | None, pair: tuple[int, int], numbers: Sequence[int], position: int
) -> None:
    swap = {pair[0]: pair[1], pair[1]: pair[0]}
    for number in numbers:
        boompje = season.boompjes[number]
        players = tuple(swap.get(member, member) for member in boompje.players)
        lines = tuple(replace(line, entry=reseated(line.entry, swap), changed_at=position) for line in boompje.lines)
        _change(season, number, players=players, lines=lines, totals_at=position)
        _index_seats(season, number)
    if round:
        drawn = season.rounds[round]
        drawn_out = {swap.get(m, m): "by_hand" if m in swap else cause for m, cause in drawn.drawn_out.items()}
        season.rounds[round] = replace(drawn, drawn_out=drawn_out)


def _set_forfeits(season: Season, forfeits: tuple[t.ContenderForfeited, ...]) -> None:
    for number in {forfeit.boompje for forfeit in (*season.forfeits, *forfeits) if forfeit.boompje}:
        if terms := season.boompjes[number].tiebreak:
            at_table = tuple((f.member, f.deals_played) for f in forfeits if f.boompje == number)
            _change(season, number, tiebreak=replace(terms, forfeits=at_table))
    season.forfeits = forfeits
