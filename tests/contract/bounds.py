"""Tries each bound of an OpenAPI document on a running demo: just inside it, and just outside."""

from tests.contract import demo
from tests.contract.slips import Request
from tests.contract.tour import tour

_OWN_CONTRACTS = [
    {"kind": "tricks", "side": 2, "prices": [{"bid": 8, "made": 8}]},
    {"kind": "flat", "prices": [{"made": 8}]},
    {"kind": "catches", "count": 2, "price": 15, "paid_to": "others"},
    {"kind": "pass"},
    {"kind": "free"},
]
_OF_A_BOUND = {"out_of_range", "invalid_amount", "text_too_long", "empty_text", "invalid_id"}
_STEPS = {"minimum": -1, "maximum": 1, "minLength": -1, "maxLength": 1, "minItems": -1, "maxItems": 1, "pattern": 1}


class BoundsTrial:
    """A bound is named by its schema, field and keyword."""

    def __init__(self, client, document):
        self.client, self.operations = client, demo.operations(document)
        self.schemas = document["components"]["schemas"]
        self.enforced, self.reachable, self.exceeded = set(), set(), set()

    @property
    def stated(self):
        return {
            (name, field, key)
            for name, schema in self.schemas.items()
            if schema.get("additionalProperties") is False
            for field, inner in schema["properties"].items()
            for key, _, _ in _edges(_value(inner), None)
        }

    def run(self):
        tour(self._step)
        return self

    def _step(self, method, address, body=None, **query):
        if isinstance(body, dict):
            operation = self.operations[method, Request.to(self.operations, method, address).template]
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            own_rules = ({"contracts": [contract | {"id": "eigen", "name": "Eigen"}]} for contract in _OWN_CONTRACTS)
            others = [body | {"rules": rules} for rules in own_rules] if address.endswith("/seasons") else []
            for bound, inside, outside in (one for good in (body, *others) for one in self._cases(schema, good)):
                if bound not in self.enforced & self.reachable:
                    self._try(
                        bound, *(self.client.send(method, address, one, dry_run=True) for one in (inside, outside))
                    )
        response = self.client.send(method, address, body, **query)
        assert response.is_success, f"{method} {address}: {response.text}"
        return response.json() if response.content.startswith(b"{") else None

    def _try(self, bound, inside, outside):
        if outside.is_success:
            self.exceeded.add(bound)
        elif outside.status_code in (409, 422) and (outside.json().get("field") or "").endswith(bound[1]):
            self.enforced.add(bound)
        if inside.is_success or (inside.status_code != 400 and inside.json()["code"] not in _OF_A_BOUND):
            self.reachable.add(bound)

    def _cases(self, schema, good):
        if "discriminator" in schema:
            tag = schema["discriminator"]
            schema = {"$ref": tag["mapping"][good[tag["propertyName"]]]} if good else {}
        schema = _value(schema)
        if schema.get("type") == "array" and good:
            yield from ((bound, *([one] for one in two)) for bound, *two in self._cases(schema["items"], good[0]))
        elif "$ref" in schema:
            name, good = schema["$ref"].rpartition("/")[2], good or {}
            for field, inner in self.schemas[name].get("properties", {}).items():
                own = (((name, field, key), *two) for key, *two in _edges(_value(inner), good.get(field)))
                for bound, *two in (*own, *self._cases(inner, good.get(field))):
                    yield bound, *(good | {field: one} for one in two)


def _value(schema):
    return schema.get("anyOf", [schema])[0]


def _edges(schema, good):
    for key in sorted(_STEPS.keys() & schema.keys()):
        edge = 60 if key == "pattern" else schema[key]
        yield key, *(_of_size(schema, size, good) for size in (edge, edge + _STEPS[key]))
    for key, *two in _edges(schema["items"], None) if "items" in schema else ():
        yield f"items.{key}", *([one] * schema["minItems"] for one in two)


def _of_size(schema, size, good):
    if schema["type"] != "array":
        return "x" * size if schema["type"] == "string" else size
    if schema["items"].get("type") != "integer":
        return (good or [None])[:1] * size
    return [0] * size if "minimum" in schema["items"] else [*dict.fromkeys([*(good or ()), *range(1, size + 1)])][:size]
