"""`api/` only parses and renders. These are the leaks that a contract on imports cannot see."""

import re
from pathlib import Path

import pytest
from jinja2 import nodes

from api.pages.core.rendering import TEMPLATES, environment

API = Path(__file__).parent.parent / "api"
# They admit the caller and guard the forms, for all pages.
PAGE_MACHINERY = {API / "pages" / name for name in ("page.py", "request.py", "handlers.py", "polls.py")}


def lines_with(pattern, paths):
    return [
        f"{path.relative_to(API)}: {line.strip()}"
        for path in paths
        for line in path.read_text(encoding="utf-8").splitlines()
        if re.search(pattern, line)
    ]


def test_only_the_service_states_the_right_of_an_operation():
    assert lines_with(r"\bneeds\(", API.rglob("*.py")) == []


def test_pages_read_no_state():
    pages = set((API / "pages").rglob("*.py")) - PAGE_MACHINERY
    assert lines_with(r"(?<!\bapp)\.(state|stream|folded)\b(?! import)", pages) == []


def test_templates_have_no_access_to_call_the_service_with():
    assert lines_with(r"\.(access|preview)\b|\baccess\.\w", TEMPLATES.rglob("*.html")) == []


@pytest.fixture(scope="module")
def templates():
    jinja = environment()
    return {name: jinja.parse((TEMPLATES / name).read_text(encoding="utf-8")) for name in jinja.list_templates()}


def test_templates_show_no_money_that_they_added_up(templates):
    def adds(node):
        if isinstance(node, nodes.Filter):
            return node.name == "sum"
        return isinstance(node, nodes.Add | nodes.Sub)

    assert [
        f"{name}:{shown.lineno}"
        for name, template in templates.items()
        for shown in template.find_all(nodes.Filter)
        if shown.name in ("money", "amount") and any(map(adds, shown.find_all(nodes.Expr)))
    ] == []
