import gc
import logging
import threading
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.datastructures import State
from litestar.exceptions import HTTPException

from api.current import current_handlers
from api.pages.handlers import page_handlers, show_error, static_files
from api.parsing import bearer_token
from api.rest.handlers import rest_handlers
from api.rest.nearby import unrouted
from api.server.answer_cache import AnswerCache
from api.server.cross_origin import CrossOrigin
from api.server.metrics import Metrics, show_metrics
from api.server.observed import Observed
from api.server.pools import Pools, switch_threads_often
from api.server.problems import handle_error
from api.server.routing import with_options
from api.server.sharing import SharedTasks
from api.server.shutdown import announce_stop_signals, stop_with_parent
from api.server.sign_in_limit import Failures, SignInLimit
from service.backups.schedule import BackupSchedule
from service.core.runtime import Runtime
from service.core.settings import Settings

_FOR_PROGRAMS = ("v1", "health", "metrics", "openapi.json")


def create_app(runtime: Runtime) -> Litestar:
    return attach_runtime(routed_app(), runtime)


def routed_app() -> Litestar:
    """The part that is slow to build, and the same for every database."""
    handlers = with_options([show_metrics, *rest_handlers(), *page_handlers(), *current_handlers()])
    return Litestar(
        # In one router, since Litestar builds its routing tree anew for each item of this list.
        route_handlers=[static_files(), Router("/", route_handlers=handlers)],
        exception_handlers={Exception: handle_any_error},
        openapi_config=None,
        logging_config=None,
    )


def handle_any_error(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    """A problem document for programs, and a page for people."""
    path = request.scope["path"]
    for_program = path.lstrip("/").partition("/")[0] in _FOR_PROGRAMS
    # No browser sends a token in a header, so that is a program which has the start of its address wrong.
    has_token = bearer_token(request.headers.get("authorization", ""))
    if isinstance(error, HTTPException) and error.status_code in (404, 405) and (for_program or has_token):
        reply = handle_error(request, unrouted(error, request.method, path))
        reply.headers.update(error.headers or {})
        return reply
    return handle_error(request, error) if for_program else show_error(request, error)


def attach_runtime(app: Litestar, runtime: Runtime) -> Litestar:
    metrics = Metrics()
    app.state = State(
        {
            "runtime": runtime,
            "metrics": metrics,
            "stopping": threading.Event(),
            "pools": Pools(),
            "answers": AnswerCache(),
            "watches": SharedTasks(),
        }
    )
    app.on_shutdown = [runtime.close]
    # Litestar's own middleware would miss the requests that match no route.
    limited = SignInLimit(app.asgi_handler, Failures(runtime.settings.sign_in_limit))
    app.asgi_handler = Observed(CrossOrigin(limited), metrics)
    return app


def app_from_environment() -> Litestar:
    """What each worker of `boompje serve` runs."""
    runtime = Runtime.open_existing(Settings.from_environment())
    app, backups = create_app(runtime), BackupSchedule(runtime)
    app.on_startup += [announce_stop_signals, stop_with_parent, backups.start]
    app.on_shutdown.insert(app.on_shutdown.index(runtime.close), backups.stop)  # after the last write
    switch_threads_often()
    logging.logThreads = logging.logMultiprocessing = False  # the log shows neither, and each line would look them up
    gc.freeze()  # or loading a season would have the collector walk every imported module, again and again
    gc.set_threshold(50_000)  # or a large answer would have it walk every cached season, several times
    return app
