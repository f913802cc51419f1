"""Finishing the season, and the tiebreak."""

import datetime as dt
from math import ceil
from random import Random
from typing import Annotated

from domain.club.context import Context
from domain.core.facts import Event, Form
from domain.core.fields import about
from domain.core.glossary import Member, Reason, Seed
from domain.core.messages import Who, say
from domain.core.refusals import Conflict, Impossible, NotFound
from domain.league.championship import Tiebreak, championship
from domain.league.commands.bulletins import publish_last_day
from domain.league.commands.days import DateForm, ReasonForm
from domain.league.events import title as e
from domain.league.events.days import DayClosed
from domain.league.ranking import standings
from domain.season.evolve import with_pending
from domain.season.state import Season, in_play

LONGEST_DELAY = dt.timedelta(days=366)


class FinishSeasonForm(Form, frozen=True):
    """`close_days` closes the days that were played and are still open, and publishes the final standings."""

    close_days: Annotated[bool, about("Also closes the days that were played and are still open.")] = False


class TiebreakForm(Form, frozen=True):
    volunteers: Annotated[tuple[int, ...], about("The members who fill the tables beside the contenders.")] = ()
    seed: Seed | None = None


class ForfeitForm(Form, frozen=True):
    member: Member
    reason: Reason | None = None


def finish_season(season: Season, context: Context, form: FinishSeasonForm) -> list[Event]:
    season.check_running()
    if missing := season.missing_sheets():
        raise Conflict(
            "boompjes_open", "These boompjes are still open: {boompjes}. Finish or void them.", boompjes=missing[:20]
        )
    if not (rows := standings(season)):
        raise Conflict("nothing_played", "Nothing has been played yet.")
    if not any(row.qualified for row in rows):
        message = say("Nobody has played enough boompjes for a rank, so there will be no champion.")
        context.warn("nobody_ranked", message)
    still_open = [date for date in sorted(season.days_played()) if not season.day(date).closed_at]
    if not form.close_days:
        for date in still_open:
            context.warn("day_open", say("{date} is not closed. Close it to publish its standings.", date=date))
        return [e.SeasonFinished()]
    finishing = [*map(DayClosed, still_open), e.SeasonFinished()]
    return [*finishing, *publish_last_day(with_pending(season, finishing), context)]


def reopen_season(season: Season, context: Context, form: ReasonForm) -> list[Event]:
    reason = context.remark(form.reason)
    if not season.finished:
        raise Conflict("season_running", "The season is not finished.")
    return [e.SeasonReopened(reason)]


def draw_tiebreak(season: Season, context: Context, form: TiebreakForm) -> list[Event]:
    context.check_players(form.volunteers, "volunteers")
    tiebreak = _undecided(season)
    if tiebreak.tables:
        raise Conflict("tiebreak_under_way", "The tiebreak is being played. Finish its tables first.")
    if contending := set(form.volunteers).intersection(tiebreak.contenders):
        raise Impossible(
            "volunteer_contends",
            "{member} is a contender, not a volunteer.",
            field="volunteers",
            member=Who(min(contending)),
        )
    if len(form.volunteers) != tiebreak.volunteers_needed:
        raise Impossible(
            "wrong_volunteers",
            "Volunteers needed to fill the tables: {needed}, not {given}.",
            field="volunteers",
            needed=tiebreak.volunteers_needed,
            given=len(form.volunteers),
        )
    seed = context.seed if form.seed is None else form.seed
    lot = Random(seed)
    count = ceil(len(tiebreak.contenders) / 4)
    # Dealt round like cards, contenders first, so that they are spread as evenly as can be.
    queue = [*_shuffled(tiebreak.contenders, lot), *_shuffled(form.volunteers, lot)]
    tables = []
    for index, number in enumerate(season.new_boompje_numbers(count)):
        players = _shuffled(tuple(queue[index::count]), lot)
        tables.append(e.TiebreakTable(number, players, tuple(m for m in tiebreak.contenders if m in players)))
    date = tiebreak_date(season, tiebreak)
    return [e.TiebreakDrawn(tiebreak.leaders, tiebreak.stage, date, season.rules.tiebreak_deals, seed, tuple(tables))]


def postpone_tiebreak(season: Season, form: DateForm) -> list[Event]:
    tiebreak = _undecided(season)
    first, last = max(season.days_played()), season.last_date + LONGEST_DELAY
    if not first <= form.date <= last:
        raise Impossible(
            "outside_season", "Choose a date from {first} to {last}.", field="date", first=first, last=last
        )
    waiting = tuple(table.number for table in tiebreak.tables if not in_play(table))
    return [e.TiebreakPostponed(tiebreak.leaders, form.date, waiting)]


def forfeit(season: Season, context: Context, form: ForfeitForm) -> list[Event]:
    context.member(form.member)
    tiebreak, reason = _undecided(season), context.optional_remark(form.reason, "reason")
    if form.member not in tiebreak.contenders:
        raise Conflict("not_a_contender", "{member} is not a contender.", field="member", member=Who(form.member))
    for table in tiebreak.tables:
        if form.member in table.players and table.status == "open":
            return [
                e.ContenderForfeited(tiebreak.leaders, form.member, tiebreak.stage, table.number, table.deals, reason)
            ]
    # They have won their table, or none is drawn yet: either way they give up the stage to come.
    return [
        e.ContenderForfeited(tiebreak.leaders, form.member, tiebreak.stage + bool(tiebreak.tables), None, 0, reason)
    ]


def withdraw_forfeit(season: Season, member: int) -> list[Event]:
    tiebreak = championship(season).tiebreak
    if not tiebreak or not any((one.leaders, one.member) == (tiebreak.leaders, member) for one in season.forfeits):
        raise NotFound("not_found", "{member} has not forfeited.", member=Who(member))
    return [e.ForfeitWithdrawn(tiebreak.leaders, member)]


def tiebreak_date(season: Season, tiebreak: Tiebreak) -> dt.date:
    """On the spot, unless the board has put it off."""
    return season.tiebreak_dates.get(tiebreak.leaders) or max(season.days_played())


def _undecided(season: Season) -> Tiebreak:
    title = championship(season)
    if title.status != "tiebreak" or title.tiebreak is None:
        raise Conflict("no_tiebreak", "No tiebreak is due. That takes a finished season with a tie for first.")
    return title.tiebreak


def _shuffled(members: tuple[int, ...], lot: Random) -> tuple[int, ...]:
    return tuple(sorted(sorted(members), key=lambda _: lot.random()))
