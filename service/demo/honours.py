"""Made-up champions from before the demo club kept its seasons here."""

from domain.club.honours import PastChampionForm
from service.core.access import club_access
from service.core.request_context import RequestContext
from service.honours import add_past_champion


def build_past_champions(request: RequestContext, club: str) -> None:
    for year, name in enumerate(["Kamiel Verstraete", "Rita Willems", "Staf Dubois"], 2018):
        add_past_champion(club_access(request, club), PastChampionForm(year, name))
