"""A member's own season at a glance."""

from projections.club.overview import Overview, next_play_date, standing_of
from service.bank.transfers import get_transfer
from service.core.rights import Right, needs
from service.kas.reading import book_at
from service.roster import readable_emails
from service.season.seasons import SeasonAccess
from service.season.side_events import seat_today
from service.season.standings import get_standings


@needs(Right.OWN)
def get_overview(access: SeasonAccess, member: int) -> Overview:
    """Read a member's rank and gap to the next, their table, the next play day, and what they owe."""
    transfer, season, today = get_transfer(access, member), access.state, access.today()
    return Overview(
        member,
        access.localizer.name(member),
        *standing_of(get_standings(access).standings, member),
        next_day=next_play_date(season, today),
        seating=seat_today(access, member),
        owed=book_at(access).owed[member],
        transfer=transfer,
        other_seasons=[],
        position=access.position,
        email=readable_emails(access).get(member),
    )
