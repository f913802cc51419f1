"""The club's first seasons, when it had two tables and dames cost nothing. Each is stored in a few writes."""

from functools import partial
from random import Random

from domain.club.context import Context
from domain.club.honours import PastChampionForm
from domain.core.facts import Event
from domain.core.staleness import nothing
from domain.season.calendar import fourth_mondays
from domain.season.draw.rounds import RoundForm, draw_round
from domain.season.evolve import with_pending
from domain.season.opening import SeasonForm
from domain.season.rules import RulesForm
from domain.season.sheets.lines import record_deal
from domain.season.state import Season
from domain.season.title import FinishSeasonForm
from domain.wiezen.forms import DealForm
from service.core.access import club_access
from service.core.request_context import RequestContext
from service.demo.deals import random_deal
from service.honours import add_past_champion
from service.season import seasons, title

_YEARS = range(2021, 2025)
_FOUNDERS = range(1, 11)
_RULES = RulesForm(deals_per_boompje=8, dame_cents=0, seating="lot", title="score", rounds=2)


def build_early_years(request: RequestContext, club: str) -> None:
    for year in _YEARS:
        form = SeasonForm(f"{year}-{year + 1}", rules=_RULES, days=fourth_mondays(year)[::3])
        seasons.create_season(club_access(request, club), form)
        season = seasons.season_access(request, club, form.id)
        season = season.write(nothing, partial(_play_season, Random(year))).after
        title.finish_season(season, FinishSeasonForm(close_days=True))


def build_past_champions(request: RequestContext, club: str) -> None:
    for year, name in enumerate(["Kamiel Verstraete", "Rita Willems", "Staf Dubois"], 2018):
        add_past_champion(club_access(request, club), PastChampionForm(year, name))


def _play_season(lot: Random, season: Season, context: Context) -> list[Event]:
    events: list[Event] = []

    def add(decided: list[Event]) -> None:
        nonlocal season
        season = with_pending(season, decided)
        events.extend(decided)

    for date in sorted(season.days):
        present = tuple(lot.sample(_FOUNDERS, 8))
        for _ in range(season.rules.rounds):
            add(draw_round(season, context, date, RoundForm(present, seed=lot.randrange(10**6))))
            for table in season.tables(season.rounds_of(date)[-1]):
                for _ in range(table.length):
                    add(record_deal(season, table.number, _deal(lot, table.players)))
    return events


def _deal(lot: Random, table: tuple[int, ...]) -> DealForm:
    return DealForm("solo_slim", won=(lot.choice(table),)) if lot.random() < 0.007 else random_deal(lot, table, table)
