"""Values that more than one way in has to read."""

import re
from datetime import datetime

Moment = int | datetime
"""A position in a stream, or a time."""


def parse_moment(text: str) -> Moment:
    if re.fullmatch(r"-?[0-9]{1,16}", text):
        return int(text)
    try:
        # An unescaped + in a query string arrives as a space.
        moment = datetime.fromisoformat(re.sub(r" (?=\d\d:\d\d$)", "+", text).upper())
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None:
        raise ValueError("give a position, or a timestamp with its zone, such as 2026-10-26T18:00:00Z")
    return moment


def bearer_token(authorization: str) -> str | None:
    scheme, _, token = authorization.partition(" ")
    return (scheme.lower() == "bearer" and token.strip()) or None


def listed_codes(text: str) -> frozenset[str]:
    return frozenset(text.replace(",", " ").split())
