from api.rest.route import IN_CLUB, Controller, Operation, Route
from service.club.log import list_streams
from service.core import feed, feed_passes


def _live_link(kind: str, make: Operation = feed_passes.make_live_link) -> Route:
    return Route("POST", "/events/live-link", f"make_{kind}_live_link", make)


CLUB_FEED = Controller("Clubs", IN_CLUB, [_live_link("club"), Route("GET", "/streams", "list_streams", list_streams)])


def event_feed_routes(kind: str, list_events: Operation, make_link: Operation) -> list[Route]:
    """What every season and game has. `kind` keeps their operation ids apart."""
    return [
        Route("GET", "/events", f"list_{kind}_events", list_events),
        Route("GET", "/events/live", f"follow_{kind}_events", list_events, live=True),
        _live_link(kind, make_link),
        Route("POST", "/events/{event}/erase", f"erase_{kind}_remarks", feed.erase_remarks),
    ]
