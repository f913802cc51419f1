"""The club's own log: who changed its members, tokens and settings, and when. And where its other logs stand."""

from domain.club.mail import MailEvent
from projections.club.log import club_event_view
from projections.core.feed import EventList, EventView, StreamList, StreamView, event_view
from service.core.access import ClubAccess
from service.core.feed import list_events
from service.core.paging import PAGE
from service.core.rights import Right, needs
from service.topics import addresses_of


@needs(Right.READ)
def list_club_events(
    access: ClubAccess, *, after: int = 0, limit: int = PAGE, type: str | None = None, member: int | None = None
) -> EventList:
    """Read the club's own events, oldest first, without e-mail addresses, its tokens' hashes or its passes' key.

    `type` takes one type, or several with commas between them.
    """
    feed = list_events(access, after=after, limit=limit, type=type, member=member)
    events = [
        club_event_view(access.state, access.stream.record(one.position).data, one, access.localizer)
        for one in feed.events
    ]
    return EventList(events, feed.next, feed.position)


@needs(Right.READ)
def list_streams(access: ClubAccess) -> StreamList:
    """List where every log stands: the club's own first, then each season's and each game's.

    Poll it with `If-None-Match` to keep a copy. An erasure moves only the club's log, but changes texts in any feed.
    """
    _, *others = addresses = addresses_of(access.state)
    heads = [access.club.head, *access.request.runtime.journal.database.heads([one.id for one in others])]
    return StreamList([StreamView(f"/v1/{one.name}", *head) for one, head in zip(addresses, heads, strict=True)])


@needs(Right.READ)
def latest_changes(access: ClubAccess, until: int | None, count: int) -> tuple[list[EventView], int | None]:
    """Newest first, with the `until` of those before. Mail is left out, since it would bury all else."""
    records = access.stream.records()[: max(1, until or access.position)]
    changes = [one for one in reversed(records) if not isinstance(one.data, MailEvent)]
    views = (
        club_event_view(access.state, one.data, event_view(one, access.localizer), access.localizer)
        for one in changes[:count]
    )
    return list(views), next((one.position for one in changes[count:]), None)
