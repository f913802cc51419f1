"""A second made-up club, with rules of its own: kleurenwiezen, tables of five, and the best six boompjes counted."""

import datetime as dt
from collections.abc import Sequence
from random import Random

from domain.club.members import MemberForm
from domain.club.settings import ClubForm
from domain.corrections.correcting import ReplacePlayer
from domain.season.draw.rounds import RoundForm
from domain.season.opening import SeasonForm
from domain.season.rules import RulesForm
from domain.wiezen.forms import DealForm
from domain.wiezen.tariff import Contract, FlatContract, TricksContract
from service.club.members import add_member
from service.core.access import club_access, host_access
from service.core.request_context import RequestContext
from service.corrections.correcting import correct_season
from service.hosting import clubs
from service.season import calendar, draw, seasons, sheets
from service.season.seasons import SeasonAccess

CLUB = "hartenvrouw"

_MEMBERS = """Alida Verlinden, Bert Nuyts, Clara Geerts, Dirk Baeten, Emma Moons, Fons Hendrickx, Gilberte Luyckx,
Hugo Cuypers, Ivonne Sels, Jos Vervoort"""
_RULES = RulesForm(
    preset="kleurenwiezen", leftover="five", counting="best", cap=6, deals_per_boompje=4, deals_five=5, dame_cents=0
)
_THURSDAYS = tuple(dt.date(2026, 10, 1) + dt.timedelta(weeks=2 * count) for count in range(12))
_TURNOUT = (9, 10, 9)


def build_other_club(request: RequestContext) -> None:
    """It is public, so that the demo's visitor needs no second token."""
    new = ClubForm(CLUB, "Hartenvrouw (verzonnen democlub)", public=True, plays=("kleurenwiezen",))
    clubs.create_club(host_access(request), new)
    members = [add_member(club_access(request, CLUB), MemberForm(name)).number for name in _MEMBERS.split(",")]
    seasons.create_season(club_access(request, CLUB), SeasonForm("2026-2027", rules=_RULES, days=_THURSDAYS))
    season, lot = seasons.season_access(request, CLUB, "2026-2027"), Random(2026)
    for date, turnout in zip(_THURSDAYS, _TURNOUT, strict=False):
        present = tuple(lot.sample(members, turnout))
        for _ in range(3):
            for table in draw.draw_round(season, date, RoundForm(present, seed=lot.randrange(10**6))).boompjes:
                _play(seasons.season_access(request, CLUB, "2026-2027"), table.number, lot)
        calendar.close_day(season, date)
    _mend_seats(seasons.season_access(request, CLUB, "2026-2027"))


def _mend_seats(season: SeasonAccess) -> None:
    """After its bulletin, so that a day counts otherwise today than it was published."""
    sheet = sheets.list_boompjes(season, date=_THURSDAYS[1]).boompjes[0]
    last, *_, first = (seat.member for seat in sorted(sheet.seats, key=lambda seat: seat.score))
    correct_season(season, ReplacePlayer(sheet.number, first, last, reason="Twee namen stonden in elkaars kolom."))


def _play(season: SeasonAccess, boompje: int, lot: Random) -> None:
    sheet, contracts = sheets.get_boompje(season, boompje), season.state.rules.tariff.contracts
    while sheet.status == "open":
        sits_out = sheet.next_dealer if len(sheet.seats) == 5 else None
        playing = [seat.member for seat in sheet.seats if seat.member != sits_out]
        sheet = sheets.record_deal(season, boompje, _random_deal(lot, contracts, playing))


def _random_deal(lot: Random, contracts: Sequence[Contract], playing: Sequence[int]) -> DealForm:
    """A tariff lists its usual contracts first."""
    (contract,) = lot.choices(contracts, [1 / place**2 for place in range(1, len(contracts) + 1)])
    match contract:
        case TricksContract():
            bid = lot.choice(contract.prices[:2]).bid or 0
            return DealForm(contract.id, tuple(lot.sample(playing, contract.side)), bid + lot.randint(-1, 2), bid)
        case FlatContract() if lot.random() < 0.65:
            return DealForm(contract.id, won=(lot.choice(playing),))
        case FlatContract():
            return DealForm(contract.id, lost=(lot.choice(playing),))
    return DealForm(contract.id)
