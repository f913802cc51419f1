"""Made-up seasons of full size, decided by the real commands and stored a round at a time."""

from random import Random

from msgspec.structs import replace

from domain.club.members import MemberForm
from domain.club.settings import ClubForm
from domain.club.tokens import TokenForm
from domain.core.staleness import nothing
from domain.season.draw.rounds import RoundForm, draw_round
from domain.season.evolve import with_pending
from domain.season.opening import SeasonForm
from domain.season.rules import RulesForm
from domain.season.sheets.lines import record_deal
from service.club.members import add_member
from service.club.tokens import issue_token
from service.core import access
from service.core.access import club_access
from service.demo.deals import random_deal
from service.hosting import clubs
from service.season.seasons import create_season, season_access
from service.topics.season import SEASON

DEALS = 16
ROUNDS = 30


def found_club(request, club, members):
    """Returns a board token."""
    clubs.create_club(access.host_access(request), ClubForm(club, "Benchmark", public=True))
    for number in range(members):
        add_member(club_access(request, club), MemberForm(f"Speler {number + 1}"))
    return issue_token(club_access(request, club), TokenForm("board")).token


def play_season(request, club, slug, rounds=ROUNDS, deals_in_last=DEALS):
    """Every member plays every round. The last round's sheets get `deals_in_last` deals."""
    days = create_season(club_access(request, club), SeasonForm(slug, 2026, RulesForm(seating="lot"))).days
    lot = Random(slug)
    for index in range(rounds):
        play_round(
            season_access(request, club, slug),
            days[index // 3].date,
            DEALS if index < rounds - 1 else deals_in_last,
            lot,
        )


def play_round(access, date, deals, lot):
    def draw(season, context):
        return draw_round(season, context, date, RoundForm(tuple(context.members), seed=lot.randrange(10**6)))

    def play(season, _):
        events = []
        for table in tables:
            sheet = season
            for _ in range(deals):
                deal = record_deal(sheet, table.number, random_deal(lot, table.players, table.players))
                sheet = with_pending(sheet, deal)
                events += deal
        return events

    drawn = access.write(nothing, draw).after.state
    tables = drawn.tables(drawn.rounds_of(date)[-1])
    access.write(nothing, play)
    return tables


def copy_season(request, club, original, slug):
    opened, *events = [record.data for record in season_access(request, club, original).stream.records()]
    club_access(request, club).start_stream(SEASON, slug, lambda _: [replace(opened, season=slug), *events])
