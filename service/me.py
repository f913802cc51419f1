"""Tells callers who their token or pass shows them to be."""

from domain.club.state import Role
from projections.views import View
from service.credentials import no_token
from service.host import HostAccess
from service.league.seasons import season_access


class Me(View, frozen=True):
    role: Role
    club: str | None
    member: int | None
    season: str | None
    boompje: int | None


def get_me(access: HostAccess) -> Me:
    """Ask whose token or pass this is."""
    caller = access.caller
    if caller.role == "public":
        raise no_token()
    if caller.club and caller.season:
        season_access(access.request, caller.club, caller.season)  # refuses a pass that has run out
    return Me(caller.role, caller.club, caller.member, caller.season, caller.boompje)
