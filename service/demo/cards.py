"""Members' cards. The last six members have none yet, so that there is a sheet to print."""

from domain.club.tokens import TokenForm
from service.club import tokens
from service.core.access import club_access
from service.core.request_context import RequestContext


def hand_out_cards(request: RequestContext, club: str) -> None:
    tokens.issue_tokens(club_access(request, club), [TokenForm("member", member=number) for number in range(1, 25)])
