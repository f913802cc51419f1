"""A client made from the OpenAPI document alone, by openapi-python-client."""

import subprocess
import sys
from datetime import date
from importlib import import_module

import pytest

from tests.contract import demo
from tests.support.server import HOST_TOKEN

# The generator has never heard of these media types, and must be told that they are bytes.
CONFIG = """
post_hooks: []
content_type_overrides:
  application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: application/octet-stream
  image/svg+xml: application/octet-stream
  application/gzip: application/octet-stream
  application/x-ndjson: application/octet-stream
"""


@pytest.fixture(scope="module")
def generated(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    (folder / "openapi.json").write_bytes(server.http.get("/openapi.json").content)
    (folder / "config.yml").write_text(CONFIG)
    options = "--path openapi.json --config config.yml --meta none --output-path boompje_client --fail-on-warning"
    command = [sys.executable, "-m", "openapi_python_client", "generate", *options.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder / "boompje_client"


def test_the_generator_makes_a_function_of_every_operation(generated, visitor):
    wanted = [operation["operationId"] for operation in demo.operations(visitor.get("/openapi.json")).values()]
    assert sorted(module.stem for module in generated.glob("api/*/[!_]*.py")) == sorted(wanted)


def test_a_generated_client_plays_a_boompje(generated, server):
    models = import_module("boompje_client.models")
    client = import_module("boompje_client").AuthenticatedClient(
        server.url, token=HOST_TOKEN, raise_on_unexpected_status=True, httpx_args={"trust_env": False}
    )

    def request_context(operation, *path, **options):
        (module,) = generated.glob(f"api/*/{operation}.py")
        function = import_module(f"boompje_client.api.{module.parent.name}.{operation}").sync
        return function(*path, client=client, **options)

    def vragen(partner, tricks):
        return models.DealForm("vragen", players=[1, partner], tricks=tricks)

    season = ("de-klant", "2026-2027")
    with client:
        request_context("create_club", body=models.ClubForm(id="de-klant", name="De Klant"))
        for name in ("An", "Bert", "Cis", "Dré"):
            request_context("add_member", "de-klant", body=models.MemberForm(name))
        request_context("create_season", "de-klant", body=models.SeasonForm(id="2026-2027", start_year=2026))
        request_context("draw_round", *season, date(2026, 9, 28), body=models.RoundForm(tables=[[1, 2, 3, 4]]))
        refusal = request_context("record_deal", *season, 1, body=vragen(2, 14))
        # Each is worth 2: An makes it ten times with Bert, and five times with Cis.
        for number, partner in enumerate([2] * 10 + [3] * 5):
            request_context("record_deal", *season, 1, body=vragen(partner, 8), idempotency_key=f"py-{number}")
        dames = models.DealForm("dames", caught=[models.Catch(member=4, dames=4)])
        sheet = request_context("record_deal", *season, 1, body=dames)
        standings = request_context("get_standings", *season).standings
        owed = request_context("get_dames", *season).owed

    assert (type(refusal), refusal.status, refusal.field) == (models.Problem, 422, "tricks")
    assert sheet.status == "finished"
    assert [seat.score for seat in sheet.seats] == [30 + 4, 10 + 4, -10 + 4, -30 - 12]
    assert [(row.name, row.points) for row in standings] == [("An", 10), ("Bert", 6), ("Cis", 3), ("Dré", 1)]
    assert owed == 4 * 20
