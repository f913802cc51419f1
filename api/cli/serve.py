import os
import signal
import socket
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import uvicorn

from api.cli.opening import open_running, open_when_ready, own_address
from api.cli.operator import operator_request, plain_errors
from api.server.connections import IDLE_SECONDS, LimitedConnection, event_loop
from api.server.logs import logging_config
from api.server.metrics import SHARED_FOLDER
from api.server.origin import find_origin
from service.core.runtime import Runtime
from service.core.settings import LISTENS_ON, Settings
from service.demo import CLUB, SEASON, build_demo, other_rules
from service.hosting.clubs import has_host_token, issue_host_token

GRACE_SECONDS = 5
WORKER_START_SECONDS = 60  # an old laptop is slow, not hung


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64))
@click.option("--demo", is_flag=True, help="Serve a made-up club from a throwaway database.")
@click.option("--open", "open_browser", is_flag=True, help="Also open this computer's browser, signed in as the host.")
@plain_errors()
def serve(host: str, port: int, workers: int, demo: bool, open_browser: bool) -> None:
    """Migrate the database, then serve the API and the pages."""
    address = own_address(host, port)
    settings = replace(Settings.from_environment(), listens_on=host)
    try:
        _check_free(host, port)
    except click.ClickException:
        if open_browser and open_running(address):
            return
        raise
    with ExitStack() as stack:
        # uvicorn passes a stop signal on once it is done; leaving by an exception lets the folders be removed.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, lambda *_: sys.exit(0)))
        if demo:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="boompje-demo-")))
            settings = replace(settings, database_url=f"sqlite:///{folder / 'demo.db'}")
            os.environ.pop("BOOMPJE_BACKUP_FOLDER", None)  # a made-up club does not belong among real backups
            os.environ["BOOMPJE_DATABASE_URL"] = settings.database_url  # for the workers
        if workers > 1:
            os.environ[SHARED_FOLDER] = stack.enter_context(TemporaryDirectory(prefix="boompje-metrics-"))
        with operator_request(settings) as request:
            if not settings.admin_token:
                _offer_host_token(request.runtime, may_show=demo or sys.stdout.isatty())
            if demo:
                click.echo("Playing the demo's seasons...", err=True)
                _introduce_demo(address, build_demo(request))
        click.echo(f"Boompje is at {address}, and its API is described at {address}/docs")
        if (origin := find_origin(settings, address, port)).url != address:
            click.echo(f"Phones find it at {origin.url}")
        os.environ[LISTENS_ON] = host
        if open_browser:
            click.echo("Your browser opens in a moment. Leave this window open: closing it stops Boompje.")
            open_when_ready(address, settings)
        uvicorn.run(
            "api.app:app_from_environment",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            loop=event_loop(),
            http=LimitedConnection,
            ws="none",
            access_log=False,
            server_header=False,
            log_config=logging_config(settings.log_level),
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
            timeout_worker_healthcheck=WORKER_START_SECONDS,
        )


def _check_free(host: str, port: int) -> None:
    """Before anything is stored, so that a start that cannot succeed does not use up the host token."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name == "posix":  # where the port of a server that just stopped counts as taken without it
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as error:
        raise click.ClickException(
            f"cannot listen on {host} port {port}: {error.strerror}. Choose another with --host or --port"
        ) from error


def _offer_host_token(runtime: Runtime, may_show: bool) -> None:
    """Output that is no terminal is somebody's log. Only the demo's tokens, which guard nothing, may go there."""
    if may_show:
        if token := issue_host_token(runtime, only_if_none=True):
            click.echo(f"Host token, shown only this once:\n\n  {token}\n")
    elif not has_host_token(runtime):
        click.echo("There is no host token yet. Make one with `boompje host-token`, on the same database.")


def _introduce_demo(address: str, token: str) -> None:
    click.echo(
        "This is a demo: the clubs and their members are made up, and all of it is gone when you stop.\n\n"
        f"Board token: {token}\n\n"
        f"Sign in with it at {address}, or ask for the standings:\n\n"
        f"  curl -H 'Authorization: Bearer {token}' {address}/v1/clubs/{CLUB}/seasons/{SEASON}/standings\n\n"
        f"A club with other rules is at {address}/clubs/{other_rules.CLUB}\n"
    )


@click.command("host-token")
def host_token() -> None:
    """Make a new host token. The one before it stops working."""
    with operator_request() as request:
        click.echo(issue_host_token(request.runtime))
