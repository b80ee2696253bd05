"""A reply's shape as the strict JSON schema that servers accept."""

from functools import cache
from typing import Any

from pydantic import BaseModel

Node = dict[str, Any]

# Servers disagree about the rest, so it is checked on reading instead.
_KEPT = frozenset({"type", "enum", "items", "anyOf", "properties"})
# These keep a small model from listing or writing for ever.
ARRAY_BOUNDS = frozenset({"minItems", "maxItems"})
TEXT_BOUNDS = frozenset({"minLength", "maxLength"})
_USUAL_BOUNDS: dict[str, Node] = {"array": {"maxItems": 12}, "string": {"maxLength": 200}}
NUMBER_CHOICES = frozenset({"number_choices"})
"""Stands for an `enum` of numbers, which Gemini does not take."""
_MOST_NUMBER_CHOICES = 12


@cache
def strict_schema(shape: type[BaseModel], bounds: frozenset[str] = ARRAY_BOUNDS) -> Node:
    """Every field required, no others allowed, and no references."""
    root = shape.model_json_schema()
    return _strict(root, root.get("$defs", {}), _KEPT | bounds)


def _strict(node: Node, named: Node, kept: frozenset[str]) -> Node:
    if "$ref" in node:
        node = named[node["$ref"].rpartition("/")[2]] | node
    node = {key: value for key, value in _in_common_words(node).items() if key in kept}
    if node.get("type") != "string" and not kept >= NUMBER_CHOICES:
        node.pop("enum", None)
    if "items" in node:
        node["items"] = _strict(node["items"], named, kept)
    if "anyOf" in node:
        node["anyOf"] = [_strict(choice, named, kept) for choice in node["anyOf"]]
    if "properties" in node:
        # A model writes the fields in this order, so it must be able to choose a union's member first.
        ordered = sorted(node["properties"].items(), key=lambda field: "const" not in field[1])
        fields = {name: _strict(field, named, kept) for name, field in ordered}
        node |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return node


def _in_common_words(node: Node) -> Node:
    """With the keywords that every server knows in place of those that only some do."""
    if "oneOf" in node:
        return {"anyOf": node["oneOf"]}
    if "const" in node:
        return node | {"enum": [node["const"]]}
    if node.get("type") == "integer" and {"minimum", "maximum"} <= node.keys():
        numbers = range(node["minimum"], node["maximum"] + 1)
        return node | {"enum": list(numbers)} if len(numbers) <= _MOST_NUMBER_CHOICES else node
    return node if "enum" in node else _USUAL_BOUNDS.get(node.get("type", ""), {}) | node
