"""The pass in a sheet's QR code, and how long it works."""

from dataclasses import replace
from datetime import timedelta

from domain.core.refusals import Unauthenticated
from domain.season.boompje import Boompje
from domain.season.state import Season
from service.core.access import Access, Admission, stream_access
from service.core.request_context import RequestContext
from service.topics.season import SEASON

DECISION_ON_SHOW = timedelta(hours=1)


def check_pass(access: Access[Season]) -> None:
    check_not_withdrawn(access)
    if access.caller.boompje is not None:
        boompje = access.state.boompje(access.caller.boompje)
        if boompje.withdrawn or (access.state.is_closed(boompje) and not _just_decided(access, boompje)):
            raise Unauthenticated(
                "pass_expired", "This sheet's code no longer works: its day was closed, or drawn again."
            )


def check_not_withdrawn(access: Access[Season]) -> None:
    caller = access.caller
    if caller.boompje is not None:
        issuer = access.club.state.tokens.get(caller.issuer or "")
        if caller.pass_number != access.state.boompje(caller.boompje).pass_number or (issuer and issuer.revoked):
            raise Unauthenticated(
                "pass_expired", "This code was withdrawn. Ask the board to print the sheet's new code."
            )


def table_access(request: RequestContext, club: str, season: str) -> Access[Season]:
    """For a sheet's writes. A pass whose day is closed still gets in, to learn what arrived, but stores nothing new."""
    access = stream_access(request, SEASON, club, season, check_not_withdrawn)
    return replace(access, admission=Admission(access.stream, check_pass))


def _just_decided(access: Access[Season], boompje: Boompje) -> bool:
    """A tiebreak may close with its deciding deal. The table can write no more then, but must see who won."""
    if not boompje.tiebreak or not boompje.lines or access.state.day_closed_on(boompje):
        return False
    last_written = access.stream.record(boompje.lines[-1].changed_at).recorded_at
    return access.now() - last_written < DECISION_ON_SHOW
