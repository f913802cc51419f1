"""Tells callers who their token or pass shows them to be."""

from typing import Annotated

from domain.club.state import Role
from domain.core.fields import about
from domain.core.glossary import ROLE
from projections.core.views import View
from service.core.access import HostAccess
from service.core.credentials import no_token
from service.league.seasons import season_access


class Me(View, frozen=True):
    role: Annotated[Role, ROLE]
    club: Annotated[str | None, about("The club's id, or null for the host.", "de-troef")]
    member: Annotated[int | None, about("The member whose own token this is, or null.", 3)]
    season: Annotated[str | None, about("The one season that a pass reaches.", "2026-2027")]
    boompje: Annotated[int | None, about("The one boompje that a table pass reaches.", 7)]


def get_me(access: HostAccess) -> Me:
    """Ask whose token or pass this is."""
    caller = access.caller
    if caller.role == "public":
        raise no_token()
    if caller.club and caller.season:
        season_access(access.request, caller.club, caller.season)  # refuses a pass that has run out
    return Me(caller.role, caller.club, caller.member, caller.season, caller.boompje)
