"""What a browser tells us in its cookies and headers, and what we ask it to remember."""

import hmac
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

import msgspec
from litestar import Request, Response
from litestar.datastructures import Cookie

from api.languages import LOCALES, language, locale_for, preferred
from api.server.origin import only_this_computer
from domain.core.refusals import Forbidden
from projections.core.localizer import Language

TOKEN, PASS, SEED, LANGUAGE, NOTICES = (f"boompje_{name}" for name in ("token", "pass", "seed", "language", "notices"))

_DAY = 24 * 60 * 60
_LIFETIMES = {TOKEN: 180 * _DAY, PASS: _DAY, SEED: 365 * _DAY, LANGUAGE: 365 * _DAY, NOTICES: 60}
_SECRETS = (TOKEN, PASS, SEED)
_LONG_PLAY_DAY = 16 * 60 * 60
_NOTICE_BYTES = 2800  # what fits in a cookie once encoded

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'"
)
_NO_FRAMES = {"Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'", "X-Frame-Options": "DENY"}

HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Notice(NamedTuple):
    kind: Literal["done", "warning"]
    text: str


class Browser:
    def __init__(self, request: Request[Any, Any, Any]) -> None:
        self.request = request
        self.frameable = False  # a page sets this to let any site show it in a frame; it must then hold no form
        self.got_csrf_token = False  # the answer is then for this browser alone
        self._cookies = dict(request.cookies)
        self._changed: dict[str, Cookie] = {}

    @property
    def scripted(self) -> bool:
        """The request comes from our script, and nobody is looking at the answer."""
        return "boompje-script" in self.request.headers

    def recall(self, name: str) -> str | None:
        return self._cookies.get(name) or None

    def remember(self, name: str, value: str, path: str = "/") -> None:
        self._cookies[name] = value
        # Lax, since a QR code or a link in a message arrives from elsewhere.
        self._changed[name] = Cookie(
            key=name,
            value=quote(value, safe=""),
            path=path,
            max_age=self._lifetime(name) if value else 0,
            httponly=True,
            samesite="lax",
            secure=self._is_secure,
        )
        if name in (TOKEN, PASS) and value and (seed := self.recall(SEED)):
            self.remember(SEED, seed)  # or it could end first, and the open forms with it

    @property
    def _is_secure(self) -> bool:
        return self.request.scope["scheme"] == "https" or self.request.headers.get("x-forwarded-proto") == "https"

    def _lifetime(self, name: str) -> int:
        """Without HTTPS a cookie goes to whatever has this address, which tomorrow may be a stranger's device."""
        if name not in _SECRETS or self._is_secure or only_this_computer(f"//{self.request.headers.get('host', '')}"):
            return _LIFETIMES[name]
        return _LONG_PLAY_DAY

    def forget(self, name: str) -> None:
        self.remember(name, "")

    def language(self, fallback: str = "en") -> Language:
        chosen, wishes = self.recall(LANGUAGE), self.request.headers.get("accept-language", "")
        spoken = language(chosen) if chosen in LOCALES else preferred(wishes, fallback)
        # Of our languages, only German writes its decimals differently from country to country.
        return replace(spoken, locale=locale_for(spoken, wishes)) if spoken.code == "de" else spoken

    def csrf_token(self) -> str:
        """Tied to the sign-in, so that planting a seed cookie is not enough to forge it."""
        self.got_csrf_token = True
        if not self.recall(SEED):
            self.remember(SEED, secrets.token_urlsafe(24))
        return hmac.digest(self._cookies[SEED].encode(), (self.recall(TOKEN) or "").encode(), "sha256").hex()

    @property
    def from_here(self) -> bool:
        return self.request.headers.get("sec-fetch-site", "same-origin") in ("same-origin", "none")

    def check_csrf(self, given: str) -> None:
        if not (self.from_here and hmac.compare_digest(given.encode(), self.csrf_token().encode())):
            raise form_expired()

    def leave_notices(self, notices: list[Notice]) -> None:
        kept = [Notice(kind, text[:600]) for kind, text in notices]
        while len(encoded := msgspec.json.encode(kept)) > _NOTICE_BYTES:
            kept.pop()
        if kept:
            self.remember(NOTICES, urlsafe_b64encode(encoded).decode().rstrip("="))

    def take_notices(self) -> list[Notice]:
        left = self.recall(NOTICES)
        if not left or self.scripted:
            return []
        self.forget(NOTICES)
        try:
            return msgspec.json.decode(urlsafe_b64decode(left + "=="), type=list[Notice])
        except (ValueError, msgspec.DecodeError):
            return []

    def finish(self, response: Response[bytes]) -> Response[bytes]:
        response.headers.update(HEADERS if self.frameable else HEADERS | _NO_FRAMES)
        response.cookies.extend(self._changed.values())
        return response


def form_expired() -> Forbidden:
    return Forbidden("form_expired", "This form is out of date, so nothing was stored. Check it and send it again.")
