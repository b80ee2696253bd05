import importlib
import json
import pkgutil

import pytest

import onboarding
from planner.llm.critiques import operation_from
from planner.llm.replies import CritiqueReply, Shape, SlotChange, read_reply
from planner.llm.schemas import ARRAY_BOUNDS, TEXT_BOUNDS, strict_schema


def every_shape():
    for module in pkgutil.walk_packages(onboarding.__path__, "onboarding."):
        importlib.import_module(module.name)
    return Shape.__subclasses__()


def nodes(node, depth=1):
    yield node, depth
    inner = [*node.get("properties", {}).values(), *node.get("anyOf", [])]
    for child in [*inner, node["items"]] if "items" in node else inner:
        yield from nodes(child, depth + 1)


def test_every_schema_keeps_to_what_strict_servers_accept():
    shapes = every_shape()
    assert len(shapes) >= 5
    for shape in shapes:
        found = list(nodes(strict_schema(shape)))
        assert found[0][0]["type"] == "object"
        assert sum(len(node.get("enum", [])) for node, _depth in found) <= 1000
        for node, depth in found:
            assert depth <= 10 and ("type" in node or "anyOf" in node), shape
            if node.get("type") == "object":
                assert node["required"] == list(node["properties"]) and node["additionalProperties"] is False
            assert node.get("type") != "array" or node["items"], shape


def test_every_text_and_list_has_an_end_so_that_a_small_model_stops():
    for shape in every_shape():
        for node, _depth in nodes(strict_schema(shape, ARRAY_BOUNDS | TEXT_BOUNDS)):
            assert node.get("type") != "string" or "enum" in node or "maxLength" in node, (shape, node)
            assert node.get("type") != "array" or "maxItems" in node, (shape, node)


@pytest.mark.parametrize(("given", "meal_id"), [("17", 17), ("17|Lentil sou", 17), ("17 bean soup", None)])
def test_an_id_may_trail_the_rest_of_its_row(given, meal_id):
    operation = operation_from(SlotChange(day_index=1, meal_type="dinner", new_meal_id=given))
    assert (operation.action, operation.meal_id) == ("set", meal_id)


def test_null_in_quotes_is_null_only_where_a_field_may_be_null():
    change = {"day_index": 0, "meal_type": "lunch", "new_meal_id": "null"}

    reply = read_reply(json.dumps({"explanation": "null", "operations": [change]}), CritiqueReply)

    assert (reply.explanation, operation_from(reply.operations[0]).action) == ("null", "empty")
