"""The shape of each topic's stored type, whatever its classes are called."""

from msgspec import inspect

from service.topics import CLUB_STREAM_KINDS
from service.topics.club import CLUB, HOST

KINDS = [HOST, CLUB, *CLUB_STREAM_KINDS.values()]


def stored_shapes():
    return {
        f"{kind.name} {topic}": shape(inspect.type_info(version.stored))
        for kind in KINDS
        for topic, version in kind.mapper.versions.items()
    }


def shape(node):
    match node:
        case inspect.StructType():
            tag = {node.tag_field: node.tag} if node.tag_field else {}
            return tag | {field.encode_name: shape(field.type) for field in node.fields}
        case inspect.UnionType():
            return {"one of": sorted(map(shape, node.types), key=str)}
        case inspect.VarTupleType():
            return [shape(node.item_type)]
        case inspect.TupleType():
            return {"exactly": list(map(shape, node.item_types))}
        case inspect.LiteralType():
            return " | ".join(map(str, node.values))
    return type(node).__name__.removesuffix("Type").lower()
