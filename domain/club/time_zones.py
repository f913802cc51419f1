"""A club's time zone must mean the same on every machine that its log is taken to."""

from functools import cache
from zoneinfo import available_timezones

from domain.core.refusals import Impossible

_on_this_machine = cache(available_timezones)


def is_time_zone(name: str) -> bool:
    # The system's own files beside the zones, such as localtime and posixrules, are in small letters.
    return name in _on_this_machine() and name[0].isupper() and name != "Factory"


def checked_time_zone(name: str) -> str:
    if not is_time_zone(name):
        raise Impossible(
            "unknown_time_zone", "That time zone is unknown. Use a name such as Europe/Brussels.", field="time_zone"
        )
    return name


def usable_time_zone(stored: str) -> str:
    """A log may hold a name that only another machine knew. The club must open all the same."""
    return stored if stored in _on_this_machine() else "UTC"
