"""schemathesis against a running demo.

Generated requests alone would seldom get past a 404. So each operation starts from a request that succeeds,
and is tried with generated parts in place of its own, and with the slips of a careless user.
"""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import httpx
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.contract import demo
from tests.contract.slips import Request, header_slips, slips
from tests.contract.tour import mail_tour, tour
from tests.support.client import Client
from tests.support.server import HOST_TOKEN

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


class Fuzzer:
    def __init__(self, server, document, *, examples, slips, seed):
        self.server, self.examples, self.slips, self.seed = server, examples, slips, seed
        self.operations = demo.operations(document)
        self.schema = schemathesis.openapi.from_dict(document)
        self.tokens = {"host": HOST_TOKEN, "board": Client(server.http, demo.CLUB).as_role("board").token}
        self.lot = Random(seed)
        self.statuses = Counter()
        self.succeeded = set()
        self.faults = {}
        self.accepted = []  # odd writes that a dry run took
        self._cases = {}

    def run(self):
        tour(self._step)
        mail_tour(self._step)
        for good in self._reads():
            self._explore(good)
            self.send(good)
        for odd in header_slips(Request.to(self.operations, "GET", f"{demo.SEASON}/events/live")):
            self.send(odd)
        self._store_the_odd_writes()

    @property
    def never_succeeded(self):
        return sorted(self.operations.keys() - self.succeeded)

    def _step(self, method, address, body=None, **query):
        good = Request.to(self.operations, method, address, query, body)
        self._explore(replace(good, query=query | {"dry_run": "true"}) if method != "GET" else good)
        response = self.send(good)
        assert response.is_success, f"{method} {address}: {response.text}"
        return response.json() if response.content.startswith(b"{") else None

    def _reads(self, **chosen):
        for (method, template), operation in self.operations.items():
            if method == "GET":
                yield Request(method, template, demo.existing(template, **chosen), demo.needed_query(operation))

    def _store_the_odd_writes(self):
        """Whatever is accepted must also be fit to store, and to read back."""
        for odd in self.accepted:
            self.send(replace(odd, query={name: value for name, value in odd.query.items() if name != "dry_run"}))
        written = {odd.path.get("season") for odd in self.accepted}
        written |= {odd.body.get("id") for odd in self.accepted if odd.template.endswith("/seasons")}
        reads = {read.address: read for season in sorted(written - {None}) for read in self._reads(season=season)}
        for read in reads.values():
            self.send(read)

    def _explore(self, good):
        parameters = self.operations[good.method, good.template]["parameters"]
        names = [one["name"] for one in parameters if one["in"] == "query" and one["name"] != "dry_run"]
        # All routes read their headers alike, so a few for each will do.
        careless = self._draw([*slips(good, names)], self.slips) + self._draw(header_slips(good), 1 + self.slips // 20)
        for odd in [*self._generated(good), *careless]:
            if self.send(odd).is_success and odd.body != good.body:
                self.accepted.append(odd)

    def _generated(self, good):
        if (key := (good.method, good.template)) not in self._cases:
            self._cases[key] = self._generate(*key)
        return [self._blend(good, case) for case in self._cases[key]]

    def _generate(self, method, template):
        cases = []

        @seed(self.seed)
        @settings(
            max_examples=self.examples + 1,
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(self.schema[template][method].as_strategy())
        def collect(case):
            cases.append(case)

        collect()
        # Hypothesis always starts with the emptiest case.
        return cases[1:] or cases

    def _blend(self, good, case):
        query = self._some(case.query or {}, 0.6) | good.query
        body = case.body if isinstance(case.body, dict | bytes) else None
        if isinstance(body, dict) and isinstance(good.body, dict) and self.lot.random() < 0.7:
            body = good.body | self._some(body, 0.4)
        path = good.path | self._some(case.path_parameters or {}, 0.05)
        headers = {name: value for name, value in (case.headers or {}).items() if name != "Authorization"}
        return replace(good, path=path, query=query, body=body, headers=self._some(headers, 0.3))

    def _draw(self, requests, most):
        return self.lot.sample(requests, min(most, len(requests)))

    def _some(self, values, share):
        return {name: value for name, value in values.items() if self.lot.random() < share}

    def send(self, request):
        token = self.tokens["host" if request.path.get("club", demo.MOVED) == demo.MOVED else "board"]
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"} | request.headers
        encoded = {name: value.strip().encode("latin-1") for name, value in headers.items()}
        content = request.body if isinstance(request.body, bytes | None) else json.dumps(request.body)
        options = {"params": request.query, "headers": encoded, "content": content}
        with self.server.http.stream(request.method, request.address, **options) as response:
            if response.headers.get("content-type", "").startswith("text/event-stream"):
                response = _first_part(response)
            response.read()
        self._check(request, response)
        return response

    def _check(self, request, response):
        key = request.method, request.template
        self.statuses[response.status_code] += 1
        if response.is_success:
            self.succeeded.add(key)
        case = self.schema[request.template][request.method].Case(path_parameters=request.path)
        answer = schemathesis.Response(
            response.status_code,
            {name: response.headers.get_list(name) for name in response.headers},
            response.content,
            response.request,
            elapsed=0,
            verify=False,
        )
        try:
            case.validate_response(answer, checks=CHECKS)
        except FailureGroup as group:
            for failure in group.exceptions:
                said = f"{failure.title}: {failure.message[:400]}\n  {request!r:.700}\n  {response.text[:200]}"
                self.faults.setdefault((*key, failure.title), said)


def _first_part(live):
    """A live feed never ends."""
    return httpx.Response(live.status_code, headers=live.headers, content=next(live.iter_bytes()), request=live.request)
