"""The private names of libraries that the source relies on. An upgrade that moves one must fail here first."""

import ast
import inspect
from pathlib import Path

import pytest
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteConnectionPool
from psycopg import errors, waiting

PRIVATE_NAMES = {
    # The name: where it lives, and code of the library that must still use it.
    "_create_connection": (SQLiteConnectionPool, SQLiteConnectionPool._get_connection),  # to set our own pragmas
    "_insert_events": (SQLiteAggregateRecorder, SQLiteAggregateRecorder.insert_events),  # inside our transaction
    "_WaitTimeout": (errors, waiting),  # to notice a frozen server
}
OF_NAMED_TUPLES = {"_replace", "_make", "_fields", "_asdict"}
ROOT = Path(__file__).parents[2]
PACKAGES = ("api", "domain", "journal", "projections", "service")


@pytest.mark.parametrize("name", PRIVATE_NAMES)
def test_a_private_name_is_still_there_and_still_used(name):
    owner, user = PRIVATE_NAMES[name]
    assert hasattr(owner, name)
    assert name in inspect.getsource(user)


def test_the_source_uses_no_other():
    nodes = [
        node
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    ours = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    ours |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    ours |= {node.target.id for node in nodes if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name)}
    used = {node.attr for node in attributes} | {
        alias.name for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names
    }
    private = {name for name in used if name.startswith("_") and (name == "__wrapped__" or not name.endswith("__"))}
    assert private - ours - OF_NAMED_TUPLES - PRIVATE_NAMES.keys() == set()
