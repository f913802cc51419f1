"""What each write in a club rests on."""

from domain.bases import Basis, events_of
from domain.club import events as e
from domain.club.state import Club
from domain.mentions import members_named

settings = events_of(e.ClubChanged)
member_list = events_of(e.MemberAdded, e.MemberRenamed, e.MemberErased, e.MergeChange)
tokens = events_of(e.TokenIssued, e.TokenRevoked)
seasons = events_of(e.SeasonChosen, e.SeasonPutAway, e.SeasonBroughtBack)
past_champions = events_of(e.PastChampionAdded, e.PastChampionRemoved)


def member(number: int) -> Basis[Club]:
    return lambda _, event: number in members_named(event)
