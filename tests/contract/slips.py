"""What a careless user makes of a good request: one value at a time is replaced by an odd one."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import quote

NUMBERS = [0, -1, 14, 9999, 2**31, 2**53 - 1, -(2**53) + 1, 2**63, 10**400, 1.5, 1e308, "1e999", "nan", "٣", "²"]
DATES = ["0001-01-01", "9999-12-31", "0000-00-00", "2027-02-30", "1900-01-01", "2027-10-4"]
MOMENTS = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "9999-12-31T23:59:59.9999999Z", "23:59:59+14:00"]
TEXTS = ["", " ", "\0", "a\0b", "a\r\nb", "%", "{x}", "\\", "'\"<b>", "\u202eé🂡", "Europe", "x" * 3000]
HEADERS = {
    "Accept-Language": ["", "*", "nl;q=nan", "de;q=1e999,fr;q=-1", ";;,,", "é", "x" * 3000],
    "Authorization": ["", "Bearer", "Bearer é", "Basic abc", "Bearer bpj_table.de-troef.a.b", "Bearer bpj_club..."],
    "Content-Type": ["", "text/plain", "application/json; charset=é", "multipart/form-data"],
    "Idempotency-Key": ["", "é", "x" * 3000],
    "If-Match": ["", "*", "é", '"x"'],
    "If-None-Match": ["", "*", "é"],
    "Last-Event-ID": ["", "-1", "é", "9" * 400, "1e999"],
}


@dataclass(frozen=True)
class Request:
    method: str
    template: str
    path: dict
    query: dict = field(default_factory=dict)
    body: object = None
    headers: dict = field(default_factory=dict)

    @classmethod
    def to(cls, operations, method, address, query=None, body=None):
        for known, template in sorted(operations, key=lambda key: key[1].count("{")):
            if known == method and (found := re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template), address)):
                return cls(method, template, found.groupdict(), query or {}, body)
        raise AssertionError(f"{method} {address} is not in the document")

    @property
    def address(self):
        return self.template.format_map({name: quote(str(value), safe="") for name, value in self.path.items()})


def slips(good, query_names):
    for name, value in good.path.items():
        yield from (replace(good, path=good.path | {name: odd}) for odd in [*_like(value), "\0", "%", "é"] if odd != "")
    for name in query_names:
        yield from (replace(good, query=good.query | {name: odd}) for odd in [*NUMBERS, *DATES, *MOMENTS, *TEXTS])
    if good.body is not None:
        yield from (replace(good, body=odd) for odd in _variants(good.body))


def header_slips(good):
    return [replace(good, headers={name: odd}) for name, values in HEADERS.items() for odd in values]


def _variants(value):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from (value | {name: odd} for odd in [None, *_variants(inner)])
    elif isinstance(value, list):
        yield from ([], value[:1], value * 2, value * 500)
        yield from ([odd, *value[1:]] for odd in _variants(value[0]))
    elif isinstance(value, bytes):
        yield from (b"", b"\0", value[: len(value) // 2], value.replace(b"1", b"9" * 400), b"PK\3\4" + value)
    else:
        yield from _like(value)


def _like(value):
    if re.fullmatch(r"\d+|True|False", str(value)):
        return NUMBERS
    return [*DATES, *MOMENTS] if re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d:.*", value) else TEXTS
