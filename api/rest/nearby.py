"""From an address or a method that the API does not have, to those that were probably meant.

It goes by the table of routes alone, so it tells nobody what a club holds.
"""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from urllib.parse import quote

from litestar.exceptions import HTTPException

from api.rest.route import Route
from api.rest.routes import ROUTES
from api.server.problems import as_refusal
from domain.core.messages import say
from domain.core.refusals import Refusal

Address = dict[str, str | None]
"""Each fixed word of an address, with the id or number that follows it."""

MOST_NAMED = 3
_MOST_PARTS, _LONGEST_PART = 12, 64

_CHANGE = "PUT PATCH DELETE"
# What is done in another place than one would guess, by the methods and the last word of the guess.
ELSEWHERE = [
    ("GET", "deals", "get_boompje export_deals list_kratzen_lines list_boston_lines"),
    ("GET", "rules", "get_season get_kratzen get_boston"),
    ("GET", "games", "list_kratzen list_boston"),
    ("POST PUT", "boompjes", "draw_round add_table play"),
    ("POST", "results", "record_totals import_sheets"),
    ("POST", "standings", "publish_bulletin"),
    ("POST", "honours", "add_past_champion"),
    ("POST", "kas entries", "record_income record_expense"),
    ("POST", "lines", "hand_in_lines record_kratzen_deal record_boston_deal"),
    (_CHANGE, "boompjes deals lines penalties totals results rules", "correct_season correct_kratzen correct_boston"),
    (
        _CHANGE,
        "entries payments refunds waivers income expenses",
        "reverse_entry withdraw_kratzen_payment withdraw_boston_payment",
    ),
    (_CHANGE, "charges", "reverse_charge"),
    (_CHANGE, "disputes", "uphold_dispute reject_dispute"),
    ("DELETE", "members", "change_member erase_member"),
    ("DELETE", "seasons", "put_season_away"),
]

_PAIRS = {pair for route in ROUTES for pair in pairwise(route.path.split("/"))}
_WORDS = sorted({word for _, word in _PAIRS if "{" not in word})
_TAKE_A_VALUE = {word for word, following in _PAIRS if "{" in following}
_STREAMS = {"seasons", "kratzen", "boston"}


def unrouted(error: HTTPException, method: str, path: str) -> Refusal:
    """For the router's 404 or 405."""
    refusal = as_refusal(error)
    if allow := (error.headers or {}).get("allow"):
        allowed = tuple(sorted({*allow.split(", ")} - {"HEAD", "OPTIONS"}))
        refusal.message = say("{refusal} Choose from: {choices}.", refusal=refusal.message, choices=allowed)
    if meant := nearby("GET" if method == "HEAD" else method, path):
        refusal.message = say("{refusal} Perhaps you mean: {requests}", refusal=refusal.message, requests=meant)
    return refusal


def nearby(method: str, path: str) -> tuple[str, ...]:
    """As `POST /v1/clubs/de-troef/play`, the likeliest first, with the ids that the path had."""
    asked = _read(path)
    streams = _STREAMS & asked.keys()
    routes = [route for route in ROUTES if not streams or _STREAMS & _address(route.path).keys() <= streams]
    last = next(reversed(asked), "")
    only_misspelt = any(route.method == method and _address(route.path).keys() == asked.keys() for route in routes)
    for methods, words, ids in () if only_misspelt else ELSEWHERE:
        meant = [route for id in ids.split() for route in routes if route.id == id]
        if method in methods.split() and last in words.split() and meant:
            return _filled(meant, asked)
    alike = [route for route in routes if (route.method == "GET") == (method == "GET")]
    # What cannot be read at its own address is shown by the one above it.
    for word in reversed(asked) if method == "GET" and last in _WORDS else [last]:
        if ending := [(_distance(route, method, asked), route) for route in alike if _last_word(route) == word]:
            nearest = min(distance for distance, _ in ending)
            return _filled((route for distance, route in ending if distance == nearest), asked)
    return ()


def _read(path: str) -> Address:
    """With the spelling of its words mended."""
    address: Address = {}
    word = ""
    for part in [part[:_LONGEST_PART] for part in path.split("/") if part][:_MOST_PARTS]:
        mended = part if part in _WORDS else _mended(part.lower())
        if word and (part[0].isdigit() or (word in _TAKE_A_VALUE and (word, mended) not in _PAIRS)):
            address[word], word = part, ""
        else:
            word = mended or part
            address[word] = None
    return address


def _mended(part: str) -> str:
    """A word that is all but the same, or else one like it without its file type. “Games” are not “dames”."""
    words = [word for word in _WORDS if word[0] == part[0]]
    return [*get_close_matches(part, words, 1, 0.9), *get_close_matches(part.partition(".")[0], words, 1, 0.7), ""][0]


_address = cache(_read)  # for the routes' own paths, which are few


def _last_word(route: Route) -> str:
    return next(reversed(_address(route.path)))


def _distance(route: Route, method: str, asked: Address) -> tuple[int, bool, int]:
    address = _address(route.path)
    values = sum(bool(value) != bool(asked.get(word)) for word, value in address.items())
    return len(address.keys() ^ asked.keys()), route.method != method, values


def _filled(routes: Iterable[Route], asked: Address) -> tuple[str, ...]:
    def fill(word: str, part: str) -> str:
        return quote(value) if "{" in part and (value := asked.get(word)) else part

    paths = ((one.method, "/".join(fill(*pair) for pair in pairwise(one.path.split("/")))) for one in routes)
    return tuple(f"{method} /{path}" for method, path in paths)[:MOST_NAMED]
