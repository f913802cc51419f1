from domain.bases import Basis
from domain.league.events.corrections import DisputeRaised, DisputeSettled, RulesAmended
from domain.league.events.play import DamesNoted, PassRenewed, ScorekeeperChanged
from domain.league.season import Season
from domain.mentions import boompjes_named

_BESIDE_THE_SHEET = (DisputeRaised, DisputeSettled, ScorekeeperChanged, DamesNoted, PassRenewed)


def sheet(boompje: int) -> Basis[Season]:
    """Its lines, seats, totals and status, and the season's rules."""
    return lambda _, event: (
        isinstance(event, RulesAmended)
        or (boompje in boompjes_named(event) and not isinstance(event, _BESIDE_THE_SHEET))
    )


def all_about(boompje: int) -> Basis[Season]:
    """Also who keeps its score, the kassier's note and its disputes."""
    return lambda _, event: boompje in boompjes_named(event)


def dispute(number: int) -> Basis[Season]:
    return lambda _, event: isinstance(event, DisputeSettled) and event.dispute == number
