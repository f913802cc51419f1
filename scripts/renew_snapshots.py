"""Renews what guards compatibility: the OpenAPI document, and a backup of the demo with its answers.

It first holds today's code against what is kept, so that renewing cannot hide a break.

Run it from the checkout: .venv/bin/python -m scripts.renew_snapshots
"""

import tempfile

import click

from tests.contract import demo, snapshots
from tests.contract.narrowing import narrowings
from tests.support.storage import command, running_app


@click.command(help=__doc__)
@click.option("--accept-breaks", is_flag=True, help="Renew even though a result changed or the API narrowed.")
def main(accept_breaks):
    with tempfile.TemporaryDirectory() as folder:
        if not accept_breaks and (breaks := _breaks(f"sqlite:///{folder}/kept.db")):
            click.echo("\n".join(breaks[:50]))
            raise click.ClickException(f"nothing was renewed. Breaks: {len(breaks)}. Mend them, or --accept-breaks")
        url = f"sqlite:///{folder}/new.db"
        demo.build(url)
        with running_app(url) as host:
            document = host.get("/openapi.json")
            answers = snapshots.record_answers(host, document)
        written = command(url, "backup", snapshots.BACKUP)
        if written.exit_code:
            raise click.ClickException(written.output)
        snapshots.keep(document, answers)
    click.echo(f"Kept {len(demo.operations(document))} operations and {len(answers)} answers in {snapshots.FOLDER}.")


def _breaks(url):
    snapshots.restore(url)
    with running_app(url) as host:
        narrowed = narrowings(snapshots.kept_document(), host.get("/openapi.json"))
        return narrowed + snapshots.changed_results(host, snapshots.kept_answers())


if __name__ == "__main__":
    main()
