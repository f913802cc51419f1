"""How finishing and the tiebreak change a season."""

from typing import assert_never

from msgspec.structs import replace

from domain.league.boompje import Boompje
from domain.league.events import title as t
from domain.league.evolve.seats import change_boompje
from domain.league.season import Season
from domain.league.tiebreak_table import TiebreakTerms


def apply_to_title(season: Season, event: t.AnyTitleEvent, position: int) -> None:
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
                change_boompje(season, number, date=day)
        case t.ContenderForfeited():
            _set_forfeits(season, (*season.forfeits, event))
        case t.ForfeitWithdrawn(leaders, member):
            _set_forfeits(season, tuple(f for f in season.forfeits if (f.leaders, f.member) != (leaders, member)))
        case _:
            assert_never(event)


def _set_forfeits(season: Season, forfeits: tuple[t.ContenderForfeited, ...]) -> None:
    for number in {forfeit.boompje for forfeit in (*season.forfeits, *forfeits) if forfeit.boompje}:
        if terms := season.boompjes[number].tiebreak:
            at_table = tuple((f.member, f.deals_played) for f in forfeits if f.boompje == number)
            change_boompje(season, number, tiebreak=replace(terms, forfeits=at_table))
    season.forfeits = forfeits
