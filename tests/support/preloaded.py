"""What every server would do at its start, done once before servers are forked."""

import gc
from importlib import import_module

from api.pages.core.rendering import environment

for module in (
    "api.app",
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
gc.freeze()
