"""The pass with which a browser's EventSource opens a live feed.

It stands in for whoever asked for it: at one address, for a short while, and only while their own token holds.
Nothing is stored, so it works on every worker.
"""

import hmac
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

from domain.club.hosting import Host
from domain.club.state import Club
from domain.core.refusals import Unauthenticated
from journal.streams import Stream
from projections.core.feed import LiveLink
from service.core.access import Access
from service.core.credentials import Caller, bad_token, same_secret
from service.core.rights import Right, needs
from service.core.runtime import Runtime
from service.topics.club import HOST_ADDRESS, club_address

PREFIX = "bpj_feed."
LIFETIME = timedelta(minutes=15)

_PASS = re.compile(r"bpj_feed\.([A-Za-z0-9_-]{1,600})\.([0-9]{1,11})\.[0-9a-f]{32}")


@needs(Right.READ)
def make_live_link(access: Access[Any]) -> LiveLink:
    """Make an address of the live feed for a browser's EventSource, which cannot send a token.

    It opens that feed and nothing else, for 15 minutes, and ends sooner if your token is revoked. Nothing is stored.
    """
    return _live_link(access)


@needs(Right.FEED)
def make_season_live_link(access: Access[Any]) -> LiveLink:
    """Make an address of the live feed for a browser's EventSource, which cannot send a token.

    It opens that feed and nothing else, for 15 minutes, and ends sooner if your token is revoked. Nothing is stored.
    A table pass gets the feed of its own sheet.
    """
    sheet = access.caller.boompje
    return _live_link(access, "" if sheet is None else f"&boompje={sheet}")


@needs(Right.OWN)
def make_game_live_link(access: Access[Any]) -> LiveLink:
    """Make an address of the game's live feed for a browser's EventSource, also with a player's card.

    It opens that feed and nothing else, for 15 minutes, and ends sooner if your token is revoked. Nothing is stored.
    """
    return _live_link(access)


def _live_link(access: Access[Any], filters: str = "") -> LiveLink:
    path = f"/v1/{access.stream.address.name}/events/live"
    expires = int((access.now() + LIFETIME).timestamp())
    token = _signed(access.request.runtime, access.club, path, access.caller, expires)
    return LiveLink(token, f"{path}?pass={token}{filters}", datetime.fromtimestamp(expires, UTC), access.position)


def identify(runtime: Runtime, club_id: str, path: str, token: str) -> Caller:
    parts, club = _PASS.fullmatch(token), runtime.journal.load_one(club_address(club_id))
    if parts is None or not club.position or club.state.deleted:
        raise bad_token()
    try:
        caller, expires = msgspec.json.decode(urlsafe_b64decode(parts[1] + "=="), type=Caller), int(parts[2])
    except (ValueError, msgspec.DecodeError) as error:
        raise bad_token() from error
    if not same_secret(token, _signed(runtime, club, path, caller, expires)):
        raise bad_token()
    if runtime.clock().timestamp() >= expires:
        raise Unauthenticated("pass_expired", "This address of the live feed has run out. Ask for a new one.")
    return caller


def _signed(runtime: Runtime, club: Stream[Club], path: str, caller: Caller, expires: int) -> str:
    claim = f"{PREFIX}{urlsafe_b64encode(msgspec.json.encode(caller)).decode().rstrip('=')}.{expires}"
    message = ascii((claim, path, _standing(runtime, club, caller))).encode()
    signature = hmac.digest(club.texts[club.state.pass_key.text_id].encode(), message, "sha256")
    return f"{claim}.{signature[:16].hex()}"


def _standing(runtime: Runtime, club: Stream[Club], caller: Caller) -> object:
    """What changes when the caller's own token stops working. It is signed along, so the pass stops too."""
    token_id = caller.actor.partition(":")[2]
    if caller.role != "host":
        return token_id in club.state.tokens and club.state.tokens[token_id].revoked
    if not token_id:
        return runtime.settings.admin_token
    current = (runtime.journal.load_one(HOST_ADDRESS).folded or Host()).token
    return current and current.token
