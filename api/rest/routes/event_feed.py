from api.rest.route import Operation, Route
from service import event_feed


def event_feed_routes(kind: str, list_events: Operation = event_feed.list_events) -> list[Route]:
    """What every season and game has. `kind` keeps their operation ids apart."""
    return [
        Route("GET", "/events", list_events, f"list_{kind}_events"),
        Route("GET", "/events/live", list_events, f"follow_{kind}_events", live=True),
        Route("POST", "/events/{event}/erase", event_feed.erase_remarks, f"erase_{kind}_remarks"),
        Route("GET", "/corrections", event_feed.list_corrections, f"list_{kind}_corrections"),
    ]
