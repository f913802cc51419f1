from api.rest.route import Operation, Route
from service import event_feed


def event_feed_routes(book: str, list_events: Operation = event_feed.list_events) -> list[Route]:
    """What every season and game has. `book` keeps their operation ids apart."""
    return [
        Route("GET", "/events", list_events, f"list_{book}_events"),
        Route("GET", "/events/live", list_events, f"follow_{book}_events", live=True),
        Route("POST", "/events/{event}/erase", event_feed.erase_remarks, f"erase_{book}_remarks"),
        Route("GET", "/corrections", event_feed.list_corrections, f"list_{book}_corrections"),
    ]
