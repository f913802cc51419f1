"""The command line works on the database itself, with the host's rights."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from domain.core.refusals import Refusal
from projections.core.localizer import Localizer
from service.core.credentials import OPERATOR
from service.core.request_context import RequestContext
from service.core.runtime import JournalError, Runtime
from service.core.settings import BadSetting, Settings


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(Localizer().say(refusal.message)) from refusal
    except (JournalError, BadSetting) as error:
        raise click.ClickException(str(error)) from error


@contextmanager
def operator_request(settings: Settings | None = None) -> Iterator[RequestContext]:
    with plain_errors(), closing(Runtime.open(settings or Settings.from_environment())) as runtime:
        if doubt := runtime.doubt_about_clock():
            click.echo(f"Warning: {doubt}", err=True)
        yield RequestContext(runtime, trusted=OPERATOR)
