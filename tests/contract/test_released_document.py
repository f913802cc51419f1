"""A client written against a released OpenAPI document must keep working."""

import copy
import json

import jsonschema_rs
import msgspec
import pytest

from domain.wiezen.presets import CLUB, PRESETS
from domain.wiezen.tariff_by_id import TariffForm, tariff_view, with_form
from tests.contract.narrowing import narrowings, with_the_breaks_of_2_0, with_unranked_players, with_unstated_bounds
from tests.contract.releases import FIRST, RELEASES

GONE = object()
TEXT, NUMBER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}


def _json(name):
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


def _object(required, **properties):
    return {"type": "object", "properties": properties, "required": required}


SMALL = {
    "paths": {
        "deals": {
            "post": {
                "operationId": "record",
                "parameters": [{"name": "limit", "in": "query", "required": False, "schema": NUMBER | {"default": 9}}],
                "requestBody": {"required": False, **_json("Form")},
                "responses": {"201": _json("Sheet"), "409": {}},
            }
        }
    },
    "components": {
        "schemas": {
            "Form": {"anyOf": [{"$ref": "#/components/schemas/Deal"}, {"$ref": "#/components/schemas/Undo"}]},
            "Deal": _object(["action"], action={"enum": ["sol", "pico"]}, note={"anyOf": [TEXT, NULL]}, tricks=NUMBER),
            "Undo": _object(["action"], action={"enum": ["undo"]}),
            "Sheet": _object(["lines"], lines={"type": "array", "items": {"$ref": "#/components/schemas/Line"}}),
            "Line": _object(["score"], score=NUMBER, status={"enum": ["open", "void"]}),
        }
    },
}
SMALL_LINE = SMALL["components"]["schemas"]["Line"]
POST, SCHEMAS = "paths/deals/post", "components/schemas"
DEAL, LINE = f"{SCHEMAS}/Deal/properties", f"{SCHEMAS}/Line/properties"


def first_document():
    return with_the_breaks_of_2_0(with_unranked_players(with_unstated_bounds(FIRST.document())))


def changed(place, value):
    document = node = copy.deepcopy(SMALL)
    *steps, last = (int(step) if step.isdigit() and len(step) == 1 else step for step in place.split("/"))
    for step in steps:
        node = node[step]
    if value is GONE:
        del node[last]
    elif last == "+":
        node.append(value)
    else:
        node[last] = value
    return document


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_document_has_lost_and_narrowed_nothing(release, visitor):
    released = first_document() if release is FIRST else with_unstated_bounds(release.document())
    if release.number == 2:
        released = with_the_breaks_of_2_0(released)
    assert narrowings(released, visitor.get("/openapi.json")) == []


@pytest.mark.parametrize(
    ("field", "bound", "said"),
    [
        ("tricks", {"maximum": 12}, "tricks has a stricter maximum"),
        ("deal", {"minimum": 1}, "deal has a stricter minimum"),
    ],
)
def test_a_bound_that_the_release_did_not_enforce_is_still_a_narrowing(visitor, field, bound, said):
    document = visitor.get("/openapi.json")
    document["components"]["schemas"]["DealForm"]["properties"][field]["anyOf"][0] |= bound
    (found,) = narrowings(first_document(), document)
    assert found.endswith(f"/deals body.{said}")


@pytest.mark.parametrize("preset", ["club", "iwwa", "rikken"])
def test_the_tariff_is_still_read_and_sent_as_it_was_released(preset):
    released = {"$ref": "#/components/schemas/BuiltInTariff", "components": RELEASES[1].document()["components"]}
    club = json.loads(msgspec.json.encode(tariff_view(CLUB)))
    jsonschema_rs.validate(released, json.loads(msgspec.json.encode(tariff_view(PRESETS[preset]))))

    sent = {name: club[name] for name in released["components"]["schemas"]["TariffForm"]["properties"]}
    changed = tariff_view(with_form(PRESETS[preset], msgspec.convert(sent, TariffForm)))
    assert json.loads(msgspec.json.encode({name: changed[name] for name in sent})) == sent


def test_the_comparison_reaches_deep_into_the_real_document():
    narrowed = FIRST.document()
    del narrowed["components"]["schemas"]["Catch"]["properties"]["dames"]
    found = narrowings(FIRST.document(), narrowed)
    assert "POST /v1/clubs/{club}/seasons/{season}/corrections body.entry.caught[].dames is gone" in found


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        ("paths/deals", GONE, "is gone"),
        (POST, GONE, "is gone"),
        (f"{POST}/operationId", "enter", "is no longer called record"),
        (f"{POST}/parameters/0", GONE, "query limit is gone"),
        (f"{POST}/parameters/0/required", True, "query limit is now required"),
        (f"{POST}/parameters/0/schema/maximum", 99, "query limit has a stricter maximum"),
        (f"{POST}/parameters/0/schema/default", 5, "query limit no longer defaults to 9"),
        (f"{POST}/parameters/+", {"name": "key", "in": "header", "required": True}, "header key is now required"),
        (f"{POST}/requestBody", GONE, "body is gone"),
        (f"{POST}/requestBody/required", True, "body is now required"),
        (f"{POST}/requestBody/content", {}, "body is no longer application/json"),
        (f"{SCHEMAS}/Form/anyOf/1", GONE, "body.action lost the value undo"),
        (f"{SCHEMAS}/Deal/required/+", "tricks", "body.tricks is now required"),
        (f"{SCHEMAS}/Deal/additionalProperties", False, "body has a stricter additionalProperties"),
        (f"{DEAL}/tricks", GONE, "body.tricks is gone"),
        (f"{DEAL}/tricks", TEXT, "body.tricks is no longer integer"),
        (f"{DEAL}/tricks", NUMBER | {"minimum": 1}, "body.tricks has a stricter minimum"),
        (f"{DEAL}/tricks", {"enum": [8, 9]}, "body.tricks has a stricter enum"),
        (f"{DEAL}/action/enum", ["sol"], "body.action lost the value pico"),
        (f"{DEAL}/note", TEXT, "body.note is no longer null"),
        (f"{DEAL}/note/anyOf/0", TEXT | {"pattern": "^a"}, "body.note has a stricter pattern"),
        (f"{POST}/responses/409", GONE, "409 is gone"),
        (f"{POST}/responses/201", {}, "201 is no longer application/json"),
        (f"{LINE}/score", GONE, "201.lines[].score is gone"),
        (f"{LINE}/score", {"anyOf": [NUMBER, NULL]}, "201.lines[].score can now be null"),
        (f"{LINE}/score", {"type": "number"}, "201.lines[].score can now be number"),
        (f"{LINE}/status/enum", ["open"], "201.lines[].status lost the value void"),
        (
            f"{SCHEMAS}/Line",
            {"oneOf": [SMALL_LINE, SMALL_LINE | {"required": []}]},
            "201.lines[].score can now be missing",
        ),
        (f"{SCHEMAS}/Line/required", [], "201.lines[].score can now be missing"),
    ],
)
def test_each_kind_of_narrowing_is_named(place, value, said):
    assert narrowings(SMALL, changed(place, value)) == [f"POST deals {said}"]


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths/rounds", SMALL["paths"]["deals"]),
        (f"{POST}/summary", "Record a deal"),
        (f"{POST}/parameters/+", {"name": "after", "in": "query", "required": False, "schema": NUMBER}),
        (f"{POST}/responses/429", {}),
        (f"{SCHEMAS}/Form/anyOf/+", _object(["action"], action={"enum": ["void"]})),
        (f"{SCHEMAS}/Deal/required", []),
        (f"{DEAL}/bid", NUMBER),
        (f"{DEAL}/action/enum/+", "troel"),
        (f"{DEAL}/tricks", {"anyOf": [NUMBER, NULL]}),
        (f"{LINE}/replaces", {"$ref": "#/components/schemas/Line"}),
        (f"{SCHEMAS}/Line/required/+", "status"),
    ],
)
def test_the_document_may_grow(place, value):
    grown = changed(place, value)
    assert narrowings(SMALL, grown) == []
    assert narrowings(grown, grown) == []
