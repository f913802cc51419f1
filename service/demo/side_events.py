"""The September feast with its free play, an evening among friends, and a tournament that is still to come."""

import datetime as dt

from domain.season.draw.rounds import RoundForm
from domain.season.free_play import PlayForm
from domain.season.opening import SeasonForm
from domain.season.rules import MAX_ROUNDS, RulesForm
from domain.season.sheets.lines import TotalsForm
from domain.season.title import FinishSeasonForm
from service.core.access import club_access
from service.core.request_context import RequestContext
from service.season import draw, free_play, seasons, sheets, title

_FEAST, _EASTER = dt.date(2026, 9, 12), dt.date(2027, 3, 26)
_NO_DAMES = (0, 0, 0, 0)


def hold_side_events(request: RequestContext, club: str, league: str) -> None:
    def plan(date: dt.date, name: str, venue: str, rules: RulesForm) -> seasons.SeasonAccess:
        form = SeasonForm(str(date), rules=rules, days=(date,), like=league, name=name, venue=venue, side=True)
        return seasons.season_access(request, club, seasons.create_season(club_access(request, club), form).id)

    def play_out(event: seasons.SeasonAccess, *tables: tuple[int, ...]) -> None:
        for boompje, scores in enumerate(tables, 1):
            sheets.record_totals(event, boompje, TotalsForm(scores, _NO_DAMES))
        title.finish_season(event, FinishSeasonForm(close_days=True))

    free = RulesForm(starts_at=dt.time(15), rounds=MAX_ROUNDS, extra_rounds=0, rank_by="score")
    feast = plan(_FEAST, "Kampioenenfeest", "Parochiezaal", free)
    draw.draw_round(feast, _FEAST, RoundForm(tables=((1, 2, 3, 4), (5, 6, 7, 8))))
    play_out(feast, (-9, 3, 11, -5), (2, -16, 24, -10))

    plan(_EASTER, "Paastornooi", "Café ’t Hoekske", RulesForm(starts_at=dt.time(19, 30), leftover="five"))

    friends = free_play.play(club_access(request, club), PlayForm(("Rita Willems", "Frans Claes", 9, 10)))
    play_out(seasons.season_access(request, club, friends.season), (7, -3, -12, 8))
