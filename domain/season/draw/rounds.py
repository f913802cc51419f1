"""Drawing a round, and rearranging it while the afternoon is untidy."""

import datetime as dt
from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from domain.club.context import Context, check_distinct
from domain.core import glossary
from domain.core.facts import BoompjeNumber, Event, EventPart, Form, MemberNumber, Part, Recorded
from domain.core.fields import about, listing, stated, within
from domain.core.glossary import DRAWN_OUT, Seated, Seed
from domain.core.messages import Message, Who, say
from domain.core.refusals import Conflict, Impossible, check_length, check_range
from domain.season import parts
from domain.season.attendance import (
    PlayerSignedOut,
    admit,
    check_not_playing,
    open_day,
    release_leavers,
    warn_of_wrong_day,
)
from domain.season.boompje import Boompje
from domain.season.draw.draw_outs import draw_out, leftover
from domain.season.draw.tables import seat
from domain.season.evolve import with_pending
from domain.season.rules import MAX_ROUNDS
from domain.season.seats import change_boompje, seat_tables, swap_places
from domain.season.state import DrawOutCause, Intake, Round, Season, SeasonEvent, in_play
from domain.wiezen.tariff import PLAYERS

MAX_PLAYERS = 1000


Seating = tuple[Sequence[tuple[int, ...]], dict[int, DrawOutCause]]


class DrawnTable(EventPart, frozen=True):
    boompje: BoompjeNumber
    players: tuple[MemberNumber, ...]


class RoundDrawn(SeasonEvent, frozen=True):
    date: dt.date
    round: int
    tables: tuple[DrawnTable, ...]
    seed: int | None  # none when drawn by hand

    label: ClassVar[Message] = say("The table is drawn")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        tables = {one.boompje: one.players for one in self.tables}
        seat_tables(season, Round(self.date, self.round, self.seed, ()), tables, record.position)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.TITLE)
        yield from (parts.sheet(one.boompje) for one in self.tables)

    def in_words(self) -> Message:
        return say("Round {round} is drawn.", round=self.round)


class PlayerDrawnOut(SeasonEvent, frozen=True):
    date: dt.date
    round: int
    member: MemberNumber
    cause: DrawOutCause

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        drawn = season.rounds[self.date, self.round]
        season.rounds[self.date, self.round] = replace(drawn, drawn_out={**drawn.drawn_out, self.member: self.cause})

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.day(self.date)

    def in_words(self) -> Message:
        return say("{member} sits out round {round}.", member=Who(self.member), round=self.round)


class DrawForm(Form, frozen=True):
    """By lot: `players` (left out: those signed in), `volunteers`, `seed`. By hand: `tables` and `drawn_out`."""

    players: Annotated[tuple[int, ...] | None, about("The members to draw by lot. Left out: those signed in.")] = None
    volunteers: Annotated[tuple[int, ...], about("Members who offer to sit out.")] = ()
    seed: Seed | None = None
    tables: Annotated[
        tuple[tuple[int, ...], ...] | None, about("For a draw by hand: each table's members, in seat order.")
    ] = None
    drawn_out: Annotated[tuple[int, ...], DRAWN_OUT] = ()


class RoundForm(DrawForm, frozen=True):
    """By lot: `players` (left out: those signed in), `volunteers`, `seed`. By hand: `tables` and `drawn_out`.

    Without `round`, it is the day's next.
    """

    round: Annotated[glossary.Round | None, within(1, MAX_ROUNDS)] = None


class RoundWithdrawn(SeasonEvent, frozen=True):
    date: dt.date
    round: int
    boompjes: tuple[BoompjeNumber, ...]

    label: ClassVar[Message] = say("The round is withdrawn")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        del season.rounds[self.date, self.round]
        for number in self.boompjes:
            change_boompje(season, number, void=True, withdrawn=True)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), *map(parts.sheet, self.boompjes))

    def in_words(self) -> Message:
        return say("The draw of round {round} is withdrawn.", round=self.round)


def withdrawal(round: Round) -> RoundWithdrawn:
    return RoundWithdrawn(round.date, round.number, round.boompjes)


def draw_round(season: Season, context: Context, date: dt.date, form: RoundForm) -> list[Event]:
    open_day(season, date)
    number = season.next_round(date) if form.round is None else form.round
    if number > season.last_round:
        raise Conflict("too_many_rounds", "Round {round} is the day's last.", field="round", round=season.last_round)
    check_range("round", number, 1, season.last_round)
    if any(round.number == number for round in season.rounds_of(date)):
        raise Conflict("round_exists", "Round {round} has been drawn already.", field="round", round=number)
    warn_of_wrong_day(season, context, date)
    lapsed = season.rounds.get((date, number))
    return [*([withdrawal(lapsed)] if lapsed else []), *_draw(season, context, date, number, form)]


def redraw_round(season: Season, context: Context, date: dt.date, number: int, form: DrawForm) -> list[Event]:
    day, round = open_day(season, date), season.round(date, number)
    tables = season.tables(round)
    _check_not_started(tables)
    if form.players is None and form.tables is None and (season.is_extra(number) or not day.present):
        drawn = [*(member for table in tables for member in table.players), *round.drawn_out]
        form = replace(form, players=tuple(_still_members(context, [one for one in drawn if one not in day.left])))
    withdrawn = withdrawal(round)
    return [withdrawn, *_draw(with_pending(season, [withdrawn]), context, date, number, form)]


def withdraw_round(season: Season, date: dt.date, number: int) -> list[Event]:
    open_day(season, date)
    round, last = season.round(date, number), season.rounds_of(date)[-1].number
    _check_not_started(season.tables(round))
    if number < last:
        raise Conflict("later_round", "Withdraw round {round} first.", round=last)
    return [withdrawal(round)]


class TableForm(Form, frozen=True):
    """Without `players`: the first who wait, those drawn out before the late arrivals."""

    players: Annotated[Seated | None, stated(maxItems=PLAYERS + 1)] = None


class TableAdded(SeasonEvent, frozen=True):
    """Whoever of them was drawn out no longer is."""

    date: dt.date
    round: int
    boompje: BoompjeNumber
    players: tuple[MemberNumber, ...]

    label: ClassVar[Message] = say("The table is drawn")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        seat_tables(season, season.rounds[self.date, self.round], {self.boompje: self.players}, record.position)

    def add_to(self, intake: Intake, season: Season) -> None:
        if drawn := season.rounds.get((self.date, self.round)):
            intake.drawn_out[self.boompje] = tuple(one for one in self.players if one in drawn.drawn_out)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.sheet(self.boompje), parts.TITLE)

    def in_words(self) -> Message:
        return say("A table is added to round {round}.", round=self.round)


def add_table(season: Season, context: Context, date: dt.date, number: int, form: TableForm) -> list[Event]:
    open_day(season, date)
    round = season.round(date, number)
    players = (
        late_table(season, _still_members(context, waiting(season, round)))
        if form.players is None
        else list(form.players)
    )
    if form.players is None:
        _check_enough(players)
    _check_table(season, "players", players)
    context.check_players(players)
    check_not_playing(season, date, number, players, "players")
    (boompje,) = season.new_boompje_numbers(1)
    return [*admit(season, context, players), TableAdded(date, number, boompje, tuple(players))]


class SwapForm(Form, frozen=True):
    players: Annotated[tuple[int, ...], about("The two members who change places.", [4, 5]), listing(2, 2)]


class PlayersSwapped(SeasonEvent, frozen=True):
    """Each takes the other's place in the round: a seat, a draw-out, or none."""

    date: dt.date
    round: int
    players: tuple[MemberNumber, MemberNumber]
    boompjes: tuple[BoompjeNumber, ...]

    label: ClassVar[Message] = say("Players change places")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        when = self.date, self.round
        seated = season.playing_in(*when)
        swap_places(season, when, self.players, self.boompjes, record.position)
        gave_up_seat = (season.rounds[when].gave_up_seat | seated) - season.playing_in(*when)
        season.rounds[when] = replace(season.rounds[when], gave_up_seat=gave_up_seat)
        release_leavers(season, *when)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), *map(parts.sheet, self.boompjes))

    def in_words(self) -> Message:
        return say("{one} and {other} have changed places.", one=Who(self.players[0]), other=Who(self.players[1]))


def swap_players(season: Season, context: Context, date: dt.date, number: int, form: SwapForm) -> list[Event]:
    open_day(season, date)
    check_length("players", form.players, 2)
    pair, round = (form.players[0], form.players[1]), season.round(date, number)
    # Someone who has left the club since the draw can still give up their place.
    placed = season.playing_in(date, number) | round.drawn_out.keys()
    context.check_players(member for member in check_distinct(pair, "players") if member not in placed)
    tables = tables_of_swap(season, round, pair)
    _check_not_started(tables)
    return [*admit(season, context, list(pair)), PlayersSwapped(date, number, pair, tuple(t.number for t in tables))]


def tables_of_swap(season: Season, round: Round, pair: tuple[int, int]) -> list[Boompje]:
    tables = [table for table in season.tables(round) if not set(pair).isdisjoint(table.players)]
    if not tables and set(pair).isdisjoint(round.drawn_out):
        raise Conflict("not_in_round", "Neither player is in round {round}.", field="players", round=round.number)
    from_outside = [member for member in pair if not any(member in table.players for table in tables)]
    check_not_playing(season, round.date, round.number, from_outside, "players")
    return tables


def waiting(season: Season, round: Round) -> list[int]:
    """Who could start a new table: those drawn out who are still here, then those who came since."""
    present = season.day(round.date).present
    came_since = in_the_draw(season, round.date, round.number)
    playing = season.playing_in(round.date, round.number)
    drawn_out = [member for member in round.drawn_out if member in present or not present]
    return [member for member in dict.fromkeys([*drawn_out, *came_since]) if member not in playing]


def check_drawn_out(members: Sequence[int]) -> None:
    if len(members) > 3:
        raise Impossible(
            "too_many_drawn_out", "Four who are drawn out make a table: three is the most.", field="drawn_out"
        )


def in_the_draw(season: Season, date: dt.date, number: int) -> list[int]:
    present = season.day(date).present
    return [member for member, one in present.items() if one.fourth_round or not season.is_extra(number)]


def late_table(season: Season, queue: Sequence[int]) -> list[int]:
    """The first four, and a fifth who would otherwise be left over."""
    fives, _ = leftover(season.rules, len(queue))
    return list(queue[: 5 if fives else 4])


def _draw(season: Season, context: Context, date: dt.date, number: int, form: DrawForm) -> list[Event]:
    from_the_list = form.players is None and form.tables is None
    seed, signed_out = None, _sign_out_retired(season, context, date) if from_the_list else []
    if form.tables is None:
        seed = context.seed if form.seed is None else form.seed
        tables, drawn_out = _by_lot(season, context, date, number, form, Random(seed))
    else:
        tables, drawn_out = _by_hand(season, context, form, form.tables)
    seated = [member for table in tables for member in table]
    check_not_playing(season, date, number, [*seated, *drawn_out], "players")
    numbered = map(DrawnTable, season.new_boompje_numbers(len(tables)), tables)
    return [
        *signed_out,
        *admit(season, context, [*seated, *drawn_out]),
        RoundDrawn(date, number, tuple(numbered), seed),
        *(PlayerDrawnOut(date, number, member, cause) for member, cause in drawn_out.items()),
    ]


def _by_hand(season: Season, context: Context, form: DrawForm, tables: Sequence[tuple[int, ...]]) -> Seating:
    if form.players is not None or form.volunteers or form.seed is not None:
        raise _mixed_draw()
    for table in tables:
        _check_table(season, "tables", table)
    seated = [member for table in tables for member in table]
    context.check_players([*seated, *form.drawn_out], "tables")
    if not seated:
        raise Impossible("too_few_players", "A round needs at least one table.", field="tables")
    check_drawn_out(form.drawn_out)
    return tables, dict.fromkeys(form.drawn_out, "by_hand")


def _by_lot(season: Season, context: Context, date: dt.date, number: int, form: DrawForm, lot: Random) -> Seating:
    if form.drawn_out:
        raise _mixed_draw()
    players = _still_members(context, in_the_draw(season, date, number)) if form.players is None else list(form.players)
    context.check_players(players)
    if form.players is not None and len(players) < 4:
        raise Impossible(
            "too_few_players", "A table needs four players, and there are {count}.", field="players", count=len(players)
        )
    if season.is_extra(number) and len(players) < 4:
        raise Conflict(
            "too_few_players",
            "Round {round} is for those who ask, and it takes four of them.",
            field="players",
            round=number,
        )
    _check_enough(players)
    check_range("players", len(players), 4, MAX_PLAYERS)
    for volunteer in form.volunteers:
        if volunteer not in players:
            raise Impossible(
                "not_in_round", "{member} is not in this round.", field="volunteers", member=Who(volunteer)
            )
    drawn_out = draw_out(season, date, number, players, form.volunteers, lot)
    seated = sorted(set(players) - drawn_out.keys())
    return seat(season, context, date, number, seated, lot), drawn_out


def _check_table(season: Season, field: str, players: Sequence[int]) -> None:
    if season.rules.leftover != "five":
        check_length(field, players, 4, say("Tick exactly four players."))
    elif len(players) not in (4, 5):
        raise Impossible(
            "wrong_length", "A table takes four or five players, not {given}.", field=field, given=len(players)
        )


def _still_members(context: Context, members: Sequence[int]) -> list[int]:
    return [member for member in members if not context.member(member).retired]


def _sign_out_retired(season: Season, context: Context, date: dt.date) -> list[Event]:
    retired = [member for member in season.day(date).present if context.member(member).retired]
    for member in retired:
        context.warn("member_retired", say("{member} has left the club, and is not drawn.", member=Who(member)))
    return [PlayerSignedOut(date, member) for member in retired]


def _check_enough(players: Sequence[int]) -> None:
    if len(players) < 4:
        raise Conflict(
            "too_few_players", "A table needs four players, and there are {count}.", field="players", count=len(players)
        )


def _check_not_started(tables: Sequence[Boompje]) -> None:
    for table in tables:
        if in_play(table):
            raise Conflict("table_started", "Table {table} has started, so this takes a correction.", table=table.table)


def _mixed_draw() -> Impossible:
    return Impossible(
        "mixed_draw",
        "Draw by lot (players, volunteers, seed) or by hand (tables, drawn_out), not both.",
        field="tables",
    )
