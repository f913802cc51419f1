"""The list at the door: many ticks at once, and the draw that takes them along."""

import datetime as dt
from collections.abc import Mapping

from domain.club.context import Context
from domain.core.facts import Event, Form
from domain.core.staleness import Basis, rests_on
from domain.league.commands.days import SignInForm, open_day, sign_in, sign_out
from domain.league.commands.rounds import RoundForm, draw_round
from domain.season import parts
from domain.season.evolve import with_pending
from domain.season.state import Season, SeasonEvent


class TicksForm(Form, frozen=True):
    """By member, only what is to change."""

    here: dict[int, bool]
    late: dict[int, bool]
    fourth_round: dict[int, bool]


def save_ticks(season: Season, context: Context, date: dt.date, form: TicksForm) -> list[Event]:
    present = open_day(season, date).present
    events: list[Event] = []
    for member in sorted({*form.here, *form.late, *form.fourth_round}):
        if form.here.get(member, member in present):
            marks = SignInForm(form.late.get(member), form.fourth_round.get(member))
            events += sign_in(season, context, date, member, marks)
        else:
            events += sign_out(season, context, date, member)
    return events


def save_ticks_and_draw(
    season: Season, context: Context, date: dt.date, ticks: TicksForm, draw: RoundForm
) -> list[Event]:
    saved = save_ticks(season, context, date, ticks)
    return [*saved, *draw_round(with_pending(season, saved), context, date, draw)]


def on_ticks(date: dt.date, here: Mapping[int, bool]) -> Basis[Season]:
    """A tick that someone else has set in the same way is no reason to lose the whole list."""

    def changed(season: Season, event: SeasonEvent) -> bool:
        day = season.days.get(date)
        differ = [member for member, is_here in here.items() if day and is_here != (member in day.present)]
        return rests_on(parts.end_of_day(date), *(parts.attendance(date, one) for one in differ))(season, event)

    return changed
