import importlib
import json
import pkgutil
from typing import Literal, get_args

import pytest
from pydantic import Field

import onboarding
from onboarding.core.requests import ChatRequest
from planner.core.day.requests import DayRequest
from planner.core.diet.requests import DietRequest
from planner.core.values import Value
from planner.core.week.requests import Mark, SetDish, WeekRequest
from planner.core.workout.requests import WorkoutRequest
from planner.llm.replies import Shape, SlotChange, read_reply
from planner.llm.schemas import ARRAY_BOUNDS, TEXT_BOUNDS, strict_schema
from planner.llm.unions import PlanReply, Unread, described, reply_shape, tag_of
from planner.llm.week_briefing import from_short_form

UNIONS = [WeekRequest, DayRequest, WorkoutRequest, DietRequest, ChatRequest]


def every_shape():
    for module in pkgutil.walk_packages(onboarding.__path__, "onboarding."):
        importlib.import_module(module.name)
    return [*set(Shape.__subclasses__()) - {PlanReply, SlotChange}, *map(reply_shape, UNIONS)]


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


@pytest.mark.parametrize("union", UNIONS)
def test_the_prompt_names_every_request_and_field_and_the_schema_starts_each_with_its_tag(union):
    words, tag = described(union), tag_of(union)
    sent = strict_schema(reply_shape(union))["properties"]["operations"]["items"]["anyOf"]
    assert [next(iter(each["properties"])) for each in sent] == [tag] * len(get_args(union))
    for member in get_args(union):
        [line] = [
            line for line in words.splitlines() if line.startswith(f"{member.model_fields[tag].default}(")
        ]
        assert all(f"{field}: " in line for field in member.model_fields if field != tag)


def test_a_request_is_explained_by_its_own_docstrings():
    class Greet(Value):
        """Say hello."""

        kind: Literal["greet"] = "greet"
        times: int | None = Field(None, description="How often")

    class Leave(Value):
        kind: Literal["leave"] = "leave"
        by: tuple[Literal["door", "window"], ...] = ()
        """Empty is any way."""

    assert described(Greet | Leave).splitlines()[1:] == [
        "greet(times: integer|null) Say hello. times: How often",
        "leave(by: [door|window]) by: Empty is any way.",
    ]


def test_an_operation_that_is_none_of_the_unions_does_not_cost_the_others():
    loose = {"kind": "mark", "mark": "lock", "days": None, "meals": "null"}
    bad = [{"kind": "approve"}, {"mark": "lock"}, {"kind": "mark", "mark": "lock", "days": [7]}, "undo"]
    reply = read_reply(
        json.dumps({"operations": [loose, *bad], "question": "null"}), reply_shape(WeekRequest)
    )
    assert (reply.operations, reply.question) == ([Mark(mark="lock"), *map(Unread, bad)], None)


@pytest.mark.parametrize(("given", "meal_id"), [(17, 17), ("17|Lentil sou", 17), ("17 bean soup", 0)])
def test_an_id_in_the_short_form_may_trail_the_rest_of_its_row(given, meal_id):
    request = from_short_form({"day_index": 1, "meal_type": "dinner", "new_meal_id": given})
    assert request == SetDish(days=(1,), meals=("dinner",), meal_id=meal_id)


@pytest.mark.parametrize("nothing", [None, "null"])
def test_no_id_in_the_short_form_empties_the_meal(nothing):
    request = from_short_form({"day_index": 0, "meal_type": "Lunch", "new_meal_id": nothing})
    assert request == Mark(days=(0,), meals=("lunch",), mark="empty")
