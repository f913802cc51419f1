"""The whole app in this process. Its routes take half a second to build, so they are used again."""

from contextlib import contextmanager

from litestar.testing import TestClient

from api.app import attach_runtime, routed_app

_spare = []


@contextmanager
def serving(runtime, **options):
    """An HTTP client of a worker with nothing cached."""
    app = _spare.pop() if _spare else routed_app()
    router = app.asgi_handler
    with TestClient(attach_runtime(app, runtime), **options) as http:
        yield http
    app.asgi_handler = router
    _spare.append(app)
