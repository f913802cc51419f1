"""One request to one route: admit the caller, read the request, call the service, render the answer."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from litestar import Request, Response

from api.languages import preferred
from api.parsing import bearer_token, listed_codes
from api.rest.decoding import decode_body, decode_path, decode_query
from api.rest.preconditions import guard_write
from api.rest.route import Route
from api.server.answer_cache import AnswerCache, digest_of
from api.server.answers import Answer, is_unchanged
from api.server.bodies import sending
from api.server.pools import Lane
from api.server.problems import problem
from domain.core.refusals import Refusal
from projections.core.localizer import Localizer
from service.core import feed_passes
from service.core.credentials import bad_token
from service.core.downloads import Content
from service.core.feed import check_may_look_back
from service.core.request_context import Idempotency, RequestContext
from service.core.runtime import Runtime


@dataclass
class RestRequest:
    route: Route
    request: Request[Any, Any, Any]
    runtime: Runtime
    body: Content = b""

    @property
    def lane(self) -> Lane:
        return Lane(self.route.scope.names_in(self.request.path_params))

    def respond(self) -> Response[bytes]:
        """Runs in a thread, off the event loop."""
        access = None
        try:
            access, arguments = self.admit()
            if self.route.method == "GET":
                return self.response_to_read(self.read(access, arguments))
            access = guard_write(self.request.headers, self.route, access, partial(self._etag, access))
            result = self.route.operation(access, **arguments)
            answer = Answer.warned(result, list(map(access.localizer.warning, access.request.warnings)))
            status = 200 if access.request.dry_run and answer.content else self.route.status
            return sending(*answer, status)
        except Refusal as refusal:
            language = preferred(self.request.headers.get("accept-language", ""))
            return problem(refusal, access.localizer if access else Localizer(language))

    def read(self, access: Any, arguments: dict[str, Any]) -> Answer:
        def render() -> Answer:
            return Answer.of(self.route.operation(access, **arguments)).tagged()

        if not self.route.cacheable:
            return render()
        answers: AnswerCache = self.request.app.state.answers
        return answers.answer((self.route.id, *arguments.items()), access, render)

    def response_to_read(self, answer: Answer) -> Response[bytes]:
        if is_unchanged(self.request.headers, answer.headers["ETag"]):
            return Response(b"", status_code=304, headers=answer.headers)
        return sending(*answer)

    def enter(self) -> tuple[Any, dict[str, Any]]:
        """The access and the path's arguments, if the caller may come here. It needs no body."""
        route, params = self.route, self.request.path_params
        access = route.scope.enter(self._context(), *route.scope.names_in(params))
        arguments = decode_path(route, params)
        if route.right:
            route.right.check(access.caller, arguments.get("boompje"))
        return access, arguments

    def admit(self) -> tuple[Any, dict[str, Any]]:
        """The access and the operation's arguments. Who is calling is settled before what they sent is read."""
        route, request = self.route, self.request
        access, arguments = self.enter()
        arguments |= decode_query(route, self.query)
        if route.method != "GET":
            read_at = arguments.pop("read_at", None)
            request_context = replace(
                access.request,
                dry_run=arguments.pop("dry_run", False),
                accepted=listed_codes(arguments.pop("accept", None) or ""),
                read_at={} if read_at is None else {access.stream.address.name: read_at},
                idempotency=self._idempotency(access.request.token),
            )
            access = replace(access, request=request_context)
        if route.body is not None:
            arguments["body"] = decode_body(route, self.body, request.headers.get("content-type", ""))
        if (moment := arguments.pop("as_of", None)) is not None:
            if not route.public_past:
                check_may_look_back(access.caller, arguments.get("boompje"))
            access = access.as_of(moment)
        return access, arguments

    @property
    def query(self) -> str:
        return self.request.scope["query_string"].decode("latin-1")

    @cached_property
    def fingerprint(self) -> bytes:
        """Two reads with the same fingerprint are admitted and answered alike."""
        headers = map(self.request.headers.get, ("authorization", "accept-language", "if-match", "if-none-match"))
        return digest_of(self.request.scope["path"], self.query, *headers)

    @property
    def is_heavy(self) -> bool:
        """Looking back replays the stream."""
        return self.route.heavy or "as_of" in self.request.query_params

    def _context(self) -> RequestContext:
        request, runtime = self.request, self.runtime
        language = preferred(request.headers.get("accept-language", ""))
        if (header := request.headers.get("authorization")) is not None:
            if token := bearer_token(header):
                return RequestContext(runtime, token, language)
            raise bad_token()
        # Only passes that can do nothing but read may travel in an address.
        in_address = request.query_params.get("pass", "")
        if self.route.is_feed and in_address.startswith(feed_passes.PREFIX):
            caller = feed_passes.identify(runtime, request.path_params["club"], request.scope["path"], in_address)
            return RequestContext(runtime, None, language, trusted=caller)
        return RequestContext(runtime, in_address if in_address.startswith("bpj_calendar.") else None, language)

    def _idempotency(self, token: str | None) -> Idempotency | None:
        key = self.request.headers.get("idempotency-key")
        if key is None:
            return None
        # Accepting a warning makes no other request of it, so the key of a refused try goes on guarding the write.
        query = "&".join(part for part in self.query.split("&") if not part.startswith("accept="))
        query = query.replace("dry_run=false", "").strip("&")
        target = f"{self.route.method} {self.request.scope['path']}?{query}\n"
        return Idempotency.of(key, token, target.encode(errors="replace"), self.body)

    def _etag(self, access: Any, read: Route) -> str:
        return Answer.of(read.operation(access, **decode_path(read, self.request.path_params))).tagged().headers["ETag"]
