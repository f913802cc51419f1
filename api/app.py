import gc
import logging
import threading

from litestar import Litestar, Router
from litestar.datastructures import State

from api.pages.current import current_handlers
from api.pages.handlers import handle_any_error, page_handlers, static_files
from api.rest.handlers import rest_handlers
from api.server.answer_cache import AnswerCache
from api.server.cross_origin import CrossOrigin
from api.server.metrics import Metrics, show_metrics
from api.server.observed import Observed
from api.server.pools import Pools, switch_threads_often
from api.server.routing import with_options
from api.server.sharing import SharedTasks
from api.server.shutdown import announce_stop_signals, stop_with_parent
from api.server.sign_in_limit import Failures, SignInLimit
from service.backups.schedule import BackupSchedule
from service.core.runtime import Runtime
from service.core.settings import Settings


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
