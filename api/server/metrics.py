"""Prometheus metrics. Their labels are routes, never paths, so they stay few and name no club."""

import os
from functools import cache
from typing import Any

from litestar import Request, Response, route
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from api.parsing import bearer_token
from service.core.access import host_access
from service.core.request_context import RequestContext
from service.core.rights import Right

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"  # where several workers keep their counts

_BUCKETS = (0.005, 0.025, 0.1, 0.5, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        requests = Counter(
            "boompje_requests", "Requests answered.", ["method", "route", "status"], registry=self._registry
        )
        seconds = Histogram(
            "boompje_request_seconds",
            "Time until the answer began.",
            ["method", "route"],
            buckets=_BUCKETS,
            registry=self._registry,
        )
        self._requests_of, self._seconds_of = cache(requests.labels), cache(seconds.labels)

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests_of(method, route, status).inc()
        self._seconds_of(method, route).observe(seconds)

    def render(self) -> bytes:
        if SHARED_FOLDER not in os.environ:
            return generate_latest(self._registry)
        of_all_workers = CollectorRegistry()
        MultiProcessCollector(of_all_workers)  # type: ignore[no-untyped-call]
        return generate_latest(of_all_workers)


@route("/metrics", http_method=["GET", "HEAD"], sync_to_thread=True)
def show_metrics(request: Request[Any, Any, Any]) -> Response[bytes]:
    request_context = RequestContext(request.app.state.runtime, bearer_token(request.headers.get("authorization", "")))
    # The host needs its metrics most when the database is away.
    if not request_context.has_admin_token:
        Right.HOST.check(host_access(request_context).caller)
    return Response(request.app.state.metrics.render(), headers={"Content-Type": CONTENT_TYPE_LATEST})
