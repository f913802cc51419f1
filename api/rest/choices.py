"""What a body could have had, at the place where msgspec refused it."""

import re
from typing import Any

import msgspec
from msgspec import inspect


def choices_at(form: Any, raw: bytes, place: str) -> tuple[object, ...]:
    """An object's fields, or a choice's values. `place` is as msgspec writes it: `.lines[0].entry`."""
    try:
        value = msgspec.json.decode(raw)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return ()
    options = _options(inspect.type_info(form))
    for name, index in re.findall(r"\.(\w+)|\[(\d+|\.+)\]", place):
        structs = [one for one in options if isinstance(one, inspect.StructType)]
        if tags := tuple(one.tag for one in structs if one.tag_field == name):
            return tags
        if name and isinstance(value, dict):
            inner = [field.type for one in _chosen(options, value) for field in one.fields if field.encode_name == name]
            value = value.get(name)
        elif index.isdigit() and isinstance(value, list) and int(index) < len(value):
            inner = [one.item_type for one in options if isinstance(one, inspect.CollectionType)]
            value = value[int(index)]
        else:
            return ()
        options = [option for one in inner for option in _options(one)]
    fields = (field.encode_name for one in _chosen(options, value) for field in one.fields)
    return (*fields, *(choice for one in options if isinstance(one, inspect.LiteralType) for choice in one.values))


def _options(type: inspect.Type) -> list[inspect.Type]:
    if isinstance(type, inspect.UnionType):
        return [option for one in type.types for option in _options(one)]
    return _options(type.type) if isinstance(type, inspect.Metadata) else [type]


def _chosen(options: list[inspect.Type], value: object) -> list[inspect.StructType]:
    """The forms that go with the value's tag."""
    structs = [one for one in options if isinstance(one, inspect.StructType)]
    return [one for one in structs if isinstance(value, dict) and value.get(one.tag_field, one.tag) == one.tag]
