"""A member's own season at a glance."""

from domain.club.seasons import seasons_in_use
from domain.league import kas
from projections.league.overview import Overview, SeasonBalance, next_day, seating, standing_of
from service.league.seasons import SeasonAccess
from service.league.standings import get_standings
from service.league.transfers import get_transfer
from service.rights import Right, needs
from service.topics.league import SEASON


@needs(Right.OWN)
def get_overview(access: SeasonAccess, member: int) -> Overview:
    """Read a member's rank and gap to the next, their table, the next play day, and what they owe."""
    transfer, season, today = get_transfer(access, member), access.state, access.now().date()
    others = (slug for slug in seasons_in_use(access.club.state) if slug != season.id)
    balances = (SeasonBalance(slug, kas.owed_by(access.other_stream(SEASON, slug).state, member)) for slug in others)
    return Overview(
        member,
        access.localizer.name(member),
        *standing_of(get_standings(access).standings, member),
        next_day=next_day(season, today),
        seating=seating(season, member, today, access.localizer),
        owed=kas.owed_by(season, member),
        transfer=transfer,
        other_seasons=[one for one in balances if one.owed],
        position=access.position,
    )
