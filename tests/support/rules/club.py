import itertools
from datetime import datetime
from zoneinfo import ZoneInfo

from domain.club.context import Context
from domain.club.members import MemberAdded
from domain.club.settings import found_club
from domain.club.state import evolve
from domain.games.boston import game as boston_game
from domain.games.boston.game import BostonCorrection, BostonDealForm
from domain.games.kratzen import game as kratzen_game
from domain.games.kratzen import table
from domain.games.kratzen.forms import KratzenCorrection, KratzenDealForm
from domain.kas.ledger import Ledgers
from domain.season.opening import open_season
from domain.season.side import SideDeclared
from projections.core.localizer import ENGLISH, Localizer
from projections.season.title import winners
from tests.support.rules.game import Game
from tests.support.rules.season import Season
from tests.support.rules.stream import Stream, plain, text


class _OwnIds(dict):
    def get(self, text_id):
        return text_id


class Club(Stream):
    """A club with members 1 to 12, named Speler 1 and so on. Its clock stands still until a test sets `now`."""

    def __init__(self, members=12):
        super().__init__(self, evolve)
        self.now = datetime(2026, 12, 1, 12, tzinfo=ZoneInfo("Europe/Brussels"))
        self.seasons, self._seeds = [], itertools.count(1)
        self.when(found_club, {"id": "de-troef", "name": "De Troef"}, "pass key")
        self.given(*(MemberAdded(number, text(f"Speler {number}"), False) for number in range(1, members + 1)))

    @property
    def localizer(self):
        return Localizer(ENGLISH, self.state, _OwnIds(), _OwnIds())

    def context(self, role):
        return Context(
            self.now, next(self._seeds), role, self.state.members if self.state else {}, text, ledgers=self.ledgers
        )

    def ledgers(self):
        return Ledgers({one.state.id: one.ledger() for one in self.seasons}, frozenset(self.state.seasons_put_away))

    def open_side_event(self, day, **rules):
        season = Season(self)
        season.when(open_season, id=f"side-{day}", days=[day], rules=rules)
        season.given(SideDeclared(True))
        self.seasons.append(season)
        return season

    def open_season(self, start_year=2026, **rules):
        season = Season(self)
        season.when(open_season, id=f"{start_year}-{start_year + 1}", start_year=start_year, rules=rules)
        self.seasons.append(season)
        return season

    def start_kratzen(self, players=(1, 2, 3, 4), **rules):
        game = Game(self, kratzen_game.evolve, KratzenDealForm, KratzenCorrection)
        return game.after(table.start, id="abend", players=list(players), rules=rules)

    def start_boston(self, players=(1, 2, 3, 4), **rules):
        game = Game(self, boston_game.evolve, BostonDealForm, BostonCorrection)
        return game.after(boston_game.start, id="soir", players=list(players), rules=rules)

    def honours(self):
        return plain([won.named(self.localizer) for season in self.seasons if (won := winners(season.state))])
