from collections.abc import Collection

from domain.bases import Basis
from domain.league.events.corrections import DisputeRaised, DisputeSettled, RulesAmended
from domain.league.events.play import (
    BoompjeFinished,
    DamesNoted,
    DealRecorded,
    LinesHandedIn,
    PassRenewed,
    PenaltyRecorded,
    ScorekeeperChanged,
)
from domain.league.season import Season
from domain.mentions import boompjes_named

_BESIDE_THE_SHEET = (DisputeRaised, DisputeSettled, ScorekeeperChanged, DamesNoted, PassRenewed, LinesHandedIn)


def sheet(boompje: int) -> Basis[Season]:
    """Its lines, seats, totals and status, and the season's rules."""
    return lambda _, event: (
        isinstance(event, RulesAmended)
        or (boompje in boompjes_named(event) and not isinstance(event, _BESIDE_THE_SHEET))
    )


def sheet_but_for(boompje: int, keys: Collection[str]) -> Basis[Season]:
    """For an outbox, of which an earlier try may have stored the first lines. Those are not someone else's change."""
    changed = sheet(boompje)

    def by_another(season: Season, event: object) -> bool:
        if not changed(season, event):
            return False
        own = {one.line for one in season.boompje(boompje).keyed if one.key in keys}
        if isinstance(event, BoompjeFinished):
            return event.reason is not None  # else the line or the totals that finished it have an event of their own
        return not (isinstance(event, DealRecorded | PenaltyRecorded) and event.line in own)

    return by_another


def all_about(boompje: int) -> Basis[Season]:
    """Also who keeps its score, the kassier's note and its disputes."""
    return lambda _, event: boompje in boompjes_named(event)


def dispute(number: int) -> Basis[Season]:
    return lambda _, event: isinstance(event, DisputeSettled) and event.dispute == number
