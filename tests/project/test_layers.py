"""`api/` only parses and renders. These are the leaks that a contract on imports cannot see."""

import re
from pathlib import Path

import pytest
from jinja2 import nodes

from api.pages.core.rendering import PAGES_FOLDER, environment

API = Path(__file__).parents[2] / "api"
# They admit the caller and guard the forms, for all pages.
PAGE_MACHINERY = {PAGES_FOLDER / name for name in ("core/page.py", "core/request.py", "core/polls.py", "handlers.py")}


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
    assert lines_with(r"(?<!\bapp)(?<!\banswer)\.(state|stream|folded)\b(?! import)", pages) == []


def test_templates_have_no_access_to_call_the_service_with():
    assert lines_with(r"\.(access|preview)\b|\baccess\.\w", PAGES_FOLDER.rglob("*.html")) == []


@pytest.fixture(scope="module")
def templates():
    jinja = environment()
    return {path: jinja.parse(path.read_text(encoding="utf-8")) for path in PAGES_FOLDER.rglob("*.html")}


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
