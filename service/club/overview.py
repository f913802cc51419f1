"""A member's own season at a glance."""

from domain.club.seasons import seasons_in_use
from domain.kas import book
from projections.members import Overview, SeasonBalance, next_day, standing_of
from service.bank.transfers import get_transfer
from service.core.rights import Right, needs
from service.season.outlines import balances
from service.season.seasons import SeasonAccess
from service.season.side_events import seat_today
from service.season.standings import get_standings


@needs(Right.OWN)
def get_overview(access: SeasonAccess, member: int) -> Overview:
    """Read a member's rank and gap to the next, their table, the next play day, and what they owe."""
    transfer, season, today = get_transfer(access, member), access.state, access.now().date()
    others = (slug for slug in seasons_in_use(access.club.state) if slug != season.id)
    return Overview(
        member,
        access.localizer.name(member),
        *standing_of(get_standings(access).standings, member),
        next_day=next_day(season, today),
        seating=seat_today(access, member),
        owed=book.owed_by(season, member),
        transfer=transfer,
        other_seasons=[SeasonBalance(*one) for one in balances(access, member, others).items()],
        position=access.position,
    )
