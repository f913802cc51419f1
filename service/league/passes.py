"""The pass in a sheet's QR code, and how long it works."""

from datetime import timedelta

from domain.league.boompje import Boompje
from domain.league.season import Season
from domain.refusals import Unauthenticated
from service.access import Access

DECISION_ON_SHOW = timedelta(hours=1)


def check_pass(access: Access[Season]) -> None:
    caller, season = access.caller, access.state
    if caller.boompje is None:
        return
    boompje = season.boompje(caller.boompje)
    if boompje.withdrawn or (season.is_closed(boompje) and not _just_decided(access, boompje)):
        raise Unauthenticated("pass_expired", "This sheet's code no longer works: its day was closed, or drawn again.")
    issuer = access.club.state.tokens.get(caller.issuer or "")
    if caller.pass_number != boompje.pass_number or (issuer and issuer.revoked):
        raise Unauthenticated("pass_expired", "This code was withdrawn. Ask the board to print the sheet's new code.")


def _just_decided(access: Access[Season], boompje: Boompje) -> bool:
    """A tiebreak may close with its deciding deal. The table can write no more then, but must see who won."""
    if not boompje.tiebreak or not boompje.lines or access.state.day_closed_on(boompje):
        return False
    last_written = access.stream.record(boompje.lines[-1].changed_at).recorded_at
    return access.now() - last_written < DECISION_ON_SHOW
