"""What a client written against an older OpenAPI document would miss in a newer one.

What a client sends may only widen. What it receives must keep its fields and types, but may get more of them:
a new field, or a new value in a list of choices.

The releases enforced bounds that their documents did not state. `unstated_bounds.json` has those,
and they count as if they had been stated. So a bound may be written down, but not added or tightened.

One allowance is made. A `rank` can be null for a player below a season's `minimum`. The first release had no such
setting, so its clients meet a null only in a season whose board has since chosen one.
"""

import json
from pathlib import Path

from tests.contract.demo import operations

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_FORMS = ("pattern", "format", "multipleOf", "uniqueItems", "const", "prefixItems")


def with_unstated_bounds(document):
    stated = json.loads(Path(__file__).with_name("unstated_bounds.json").read_text())
    for operation in operations(document).values():
        for parameter in operation["parameters"]:
            parameter["schema"] |= stated.get(parameter["name"], {})
    for name, schema in document["components"]["schemas"].items():
        for field, options in schema.get("properties", {}).items():
            value = options.get("anyOf", [options])[0]
            for key, bound in stated.get(f"{name}.{field}", {}).items():
                value[key] = value[key] | bound if key == "items" else bound
    return document


def with_unranked_players(document):
    for name in ("RankedRow", "StandingRow", "StandingState"):
        fields = document["components"]["schemas"][name]["properties"]
        fields["rank"] = {"anyOf": [fields["rank"], {"type": "null"}]}
    return document


def with_the_breaks_of_2_0(document):
    """Takes out of an earlier document what CHANGELOG.md lists as gone."""
    document["paths"] = {path: one for path, one in document["paths"].items() if "/kas/carry-over" not in path}
    schemas = document["components"]["schemas"]
    for name, schema in schemas.items():
        fields = schema.get("properties", {})
        if "action" in fields:  # `read_at` in a correction's body
            fields.pop("read_at", None)
        if name in ("RulesForm", "Rules"):  # `tariff` goes by id; test_released_document.py tries its fields
            del fields["tariff"]
        if name.startswith(("SeasonEvent", "ClubEvent")) and "anyOf" in fields.get("data", ()):
            fields["data"] = fields["data"]["anyOf"][-1]  # the feed has one shape for each type
    if price := schemas.get("SeasonDataPriceV2"):  # and there a price is described as in `contracts`
        price["properties"]["lost"] = {"anyOf": [price["properties"]["lost"], {"type": "null"}]}
    return document


def narrowings(old, new):
    return list(_Comparison(old, new).documents())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.under_way = set()  # a schema may hold itself

    def documents(self):
        now = operations(self.new)
        for key, operation in operations(self.old).items():
            if key in now:
                yield from self.operation(" ".join(key), operation, now[key])
            else:
                yield f"{' '.join(key)} is gone"

    def operation(self, where, old, new):
        if old["operationId"] != new["operationId"]:
            yield f"{where} is no longer called {old['operationId']}"
        yield from self.inputs(where, _inputs(old), _inputs(new))
        for status, response in old["responses"].items():
            if status in new["responses"]:
                before, after = _resolve(self.old, response), _resolve(self.new, new["responses"][status])
                yield from self.content(f"{where} {status}", before, after, sent=False)
            else:
                yield f"{where} {status} is gone"

    def inputs(self, where, old, new):
        for name, after in new.items():
            if after.get("required") and not old.get(name, {}).get("required"):
                yield f"{where} {name} is now required"
        for name, before in old.items():
            if name not in new:
                yield f"{where} {name} is gone"
            elif name == "body":
                yield from self.content(f"{where} body", before, new[name], sent=True)
            else:
                yield from self.schema(f"{where} {name}", before["schema"], new[name]["schema"], sent=True)

    def content(self, where, old, new, sent):
        for media_type, before in old.get("content", {}).items():
            if after := new.get("content", {}).get(media_type):
                yield from self.schema(where, before["schema"], after["schema"], sent)
            else:
                yield f"{where} is no longer {media_type}"

    def schema(self, where, old, new, sent):
        if (pair := (id(old), id(new), sent)) in self.under_way:
            return []
        self.under_way.add(pair)
        before, after, found = _options(self.old, old), _options(self.new, new), []
        if sent and old.get("default") is not None and old["default"] != new.get("default"):
            found.append(f"{where} no longer defaults to {old['default']}")
        for option in before:
            kin = [other for other in after if _holds(other, option)]
            if kin and not sent and len(before) == 1:  # any of them may come
                found += dict.fromkeys(said for other in kin for said in self.option(where, option, other, sent))
            elif kin:
                found += min((list(self.option(where, option, other, sent)) for other in kin), key=len)
            elif sent or option.get("type") != "null":
                found.append(f"{where} is no longer {option.get('type', 'anything')}")
        if not sent:
            strange = [option for option in after if not any(_holds(other, option) for other in before)]
            found += [f"{where} can now be {option.get('type', 'anything')}" for option in strange]
        self.under_way.remove(pair)
        return found

    def option(self, where, old, new, sent):
        if "enum" in new and "enum" in old:
            yield from (f"{where} lost the value {value}" for value in old["enum"] if value not in new["enum"])
        if sent:
            yield from _limits(where, old, new)
        elif "format" in old and old["format"] != new.get("format"):
            yield f"{where} is no longer a {old['format']}"
        yield from self.fields(where, old, new, sent)
        for inner in ("items", "additionalProperties"):
            if isinstance(new.get(inner), dict) and old.get(inner) is not False:
                yield from self.schema(f"{where}[]", old.get(inner, {}), new[inner], sent)

    def fields(self, where, old, new, sent):
        for name, before in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(f"{where}.{name}", before, new["properties"][name], sent)
            else:
                yield f"{where}.{name} is gone"
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        if sent:
            yield from (f"{where}.{name} is now required" for name in sorted(now - was))
        else:
            optional = (was - now) & new.get("properties", {}).keys()
            yield from (f"{where}.{name} can now be missing" for name in sorted(optional))


def _limits(where, old, new):
    raised = [key for key in _FLOORS if key in new and (key not in old or new[key] > old[key])]
    lowered = [key for key in _CEILINGS if key in new and (key not in old or new[key] < old[key])]
    changed = [key for key in _FORMS if key in new and new[key] != old.get(key)]
    closed = ["enum"] if "enum" in new and "enum" not in old else []
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        closed.append("additionalProperties")
    return [f"{where} has a stricter {key}" for key in [*raised, *lowered, *changed, *closed]]


def _inputs(operation):
    body = {"body": operation["requestBody"]} if "requestBody" in operation else {}
    return {f"{one['in']} {one['name']}": one for one in operation.get("parameters", ())} | body


def _resolve(document, node):
    if "$ref" not in node:
        return node
    _, components, kind, name = node["$ref"].split("/")
    return document[components][kind][name]


def _options(document, schema):
    schema = _resolve(document, schema)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return [option for choice in choices for option in _options(document, choice)]
    if "enum" in schema and "type" not in schema:
        return [schema | {"type": "string" if isinstance(schema["enum"][0], str) else "integer"}]
    return [schema]


def _holds(wide, narrow):
    kinds = wide.get("type"), narrow.get("type")
    return kinds[0] in (None, kinds[1]) or kinds == ("number", "integer")
