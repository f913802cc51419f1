from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def by_schema(table: Mapping[str, Mapping[str, T]]) -> dict[tuple[str, str], T]:
    """By schema and field. In the table, a key may name several of either, with spaces between them."""
    return {
        (schema, field): value
        for schemas, row in table.items()
        for schema in schemas.split()
        for field, value in by_name(row).items()
    }


def by_name(table: Mapping[str, T]) -> dict[str, T]:
    return {name: value for names, value in table.items() for name in names.split()}
