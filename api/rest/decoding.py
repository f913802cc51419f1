"""The one place where requests are read, and it reads them strictly."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any
from urllib.parse import parse_qsl, quote

import msgspec

from api.parsing import by_name, check_json_keys, parse_moment, the_one
from api.rest.choices import choices_at
from api.rest.route import Parameter, Route, argument_for
from domain.core.messages import say
from domain.core.refusals import Impossible, Malformed, WrongMediaType, nothing_here
from service.core.downloads import Content, Spool

MAX_EXACT_INTEGER = 2**53 - 1
UNKNOWN_PARAMETERS = "Boompje-Unknown-Parameters"

_SEPARATORS = {"type": ",", "accept": ",", "columns": ";", "names": ";"}  # of the parameters that hold a list
_FIELD = re.compile(r"(?:unknown|missing required) field `(.*?)`", re.DOTALL)


def decode_body(route: Route, raw: Content, content_type: str) -> Any:
    if route.body is bytes or isinstance(raw, Spool):
        return raw
    if raw and content_type.partition(";")[0].strip().lower() != "application/json":
        raise WrongMediaType("not_json", "Send the body with “Content-Type: application/json”.")
    try:
        body = msgspec.json.decode(raw or b"{}", type=route.body)
        check_json_keys(raw or b"{}")
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        named = _FIELD.search(cause)
        field = ".".join(filter(None, [place.rstrip("`").lstrip("."), named and named[1]]))[:100] or "body"
        refusal = Malformed("invalid_field", "“{field}” is wrong: {cause}.", field=field, cause=cause[:200])
        is_choice = cause.startswith(("Object contains unknown", "Invalid enum value", "Invalid value"))
        raise _offering(refusal, choices_at(route.body, raw, place) if is_choice else ()) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed("invalid_json", "The body is not valid JSON: {cause}.", cause=str(error)) from error
    _check_integers("body", body)
    return body


def decode_path(route: Route, values: Mapping[str, str]) -> dict[str, Any]:
    try:
        return {
            argument_for(name): _convert(name, values[name], parameter)
            for name, parameter in route.path_parameters.items()
        }
    except Malformed as error:
        refusal = nothing_here()
        refusal.message = say("{refusal} {cause}", refusal=refusal.message, cause=error.message)
        raise refusal from error


def decode_query(route: Route, query: str) -> dict[str, Any]:
    given = by_name(parse_qsl(query, keep_blank_values=True))
    known = route.query_parameters
    # A mistyped dry_run must not become a real write.
    if route.method != "GET" and (unknown := given.keys() - known.keys()):
        refusal = Malformed("unknown_parameter", "“{field}” is no parameter of this request.", field=min(unknown)[:100])
        raise _offering(refusal, tuple(known))
    for name, parameter in known.items():
        if parameter.required and name not in given:
            raise Malformed("missing_field", "“{field}” is needed here.", field=name)
    if route.takes_pass and "pass" in given:
        the_one("pass", given["pass"])
    return {name: _convert(name, _as_one(name, texts), known[name]) for name, texts in given.items() if name in known}


def ignored_parameters(route: Route, query: str) -> dict[str, str]:
    """A read is answered in spite of a parameter that it does not know, with a header that names it."""
    known = {*route.query_parameters, *(["pass"] if route.takes_pass else [])}
    unknown = sorted({name for name, _ in parse_qsl(query, keep_blank_values=True)} - known)[:10]
    return {UNKNOWN_PARAMETERS: ", ".join(quote(name[:50], safe="") for name in unknown)} if unknown else {}


def _offering(refusal: Malformed, choices: tuple[object, ...]) -> Malformed:
    if choices:
        refusal.message = say("{refusal} Choose from: {choices}.", refusal=refusal.message, choices=choices)
    return refusal


def _as_one(name: str, texts: list[str]) -> str:
    return _SEPARATORS[name].join(filter(None, texts)) if name in _SEPARATORS else the_one(name, texts)


def _convert(name: str, text: str, parameter: Parameter) -> Any:
    try:
        value = (
            parse_moment(text) if parameter.type in _MOMENTS else msgspec.convert(text, parameter.type, strict=False)
        )
    except (msgspec.ValidationError, ValueError) as error:
        raise Malformed("invalid_field", "“{field}” is wrong: {cause}.", field=name, cause=str(error)[:200]) from error
    _check_integers(name, value)
    return value


_MOMENTS = (int | datetime, int | datetime | None)


def _check_integers(field: str, value: object) -> None:
    if isinstance(value, int) and abs(value) > MAX_EXACT_INTEGER:
        raise Impossible("out_of_range", "“{field}” is far too large.", field=field)
    if isinstance(value, msgspec.Struct):
        for name in value.__struct_fields__:
            _check_integers(name, getattr(value, name))
    elif isinstance(value, tuple | list):
        for item in value:
            _check_integers(field, item)
    elif isinstance(value, dict):
        _check_integers(field, list(value.values()))
