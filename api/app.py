import threading

from litestar import Litestar
from litestar.datastructures import State

from api.rest.answers import AnswerCache
from api.rest.handlers import rest_handlers
from api.rest.problems import handle_error
from service.office import Office
from service.settings import Settings


def create_app(office: Office) -> Litestar:
    return Litestar(
        route_handlers=[*rest_handlers()],
        state=State({"office": office, "answers": AnswerCache(), "stopping": threading.Event()}),
        exception_handlers={Exception: handle_error},
        openapi_config=None,
        logging_config=None,
        on_shutdown=[office.close],
    )


def app_from_environment() -> Litestar:
    """What each worker of `boompje serve` runs."""
    return create_app(Office.open(Settings.from_environment()))
