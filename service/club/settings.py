"""A club's settings."""

from domain.club import parts, settings
from domain.core.staleness import rests_on
from projections.club.views import ClubView, club_view
from service.core.access import ClubAccess
from service.core.rights import Right, needs


@needs(Right.RESULTS)
def get_club(access: ClubAccess) -> ClubView:
    """Read the club."""
    return club_view(access.state, access.position, access.localizer)


@needs(Right.BOARD)
def change_club(access: ClubAccess, body: settings.ClubChangeForm) -> ClubView:
    """Change the club's name, time zone or language or what it plays, or make its results public."""
    done = access.write(rests_on(parts.SETTINGS), lambda club, context: settings.change_club(club, context, body))
    return get_club(done.after)
