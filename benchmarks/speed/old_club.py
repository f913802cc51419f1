"""A club with many seasons against one with a single season. Each has a database and a server of its own."""

import datetime as dt
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from random import Random

from msgspec import Struct, structs

from api.cli.operator import operator_request
from benchmarks.speed.books import FEE, fee_paid
from benchmarks.speed.figures import MEMBERS, Figure, peak_megabytes
from benchmarks.speed.load import medians, milliseconds, request
from benchmarks.speed.seasons import found_club, play_season
from domain.bank.account import BankAccountForm
from domain.bank.file import BankFile
from domain.core.cautions import BLOCKING
from domain.kas.recording import ChargeForm
from domain.season.title import FinishSeasonForm
from service.bank import movements, transfers
from service.club.members import erase_member
from service.core.access import club_access
from service.core.settings import Settings
from service.demo.kas import IBAN, Kassier
from service.kas import recording
from service.season.seasons import season_access
from service.season.title import finish_season
from service.topics.season import SEASON
from tests.support.server import Server

CLUB = "club"
LAST_YEAR = 2025
RESTARTS, WARM = 3, 9  # samples; each erasure takes another member


@dataclass
class Club:
    server: Server
    token: str
    seasons: int
    numbers: count = field(default_factory=partial(count, 1))

    def time(self, path, body=None):
        asked = request(f"/v1/clubs/{CLUB}{path}", self.token, body)
        return milliseconds(self.server.port, asked, 200 if body is None else 201)

    def page(self, path):
        signed_in = [f"Cookie: boompje_token={self.token}"]
        return milliseconds(self.server.port, request(f"/clubs/{CLUB}{path}", headers=signed_in), 200)

    def standings_page(self):
        return self.page(f"/seasons/{LAST_YEAR}")

    def current_season(self):
        return self.time("/current-season")

    def kas(self):
        return self.time(f"/seasons/{LAST_YEAR}/kas")

    def honours(self):
        return self.time("/honours")

    def bank_file(self):
        file = f"Datum;Bedrag;Mededeling\n20/06/{LAST_YEAR + 1};{next(self.numbers)},00;Gift\n".encode()
        return self.time(f"/seasons/{LAST_YEAR}/imports/bank?accept={','.join(BLOCKING)}", file)

    def erasure(self):
        return self.time(f"/members/{next(self.numbers)}/erase", b"")


ASKED = {
    "old-current-season": ("the current season", Club.current_season),
    "old-kas": ("the kas", Club.kas),
    "old-honours": ("the honours", Club.honours),
    "old-bank-file": ("a one-row bank file", Club.bank_file),
    "old-erasure": ("an erasure", Club.erasure),
}


def compare(bench, what, ask):
    """Each is asked once beforehand, as in any club that has been in use since its last upgrade."""

    def restarted(club):
        club.server.restart()
        return ask(club)

    clubs = bench.once(_old_and_new)
    what = f"{clubs[0].seasons} seasons: {what}"
    for club in clubs:
        ask(club)
    cold = medians(list(map(restarted, clubs)) for _ in range(RESTARTS))
    yield Figure(f"{what} after a restart / one season", *cold, "ms", at_most=3)
    yield Figure(f"{what} again / one season", *medians(list(map(ask, clubs)) for _ in range(WARM)), "ms", at_most=2)


def over_the_years(bench, what, path):
    """The page and the REST answer, against the standings page of a club with one season."""
    old, new = bench.once(_old_and_new)

    def restarted(club, ask):
        club.server.restart()
        return ask()

    for way, ask in (("page", partial(old.page, path)), ("over REST", partial(old.time, path))):
        both, name = ((old, ask), (new, new.standings_page)), f"{old.seasons} seasons: {what}, {way},"
        ask()
        cold = medians([restarted(*one) for one in both] for _ in range(RESTARTS))
        yield Figure(f"{name} after a restart / one season's standings page", *cold, "ms", at_most=3)
        warm = medians([one() for _, one in both] for _ in range(WARM))
        yield Figure(f"{name} again / one season's standings page", *warm, "ms", at_most=3)


def deals_memory(bench):
    def peak(club):
        club.server.restart()
        club.time("/deals.csv")
        return peak_megabytes(club.server)

    clubs = bench.once(_old_and_new)
    what = f"{clubs[0].seasons} seasons: the worker's peak memory for deals.csv / one season"
    yield Figure(what, *map(peak, clubs), "MB", at_most=1.2)


def _old_and_new(bench):
    """One season is played, and the others are copies of it with earlier dates."""
    with operator_request(Settings(bench.new_database())) as scratch:
        found_club(scratch, CLUB, MEMBERS)
        play_season(scratch, CLUB, "played")
        played = [record.data for record in season_access(scratch, CLUB, "played").stream.records()]
    return [bench.stack.enter_context(_club(bench.new_database(), played, one)) for one in (bench.old_seasons, 1)]


@contextmanager
def _club(url, played, seasons):
    with operator_request(Settings(url)) as operator:
        operator = replace(operator, accepted=frozenset(BLOCKING))
        token = found_club(operator, CLUB, MEMBERS)
        transfers.change_bank_account(club_access(operator, CLUB), BankAccountForm(IBAN, "Benchmark"))
        for year in range(LAST_YEAR - seasons + 1, LAST_YEAR + 1):
            _add_season(operator, played, year)
        erase_member(club_access(operator, CLUB), MEMBERS)  # from then on, a bank file looks for their traces
    with Server(url) as server:
        yield Club(server, token, seasons)


def _add_season(operator, played, year):
    slug, shift = str(year), dt.date(year, 9, 1) - dt.date(played[0].start_year, 9, 1)
    opened, *events = (_moved(event, shift) for event in played)
    opened = structs.replace(opened, season=slug, start_year=year)
    club_access(operator, CLUB).start_stream(SEASON, slug, lambda _: [opened, *events])
    season, lot = partial(season_access, operator, CLUB, slug), Random(year)
    dates, members = sorted(season().state.days_played()), tuple(season().club.state.members)
    for date in dates:
        Kassier(season, lot).collect(date)
    recording.charge_members(season(), ChargeForm(members, FEE, "Lidgeld", date=dates[0]))
    fees = [fee_paid(CLUB, member, dates[-1]) for member in members]
    movements.take_statement(season(), BankFile(fees, accounts={IBAN}))
    finish_season(season(), FinishSeasonForm(close_days=True))


def _moved(value, shift):
    if isinstance(value, dt.date):
        return value + shift
    if isinstance(value, tuple):
        return tuple(_moved(item, shift) for item in value)
    if isinstance(value, Struct) and {"date", "days"} & set(value.__struct_fields__):
        return structs.replace(value, **{name: _moved(one, shift) for name, one in structs.asdict(value).items()})
    return value
