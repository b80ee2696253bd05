"""A reply's shape as the strict JSON schema that servers accept."""

from functools import cache
from typing import Any

from pydantic import BaseModel

# Servers disagree about the rest, so it is checked on reading instead.
_KEPT = frozenset({"type", "enum", "const", "items", "anyOf", "properties"})
# These keep a small model from listing or writing for ever.
ARRAY_BOUNDS = frozenset({"minItems", "maxItems"})
TEXT_BOUNDS = frozenset({"minLength", "maxLength"})


@cache
def strict_schema(shape: type[BaseModel], bounds: frozenset[str] = ARRAY_BOUNDS) -> dict[str, Any]:
    """Every field required, no others allowed, and no references."""
    root = shape.model_json_schema()
    return _strict(root, root.get("$defs", {}), _KEPT | bounds)


def _strict(node: dict[str, Any], named: dict[str, Any], kept: frozenset[str]) -> dict[str, Any]:
    if "$ref" in node:
        node = named[node["$ref"].rpartition("/")[2]]
    node = {key: value for key, value in node.items() if key in kept}
    if "items" in node:
        node["items"] = _strict(node["items"], named, kept)
    if "anyOf" in node:
        node["anyOf"] = [_strict(choice, named, kept) for choice in node["anyOf"]]
    if "properties" in node:
        fields = {name: _strict(field, named, kept) for name, field in node["properties"].items()}
        node |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return node
