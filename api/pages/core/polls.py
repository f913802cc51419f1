"""A live page asks for itself again every few seconds. A hall shares one answer, and mostly gets a 304."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from litestar import Response

from api.pages.core.page import Page, Reply
from api.server.answer_cache import AnswerCache, digest_of
from api.server.answers import Answer, is_unchanged
from service.core.credentials import PUBLIC


class _NotShared(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def poll(page: Page[Any], render: Callable[[Page[Any]], Reply], *, cacheable: bool) -> Reply:
    try:
        # An officer's page has forms. On a card's, only the frame names the card, and a poll does not use the frame.
        if cacheable and page.caller.role in ("public", "member"):
            answer = _cached(replace(page, access=replace(page.access, caller=PUBLIC)), render)
        else:
            answer = _rendered(page, render)
    except _NotShared as own:
        return own.reply
    if is_unchanged(page.browser.request.headers, answer.headers["ETag"]):
        return Response(b"", status_code=304, headers=answer.headers)
    return Response(bytes(answer.content), status_code=200, media_type=answer.media_type, headers=answer.headers)


def _cached(page: Page[Any], render: Callable[[Page[Any]], Reply]) -> Answer:
    request = page.browser.request
    answers: AnswerCache = request.app.state.answers
    return answers.answer(
        digest_of(page.address, request.headers.get("host")), page.access, lambda: _rendered(page, render)
    )


def _rendered(page: Page[Any], render: Callable[[Page[Any]], Reply]) -> Answer:
    """A form holds one browser's CSRF token and a new idempotency key, so a page with one is never the same twice."""
    reply = render(page)
    if reply.status_code != 200 or reply.media_type != "text/html" or page.browser.got_csrf_token:
        raise _NotShared(reply)
    return Answer(reply.content, "text/html", {"ETag": Answer.etag_of(reply.content)})
