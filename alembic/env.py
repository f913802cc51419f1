"""Run by `boompje migrate` and `boompje serve`, which pass in an open transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
