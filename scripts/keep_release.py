"""Adds a folder for a new release: its OpenAPI document, and the demo as a backup, a SQLite file and answers.

The folders of earlier releases are left alone.

Run it from the checkout, on the commit that is released: .venv/bin/python -m scripts.keep_release
"""

import gzip
import json
import tempfile
from pathlib import Path

import click

from tests.contract import demo
from tests.contract.releases import RELEASES, Release, record_answers
from tests.contract.stored_shapes import stored_shapes
from tests.support.storage import command, running_app


@click.command(help=__doc__)
def main():
    release = Release(RELEASES[-1].number + 1)
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "boompje.db")
        url = f"sqlite:///{database}"
        demo.build(url)
        with running_app(url) as host:
            document = host.get("/openapi.json")
            answers = record_answers(host, document)
        release.file("").mkdir()
        written = command(url, "backup", release.file("demo.backup"))
        if written.exit_code:
            raise click.ClickException(written.output)
        release.file("boompje.db.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))
    release.file("openapi.json").write_text(json.dumps(document, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    release.file("answers.json.gz").write_bytes(gzip.compress(json.dumps(answers, indent=0).encode(), mtime=0))
    release.file("topics.json").write_text(json.dumps(stored_shapes(), indent=1) + "\n")
    release.file("SHA256SUMS").write_text(release.checksums())
    click.echo(f"Kept {len(demo.operations(document))} operations and {len(answers)} answers in {release.file('')}.")


if __name__ == "__main__":
    main()
