"""The OpenAPI document tells a client what to send, and what it says is true."""

import jsonschema_rs
import pytest

from api.rest.openapi import examples
from service.topics.club import CLUB
from service.topics.games import BOSTON, KRATZEN
from service.topics.season import SEASON
from tests.contract import demo
from tests.contract.bounds import BoundsTrial
from tests.contract.releases import RELEASES
from tests.support.client import Client
from tests.support.server import Server

TEXTS = {"reason", "note", "description", "label"}
MAIN_ANSWERS = ["Problem", "Me", "BoompjeView", "SeatView", "LineView", "StandingsView", "StandingRow", "AccountView"]


@pytest.fixture(scope="module")
def document(server):
    return server.http.get("/openapi.json").json()


@pytest.fixture(scope="module")
def schemas(document):
    return document["components"]["schemas"]


def nodes(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from nodes(inner)


def validator(document, schema):
    return jsonschema_rs.Draft202012Validator(schema | {"components": document["components"]}, validate_formats=True)


def answer_schema(document, path):
    return document["paths"][path]["get"]["responses"]["200"]["content"]["application/json"]["schema"]


def test_all_that_a_client_sends_and_the_main_answers_are_described(document, schemas):
    forms = [name for name, schema in schemas.items() if schema.get("additionalProperties") is False]
    assert "DealForm" in forms
    fields = {
        f"{name}.{field}": one for name in forms + MAIN_ANSWERS for field, one in schemas[name]["properties"].items()
    }
    parameters = {one["name"]: one for op in demo.operations(document).values() for one in op["parameters"]}
    bare = [name for name, one in (fields | parameters).items() if "description" not in one]
    assert bare == [], "give these an `about` or a type from domain/core/glossary.py"


def test_the_examples_are_of_forms_that_exist(schemas):
    assert examples.FORMS.keys() <= schemas.keys()


def test_every_example_fits_its_schema(document, schemas):
    shown = [(node, example) for node in nodes(schemas) for example in node.get("examples", ())]
    assert len(shown) > 100
    each = validator(document, {"prefixItems": [node for node, _ in shown]})
    assert [error.message for error in each.iter_errors([example for _, example in shown])] == []


def test_the_examples_of_deals_and_penalties_are_accepted(server, schemas):
    club = Client(server.http, demo.CLUB)
    club.post("/seasons", schemas["SeasonForm"]["examples"][0] | {"id": "voorbeeld"})
    season = club.at("/seasons/voorbeeld")
    season.post("/days/2026-09-28/rounds", schemas["RoundForm"]["examples"][1])
    for path, form in (("deals", "DealForm"), ("penalties", "PenaltyForm")):
        for example in schemas[form]["examples"]:
            assert season.post(f"/boompjes/1/{path}", example)["lines"][-1]["entry"].items() >= example.items()


def test_no_default_is_null(document):
    assert [node for node in nodes(document) if node.get("default", ...) is None] == []


def test_every_stated_bound_is_the_one_that_is_enforced(tmp_path, document):
    url = f"sqlite:///{tmp_path / 'boompje.db'}"
    RELEASES[-1].restore(url)
    with Server(url) as server:
        trial = BoundsTrial(Client(server.http), document).run()
    assert trial.exceeded == set()
    # The tour does not send every correction, and all their texts are held to one rule.
    of_their_own = {bound for bound in trial.stated if bound[1] not in TEXTS}
    assert {("DealForm", "tricks", "maximum"), ("TotalsForm", "scores", "items.minimum")} < of_their_own
    assert of_their_own - (trial.enforced & trial.reachable) == set()
    assert {field for _, field, _ in trial.enforced & trial.reachable} >= TEXTS


@pytest.mark.parametrize(
    ("kind", "stream"),
    [(CLUB, ""), (SEASON, "/seasons/{season}"), (KRATZEN, "/kratzen/{game}"), (BOSTON, "/boston/{game}")],
)
def test_events_are_typed_by_their_type(server, document, schemas, kind, stream):
    path = f"/v1/clubs/{{club}}{stream}/events"
    listed = answer_schema(document, path)
    union = schemas[listed["$ref"].rpartition("/")[2].removesuffix("List")]
    topics = kind.mapper.versions
    assert union["discriminator"]["mapping"].keys() == {topic.rpartition(".")[0] for topic in topics}

    feed, check = Client(server.http).get(demo.address(path), limit=10_000), validator(document, listed)
    check.validate(feed)
    opening, later = feed["events"][0], feed["events"][-1]
    assert not check.is_valid(feed | {"events": [later | {"data": opening["data"]}]})


def test_a_read_is_marked_as_needing_no_token_if_and_only_if_it_needs_none(server, document):
    Client(server.http, demo.CLUB).patch("", {"public": True})
    for (method, path), operation in demo.operations(document).items():
        takes_pass = any(one["name"] == "pass" for one in operation["parameters"])
        is_open = method == "GET" and server.http.head(demo.address(path)).status_code != 401
        assert ({} in operation.get("security", ())) == (is_open or takes_pass), (method, path)
        assert takes_pass == path.endswith(("/calendar.ics", "/events/live"))
