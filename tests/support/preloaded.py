"""What every server would do at its start, done once before servers are forked."""

import gc
from importlib import import_module

import api.app
from api.pages.core.rendering import environment

for module in (
    "api.cli.main",
    "journal.postgres.server",
    "journal.upgrade",
    "litestar.plugins.pydantic",
    "sqlalchemy.dialects.postgresql.psycopg",
    "sqlalchemy.dialects.sqlite",
    "uvicorn.loops.auto",
    "uvicorn.protocols.http.auto",
):
    import_module(module)
environment()
_routed = api.app.routed_app()
api.app.routed_app = lambda: _routed  # each fork has a copy of its own
gc.freeze()
