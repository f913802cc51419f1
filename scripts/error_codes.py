#!/usr/bin/env -S .venv/bin/python
"""Writes docs/api/errors.md from the refusals and warnings in the source."""

import ast
from collections import defaultdict
from pathlib import Path

from api.server import problems
from domain.core import cautions, refusals

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "api" / "errors.md"
INTRODUCTION = """# Errors and warnings

A refusal is `application/problem+json` with a `status`, a stable `code`, a `detail` and often a `field`.
It stores nothing. This page is written by `scripts/error_codes.py`; braces stand for the values in `detail`.
"""
STATUSES = {
    name: kind.status
    for name, kind in (vars(refusals) | vars(problems)).items()
    if isinstance(kind, type) and refusals.Refusal in kind.__mro__[1:]
}
MEANINGS = {
    400: "the request cannot be read",
    401: "no token, or a bad one",
    403: "the wrong role",
    404: "no such thing, or another club's",
    405: "the wrong method",
    408: "the request came too slowly",
    409: "the present state refuses it",
    412: "`If-Match` or `If-None-Match` does not hold",
    413: "too large",
    415: "not sent as JSON",
    422: "it could never be right",
    429: "too many failed sign-ins; see `Retry-After`",
    431: "the headers are too large",
    500: "a fault on the server",
    503: "the database is away; see `Retry-After`",
}
WARNINGS = {
    "## Warnings that block\n\nThe write must be [confirmed](conventions.md#confirming).\n": cautions.BLOCKING,
    "## Other warnings\n\nThe write is stored, and its answer has the warning.\n": cautions.ADVISORY,
}


def refusals_in_source():
    """The status, code and template of each. The pages' own refusals never reach the API."""
    for path in sorted(
        path for package in ("api", "service", "projections", "domain") for path in (ROOT / package).rglob("*.py")
    ):
        if (ROOT / "api" / "pages") in path.parents:
            continue
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and (status := STATUSES.get(ast.unparse(call.func))):
                yield status, ast.literal_eval(call.args[0]), ast.literal_eval(call.args[1])


def page():
    found = defaultdict(lambda: defaultdict(set))
    for status, code, template in refusals_in_source():
        found[status][code].add(template)
    lines = [INTRODUCTION]
    for status, codes in sorted(found.items()):
        lines += [f"## {status}: {MEANINGS[status]}\n", "| code | detail |", "| --- | --- |"]
        lines += [f"| `{code}` | {'<br>'.join(sorted(templates))} |" for code, templates in sorted(codes.items())]
        lines.append("")
    for heading, warnings in WARNINGS.items():
        lines += [heading, "| code | when |", "| --- | --- |"]
        lines += [*(f"| `{code}` | {when} |" for code, when in sorted(warnings.items())), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
