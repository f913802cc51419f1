"""The club's own log: who changed its members, tokens and settings, and when."""

from projections.club.log import ClubEventList, club_event_view
from service.core.access import ClubAccess
from service.core.feed import list_events
from service.core.paging import PAGE
from service.core.rights import Right, needs


@needs(Right.READ)
def list_club_events(
    access: ClubAccess, *, after: int = 0, limit: int = PAGE, type: str | None = None, member: int | None = None
) -> ClubEventList:
    """Read the club's own events, oldest first, without e-mail addresses, its tokens' hashes or its passes' key.

    `type` takes one type, or several with commas between them.
    """
    feed = list_events(access, after=after, limit=limit, type=type, member=member)
    events = [
        club_event_view(access.state, access.stream.record(one.position).data, one, access.localizer)
        for one in feed.events
    ]
    return ClubEventList(events, feed.next, feed.position)
