"""The end of the season: the championship and its tiebreak."""

import datetime as dt

from domain.core.glossary import ReasonForm
from domain.core.staleness import rests_on
from domain.season import parts, title
from domain.season.calendar import DateForm
from domain.season.standings.periods import season_until
from domain.season.title import FinishSeasonForm, ForfeitForm, TiebreakForm
from projections.season.title import ChampionshipView, TiebreakView, championship_view
from service.core.rights import Right, needs
from service.season.seasons import SeasonAccess

AS_IT_IS = FinishSeasonForm()


@needs(Right.RESULTS)
def get_championship(access: SeasonAccess, *, through: dt.date | None = None) -> ChampionshipView:
    """Read the prizes, and the state of the tiebreak if there is one."""
    season = season_until(access.state, through) if through else access.state
    return championship_view(season, access.position, access.localizer)


@needs(Right.BOARD)
def finish_season(access: SeasonAccess, body: FinishSeasonForm = AS_IT_IS) -> ChampionshipView:
    """Finish the season. It takes no new rounds, but still takes payments and corrections.

    The tables' codes stop working, also on a day that is still open.
    """
    done = access.write(rests_on(parts.TITLE), lambda season, context: title.finish_season(season, context, body))
    return get_championship(done.after)


@needs(Right.BOARD)
def reopen_season(access: SeasonAccess, body: ReasonForm) -> ChampionshipView:
    """Reopen a finished season."""
    done = access.write(rests_on(parts.TITLE), lambda season, context: title.reopen_season(season, context, body))
    return get_championship(done.after)


@needs(Right.SCORE)
def draw_tiebreak(access: SeasonAccess, body: TiebreakForm) -> TiebreakView:
    """Seat the contenders and volunteers for the tiebreak's next stage.

    Its deals and penalties go to its boompjes like any other.
    """
    tiebreak = get_championship(
        access.write(rests_on(parts.TITLE), lambda season, context: title.draw_tiebreak(season, context, body)).after
    ).tiebreak
    assert tiebreak
    return tiebreak


@needs(Right.BOARD)
def postpone_tiebreak(access: SeasonAccess, body: DateForm) -> ChampionshipView:
    """Put the tiebreak off to another date."""
    done = access.write(rests_on(parts.TITLE), lambda season, _: title.postpone_tiebreak(season, body))
    return get_championship(done.after)


@needs(Right.BOARD)
def forfeit_tiebreak(access: SeasonAccess, body: ForfeitForm) -> ChampionshipView:
    """Record that a contender gives up."""
    done = access.write(rests_on(parts.TITLE), lambda season, context: title.forfeit(season, context, body))
    return get_championship(done.after)


@needs(Right.BOARD)
def withdraw_forfeit(access: SeasonAccess, member: int) -> ChampionshipView:
    """Take back a forfeit that was recorded by mistake."""
    done = access.write(rests_on(parts.TITLE), lambda season, _: title.withdraw_forfeit(season, member))
    return get_championship(done.after)
