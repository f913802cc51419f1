"""The command line works on the database itself, with the host's rights."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from domain.refusals import Refusal
from projections.voice import Voice
from service.calls import Call
from service.credentials import OPERATOR
from service.office import JournalError, Office
from service.settings import BadSetting, Settings


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(Voice().say(refusal.message)) from refusal
    except (JournalError, BadSetting) as error:
        raise click.ClickException(str(error)) from error


@contextmanager
def operator_call(settings: Settings | None = None) -> Iterator[Call]:
    with plain_errors(), closing(Office.open(settings or Settings.from_environment())) as office:
        yield Call(office, trusted=OPERATOR)
