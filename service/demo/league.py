"""Two seasons: one decided by a tiebreak, and one whose fourth afternoon is under way."""

import datetime as dt
from random import Random

from domain.corrections.correcting import InsertLine
from domain.corrections.disputes import DisputeForm, UpholdForm
from domain.season.attendance import SignInForm
from domain.season.calendar import CancelDayForm, DateForm
from domain.season.draw.rounds import RoundForm
from domain.season.draw.tables import FixedTableForm
from domain.season.opening import SeasonForm
from domain.season.rules import RulesForm
from domain.season.sheets.lines import TotalsForm
from domain.season.title import TiebreakForm
from domain.wiezen.forms import EntryForm, PenaltyForm
from service.core.access import club_access
from service.core.request_context import RequestContext
from service.corrections import disputes
from service.demo.deals import random_deal, random_totals
from service.demo.kas import Kassier
from service.season import attendance, calendar, draw, seasons, sheets, title
from service.season.seasons import SeasonAccess, season_access

MEMBERS = range(1, 31)
GUEST = 31


class _Secretary:
    def __init__(self, request: RequestContext, club: str, year: int, rules: RulesForm) -> None:
        self._address = request, club, f"{year}-{year + 1}"
        self.lot = Random(year)
        self.kassier = Kassier(lambda: self.season, self.lot)
        season = seasons.create_season(club_access(request, club), SeasonForm(self._address[2], year, rules))
        self.days = [day.date for day in season.days]

    @property
    def season(self) -> SeasonAccess:
        return seasons.season_access(*self._address)

    def draw(self, date: dt.date, players: tuple[int, ...] | None = None) -> list[int]:
        drawn = draw.draw_round(self.season, date, RoundForm(players, seed=self.lot.randrange(10**6)))
        return [table.number for table in drawn.boompjes]

    def enter_totals(self, boompje: int) -> None:
        sheets.record_totals(self.season, boompje, TotalsForm(*random_totals(self.lot)))

    def enter_deals(self, boompje: int, deals: int) -> None:
        season = self.season
        sheet = sheets.get_boompje(season, boompje)
        table = [seat.member for seat in sheet.seats]
        while sheet.status == "open" and sheet.deals < deals:
            if self.lot.random() < 0.01:
                sheet = sheets.record_penalty(
                    season, boompje, PenaltyForm("revoke", (self.lot.choice(table),), "vragen")
                )
            else:
                sheet = sheets.record_deal(season, boompje, random_deal(self.lot, table, sheet.barred_from_pico))

    def sign_in(self, date: dt.date, players: list[int]) -> None:
        for member in players:
            attendance.sign_in(self.season, date, member, SignInForm(late=False))

    def collect_and_close(self, date: dt.date) -> None:
        self.kassier.collect(date)
        calendar.close_day(self.season, date)


def build_seasons(request: RequestContext, club: str) -> None:
    _last_season(_Secretary(request, club, 2025, RulesForm(seating="lot")))
    _this_season(_Secretary(request, club, 2026, RulesForm()))


def arrange_days(request: RequestContext, club: str, season: str) -> None:
    """A day that is called off and made up for, and a member who keeps one table."""
    access = season_access(request, club, season)
    february = next(date for date in access.state.days if date.month == 2)
    calendar.call_off_day(access, february, CancelDayForm("De zaal wordt geschilderd."))
    calendar.add_day(access, DateForm(february + dt.timedelta(weeks=1)))
    draw.fix_table(access, 18, FixedTableForm(1))


def _last_season(secretary: _Secretary) -> None:
    """All on paper. Members 1 and 2 win every boompje, each at a table of their own, and so end level."""
    secretary.kassier.open_first_season()
    for date in secretary.days:
        for _ in range(3):
            others = secretary.lot.sample(MEMBERS[2:], 14)
            tables = ((1, *others[:3]), (2, *others[3:6]), tuple(others[6:10]), tuple(others[10:]))
            for table in draw.draw_round(secretary.season, date, RoundForm(tables=tables)).boompjes:
                _enter_paper_sheet(secretary, table.number, leader_wins=table.table <= 2)
        secretary.collect_and_close(date)
    title.finish_season(secretary.season)
    (tiebreak,) = title.draw_tiebreak(secretary.season, TiebreakForm(volunteers=(7, 8), seed=1)).boompjes
    secretary.enter_deals(tiebreak.number, 100)
    secretary.kassier.close_first_season(MEMBERS, secretary.days[0], secretary.days[-1])


def _enter_paper_sheet(secretary: _Secretary, boompje: int, leader_wins: bool) -> None:
    scores, dames = random_totals(secretary.lot)
    if leader_wins:
        best, *rest = sorted(scores, reverse=True)
        scores = (best + 1, *rest[:2], rest[2] - 1)
    sheets.record_totals(secretary.season, boompje, TotalsForm(scores, dames))


def _this_season(secretary: _Secretary) -> None:
    september, october, november, december = secretary.days[:4]
    secretary.kassier.open_next_season(september)
    for date, turnout in ((september, 29), (october, 26), (november, 27)):
        secretary.sign_in(date, [*secretary.lot.sample(MEMBERS, turnout), *([GUEST] if date == november else [])])
        for _ in range(3):
            for table, boompje in enumerate(secretary.draw(date)):
                if table < 4:
                    secretary.enter_deals(boompje, 16)
                else:
                    secretary.enter_totals(boompje)
        if date == november:
            attendance.sign_out(secretary.season, date, GUEST)  # he has a train to catch
        secretary.collect_and_close(date)
    secretary.kassier.count_short(november)
    _disputes(secretary)
    secretary.sign_in(december, secretary.lot.sample(MEMBERS, 26))
    for boompje, deals in zip(secretary.draw(december), (16, 16, 11, 7, 4, 0), strict=True):
        secretary.enter_deals(boompje, deals)


def _disputes(secretary: _Secretary) -> None:
    offender = sheets.get_boompje(secretary.season, 2).seats[0].member
    disputes.raise_dispute(secretary.season, DisputeForm(2, "De boete voor een verzwegen troel ontbreekt."))
    penalty = InsertLine(
        2, EntryForm(kind="troel_unannounced", players=(offender,)), reason="Boete vergeten te noteren."
    )
    disputes.uphold_dispute(secretary.season, 1, UpholdForm("De hele tafel bevestigt het.", (penalty,)))

    october = sheets.list_boompjes(secretary.season, date=secretary.days[1]).boompjes
    sheet, line = next(
        (sheet, line)
        for sheet in october
        for line in sheet.lines
        if sheet.round == 2 and line.deal >= 7 and line.entry.contract == "vragen" and line.entry.tricks == 7
    )
    claim = "Wij haalden negen slagen, geen zeven."
    disputes.raise_dispute(secretary.season, DisputeForm(sheet.number, claim, line.line, (line.entry.players or ())[0]))
