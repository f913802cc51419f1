"""One request to one route: admit the caller, read the request, call the service, render the answer."""

from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

from litestar import Request, Response

from api.languages import preferred
from api.rest.answers import Answer, AnswerCache
from api.rest.decoding import decode_body, decode_path, decode_query
from api.rest.problems import problem
from api.rest.repeats import Repeats
from api.rest.route import Route
from domain.refusals import Refusal
from projections.voice import Voice
from service.calls import Call, Idempotency
from service.credentials import bad_token
from service.visits import Visit


@dataclass
class Exchange:
    route: Route
    request: Request[Any, Any, Any]
    body: bytes = b""

    async def repeat(self) -> Response[bytes] | None:
        """The answer that this very read got before, if it still holds."""
        state = self.request.app.state
        key = await state.repeats.answer_key(self._fingerprint)
        answer = key and state.answers.get(key)
        return self._read(answer) if answer else None

    def respond(self) -> Response[bytes]:
        """Runs in a thread, off the event loop."""
        visit = None
        try:
            visit, arguments = self.admit()
            if self.route.method == "GET":
                return self._read(self._cached(visit, arguments))
            answer = Answer.of(self.route.operation(visit, **arguments))
            status = 200 if visit.call.dry_run and answer.content else self.route.status
            return Response(answer.content, status_code=status, media_type=answer.media_type)
        except Refusal as refusal:
            language = preferred(self.request.headers.get("accept-language", ""))
            return problem(refusal, visit.voice if visit else Voice(language))

    def admit(self) -> tuple[Any, dict[str, Any]]:
        """The visit and the operation's arguments. Who is calling is settled before what they sent is read."""
        route, request = self.route, self.request
        call = Call(request.app.state.office, self._token(), preferred(request.headers.get("accept-language", "")))
        visit = route.scope.enter(call, *(request.path_params[name] for name in route.scope.names))
        arguments = decode_path(route, request.path_params)
        route.right.check(visit.caller, arguments.get("boompje"))
        arguments |= decode_query(route, self._query)
        if route.method != "GET":
            call = replace(call, dry_run=arguments.pop("dry_run", False), idempotency=self._idempotency(call.token))
            visit = replace(visit, call=call)
        if route.body is not None:
            arguments["body"] = decode_body(route, self.body, request.headers.get("content-type", ""))
        if (moment := arguments.pop("as_of", None)) is not None:
            visit = visit.as_of(moment)
        return visit, arguments

    @property
    def _query(self) -> str:
        return self.request.scope["query_string"].decode("latin-1")

    @cached_property
    def _fingerprint(self) -> bytes:
        """All that admitting a read looks at."""
        request, headers = self.request, self.request.headers
        parts = (request.scope["path"], self._query, headers.get("authorization"), headers.get("accept-language"))
        return sha256(ascii(parts).encode()).digest()

    def _token(self) -> str | None:
        header = self.request.headers.get("authorization")
        if header is None:
            # A calendar app cannot send headers. Only its read-only pass may travel in an address.
            in_address = self.request.query_params.get("pass", "")
            return in_address if in_address.startswith("bpj_calendar.") else None
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise bad_token()
        return token.strip()

    def _idempotency(self, token: str | None) -> Idempotency | None:
        key = self.request.headers.get("idempotency-key")
        if key is None:
            return None
        query = self._query.replace("dry_run=false", "").strip("&")
        target = f"{self.route.method} {self.request.scope['path']}?{query}\n"
        return Idempotency.of(key, token, target.encode(errors="replace") + self.body)

    def _read(self, answer: Answer) -> Response[bytes]:
        if answer.headers["ETag"] in self.request.headers.get("if-none-match", ""):
            return Response(b"", status_code=304, headers=answer.headers)
        return Response(answer.content, status_code=200, media_type=answer.media_type, headers=answer.headers)

    def _cached(self, visit: Any, arguments: dict[str, Any]) -> Answer:
        if not isinstance(visit, Visit):
            return Answer.of(self.route.operation(visit, **arguments)).tagged()
        cache: AnswerCache = self.request.app.state.answers
        reader = (visit.caller.role, visit.call.language.code)
        key = (self.route.id, *arguments.items(), visit.stream.hash, visit.club.hash, *reader)
        answer = cache.get(key)
        if answer is None:
            answer = Answer.of(self.route.operation(visit, **arguments)).tagged()
            if visit.self_contained:
                cache.put(key, answer)
        repeats: Repeats = self.request.app.state.repeats
        if visit.self_contained and visit.moment is None:
            repeats.remember(self._fingerprint, visit, key)
        return answer
