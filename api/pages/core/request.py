"""One request for one page: find out who is there, run the page's function, and show a refusal where it helps."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from urllib.parse import quote, unquote, urlencode

from litestar.exceptions import HTTPException

from api.pages.core.browser import PASS, TOKEN, Browser, form_expired
from api.pages.core.fields import Fields
from api.pages.core.forms import positions_in, typed_names
from api.pages.core.page import Page, Reply, local_address
from api.pages.core.polls import poll
from api.pages.core.routing import AT_HOST, PageRoute
from api.server.pools import Lane
from api.server.problems import as_refusal
from domain.core.messages import say
from domain.core.refusals import Conflict, NeedsConfirmation, NotFound, Refusal, Unauthenticated, nothing_here
from service.core.access import Access, HostAccess
from service.core.credentials import PUBLIC, Caller, bad_token
from service.core.request_context import Idempotency, RequestContext
from service.core.rights import Right

# Signing in takes only a small form, in which this is encoded once more.
MOST_HELD_BYTES = 32 * 1024


@dataclass
class PageRequest:
    route: PageRoute
    browser: Browser
    params: dict[str, str]
    address: str
    form: Fields = field(default_factory=Fields)
    page: Page[Any] | None = None

    @property
    def lane(self) -> Lane:
        return Lane(self.route.scope.names_in(self.params))

    @property
    def caller(self) -> Caller:
        return self.page.caller if self.page else PUBLIC

    @property
    def is_poll(self) -> bool:
        return self.browser.scripted and self.browser.request.method != "POST" and not self.route.heavy

    def respond(self) -> Reply:
        """Runs in a thread, off the event loop."""
        try:
            return self.browser.finish(self._run())
        except Exception as error:
            return self._failed(error)

    def turn_away(self) -> Reply | None:
        """The answer to a caller who may not come here, for which no form need be read and no turn waited for."""
        try:
            self._open(Fields())
        except Exception as error:
            return self._failed(error)
        return None

    def _failed(self, error: Exception) -> Reply:
        page = self.page or replace(bare_page(self.browser, self.address), form=self.form)
        return self.browser.finish(error_page(page, as_refusal(error)))

    def _open(self, query: Fields, refusal: Refusal | None = None) -> tuple[Page[Any], dict[str, Any]]:
        access, arguments = self._admit(), self.route.arguments(self.params)
        self.page = Page(access, self.browser, self.route.scope, self.params, self.address, query, self.form, refusal)
        if self.route.right:
            self.route.right.check(access.caller, arguments.get("boompje"), arguments.get("member"))
        return self.page, arguments

    def _run(self, refusal: Refusal | None = None) -> Reply:
        query = Fields.parse(self.address.partition("?")[2].encode())
        if self.route.method == "GET" and (table_pass := query.optional_text("pass")):
            return self._trade(table_pass)
        page, arguments = self._open(query, refusal)
        if self.is_poll and isinstance(page.access, Access):
            return poll(page, partial(self.route.handler, **arguments), cacheable=self.route.cacheable)
        if self.route.method == "GET":
            return self.route.handler(page, **arguments)
        try:
            self.browser.check_csrf(self.form.optional_text("_csrf") or "")
            if self.form.flag("_back"):
                return self._show_again(None)
            access = replace(page.access, request=self._write_context(page.access))
            reply = self._write(replace(page, access=access), arguments)
        except Exception as error:
            refusal = as_refusal(error)
            # Another site must not fill in our forms, and a sign-in that holds a form has no page to go back to.
            if not self.browser.from_here or "_held" in self.form:
                raise
            return self._show_outdated(page, refusal) if refusal.field == "read_at" else self._show_again(refusal)
        return self._show_held() or reply

    def _write(self, page: Page[Any], arguments: dict[str, Any]) -> Reply:
        if "_overtaken" in self.form:
            page.ask(say("Someone was just ahead of you. Go on only if they did not enter the same thing."))
        try:
            return self.route.handler(page, **arguments)
        except NeedsConfirmation as question:
            page.access.request.warnings.extend(question.warnings)
            action, _, name = self.form.text("_form").partition("#")
            return page.render(
                "confirm.html", action=action, name=name, target=quote(self.browser.request.scope["path"])
            )

    def _write_context(self, access: Access[Any] | HostAccess) -> RequestContext:
        read_at = positions_in(self.form.optional_text("_read_at") or "")
        if isinstance(access, Access) and access.stream.address.name not in read_at:
            raise form_expired()
        return replace(
            access.request,
            idempotency=self._idempotency(access.request.token),
            read_at=read_at,
            accepted=frozenset(" ".join(self.form.texts("_accepted")).split()),
            asks_always=True,
        )

    def _admit(self) -> Any:
        """A browser's own sign-in counts before a table pass, unless only the pass may keep the score."""
        token, table_pass = self.browser.recall(TOKEN), self.browser.recall(PASS)
        if table_pass:
            right = self.route.right
            needed = right if right and "table" not in right.value else Right.TABLE
            with suppress(Refusal):
                if needed.allows((own := self._enter(token)).caller):
                    return own
            try:
                return self._enter(table_pass)
            except Refusal as refusal:
                if refusal.code == "pass_expired" and not token:
                    # A public sheet can still be read.
                    with suppress(Refusal):
                        if right is Right.SHEET:
                            return self._enter(None)
                    raise
        try:
            return self._enter(token)
        except Unauthenticated:
            if token and not self.browser.scripted:
                self.browser.forget(TOKEN)
            raise
        except NotFound:
            # Someone signed in to one club may still read another's public results.
            with suppress(Refusal):
                return self._enter(None)
            raise

    def _enter(self, token: str | None) -> Any:
        scope, request = (
            self.route.scope,
            RequestContext(self.browser.request.app.state.runtime, token, self.browser.language()),
        )
        access = scope.enter(request, *scope.names_in(self.params))
        if isinstance(access, Access):
            return replace(access, request=replace(request, language=self.browser.language(access.club.state.language)))
        return access

    def _trade(self, table_pass: str) -> Reply:
        """Take a QR code's pass out of the address, into a cookie for this page and those below it."""
        self.address = without(self.address, "pass")
        if not table_pass.startswith("bpj_table."):
            raise bad_token()
        Right.TABLE.check(self._enter(table_pass).caller, self.route.arguments(self.params).get("boompje", 0))
        self.browser.remember(PASS, table_pass, self.address.partition("?")[0])
        return bare_page(self.browser, self.address).redirect(self.address)

    def _idempotency(self, token: str | None) -> Idempotency:
        target = self.browser.request.scope["path"].encode(errors="replace")
        return Idempotency.of(self.form.optional_text("_key") or "", token, target + self.form.fingerprint())

    def _show_held(self) -> Reply | None:
        """After signing in, the form that was turned away for want of it. It is sent only by another press."""
        if held := self.form.optional_text("_held"):
            with suppress(Refusal):
                return replace(self, form=Fields.parse(held.encode()))._show_again(form_expired())
        return None

    def _show_outdated(self, page: Page[Any], refusal: Refusal) -> Reply:
        address = without(self.address, "read_at")
        if typed_names(self.form):
            with suppress(Refusal):
                return replace(self, address=address)._show_again(refusal)
        if self.route.restart is not None:
            address = page.base + self.route.restart.format_map(self.params)
        return page.redirect(address, warnings=[page.localizer.say(refusal.message.for_people())])

    def _show_again(self, refusal: Refusal | None) -> Reply:
        """The page that held the form, as it is now, with what was typed and any refusal."""
        if refusal and refusal.code == "idempotency_key_reused":
            refusal = Conflict(
                "form_sent_before",
                "This form was stored before, with other answers. Check what is there before you send it again.",
            )
        router = self.browser.request.app.asgi_router
        with suppress(HTTPException, Refusal):
            _, handler, _, params, _ = router.handle_routing(unquote(self.address.partition("?")[0]), "GET")
            if route := handler.opt.get("page"):
                reply = PageRequest(route, self.browser, params, self.address, self.form)._run(refusal)
                if refusal is None or reply.status_code == refusal.status:
                    return reply
        raise refusal or nothing_here()


def without(address: str, parameter: str) -> str:
    path, _, query = address.partition("?")
    rest = urlencode([pair for pair in Fields.parse(query.encode()).pairs if pair[0] != parameter])
    return f"{path}?{rest}" if rest else path


def bare_page(browser: Browser, address: str) -> Page[None]:
    return Page(None, browser, AT_HOST, {}, local_address(address))


def error_page(page: Page[Any], refusal: Refusal) -> Reply:
    held = _form_to_hold(page)
    if refusal.code == "token_required" and held:
        asking = page.render("club/sign_in.html", next=page.address, held=held)
        asking.status_code = 403  # a 401 would count as a wrong token
        return asking
    if refusal.code == "token_required":
        return page.redirect(f"/sign-in?next={quote(page.address, safe='/')}")
    if refusal.code == "pass_expired":
        return replace(page, refusal=refusal).render("sheets/stopped.html")
    if isinstance(refusal, Unauthenticated):
        return replace(page, refusal=refusal).render("club/sign_in.html", next=page.address, held=held)
    return replace(page, refusal=refusal).render("error.html")


def _form_to_hold(page: Page[Any]) -> str:
    """What the sign-in page carries along, for `_show_held`."""
    form = page.form
    if "_held" in form or "token" in form or not typed_names(form):
        held = "".join(form.texts("_held"))
    else:
        held = urlencode([pair for pair in form.pairs if pair[0] != "_csrf"], errors="replace")
    return held if page.browser.from_here and len(held) <= MOST_HELD_BYTES else ""
