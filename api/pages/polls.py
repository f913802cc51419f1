"""A live page asks for itself again every few seconds. Those polls share their answers, and mostly get a 304."""

import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from litestar import Response

from api.answer_cache import AnswerCache, digest_of
from api.pages.browser import LANGUAGE, PASS, SEED, TOKEN, Browser
from api.pages.page import Page, Reply
from api.rest.answers import Answer
from api.rest.preconditions import is_unchanged
from service.credentials import PUBLIC
from service.rights import Right

# What `ui.form` writes for one browser alone. It is left out of the shared answer, and filled in for each.
_OWN_FIELD = re.compile(rb'(name="_(csrf|key)" value=")[^"]*')


class _NotAPage(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def fingerprint(browser: Browser, address: str) -> bytes:
    """Two reads with the same fingerprint are admitted and answered alike."""
    cookies = [browser.recall(name) for name in (TOKEN, PASS, LANGUAGE)]
    headers = [browser.request.headers.get(name) for name in ("accept-language", "host")]
    return digest_of("page", address, cookies, headers)


def poll(page: Page[Any], right: Right | None, render: Callable[[Page[Any]], Reply]) -> Reply:
    browser = page.browser
    if page.caller.role == "member" and right is Right.RESULTS:
        # Only the page's frame names the card, and a poll does not use the frame. So a hall shares one answer.
        page = replace(page, access=replace(page.access, caller=PUBLIC))

    def make() -> Answer:
        reply = render(page)
        if reply.status_code != 200 or reply.media_type != "text/html":
            raise _NotAPage(reply)
        content = _OWN_FIELD.sub(rb"\1", reply.content)
        return Answer(content, "text/html", {"ETag": Answer.etag_of(content)})

    answers: AnswerCache = browser.request.app.state.answers
    what = digest_of(page.address, page.signed_in, browser.request.headers.get("host"))
    try:
        return answer_poll(browser, answers.answer(fingerprint(browser, page.address), what, page.access, make))
    except _NotAPage as other:
        return other.reply


def answer_poll(browser: Browser, answer: Answer) -> Reply:
    def fill_in(field: re.Match[bytes]) -> bytes:
        return field[1] + (browser.csrf_token() if field[2] == b"csrf" else secrets.token_urlsafe(18)).encode()

    # After a new sign-in the forms need their new guard, also where the page is the same.
    headers = {"ETag": Answer.etag_of(digest_of(answer.headers["ETag"], browser.recall(TOKEN), browser.recall(SEED)))}
    if is_unchanged(browser.request.headers, headers["ETag"]):
        return Response(b"", status_code=304, headers=headers)
    content = _OWN_FIELD.sub(fill_in, bytes(answer.content))
    return Response(content, status_code=200, media_type=answer.media_type, headers=headers)
