"""Whatever a household stores can leave with it, and names the same things when it arrives."""

from datetime import date
from typing import get_args, get_origin
from uuid import UUID, uuid4

import pytest
from django.apps import apps
from pydantic import BaseModel

from planner.actions.planning.kinds import KINDS
from planner.core.references import (
    GONE,
    MealId,
    MemberId,
    PlanId,
    Renumbering,
    annotations_of,
    is_gone,
    unwrapped,
)
from planner.core.values import Value
from planner.core.week.rules import Rules
from planner.queries.archive_tables import TABLES

IN_FILES_OF_THEIR_OWN = {
    "Household", "Member", "Rhythm", "Meal", "MealPhoto", "PlanSession", "Revision", "Message",
    "Conversation", "ChatMessage",
}  # fmt: skip
MADE_AGAIN_BY_AN_IMPORT = {"PlannedDate", "PlannedMeal", "MealOrigin"}
ACCESS = {"Account", "ApiToken", "Invitation", "CalendarFeed", "Subscription"}
WORKINGS_OF_THE_SITE = {"ModelSetup", "Job", "ModelCall", "Import", "ImportBatch", "HeldRecipe", "UploadPart"}


def test_every_table_is_exported_or_has_a_reason_not_to_be():
    ours = {m.__name__ for m in apps.get_models() if m._meta.app_label in ("planner", "onboarding")}
    otherwise = IN_FILES_OF_THEIR_OWN | MADE_AGAIN_BY_AN_IMPORT | ACCESS | WORKINGS_OF_THE_SITE

    assert ours - otherwise == {table.model.__name__ for table in TABLES}


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_a_row_has_every_column_and_types_its_references(table):
    hints = annotations_of(table.row)
    for column in table.model._meta.fields:
        target = column.related_model and column.related_model.__name__
        if not column.primary_key and target not in ("Household", "Account"):
            assert column.attname in hints
            assert bool(unwrapped(hints[column.attname])[0]) == column.is_relation, column


def parts_of(hint):
    yield hint
    for arg in () if unwrapped(hint)[0] else get_args(hint):
        yield from parts_of(arg)


def holds_plain_numbers(hint):
    origin, args = get_origin(hint), get_args(hint)
    return args == (int, ...) or (origin in (list, dict, frozenset) and args[0] is int)


def untyped_ids(model):
    """An id is known by its name, or by being one of many plain whole numbers."""
    for name, hint in annotations_of(model).items():
        parts = list(parts_of(hint))
        is_named_so = name.split("_")[-1] in ("id", "ids") and (int in parts or UUID in parts)
        is_one_of_many = any(map(holds_plain_numbers, parts))
        if is_named_so or is_one_of_many:
            yield f"{model.__name__}.{name}"
        for part in parts:
            if isinstance(part, type) and issubclass(part, BaseModel) and part is not model:
                yield from untyped_ids(part)


def test_every_id_in_a_document_is_typed():
    documents = [kind.document for kind in KINDS.values()]
    assert {name for model in (Rules, *documents) for name in untyped_ids(model)} == set()


class Supper(Value):
    plan: PlanId
    on: date
    guests: int
    cook: MemberId | None
    seats: tuple[tuple[MemberId, int], ...]
    helpings: dict[MealId, dict[str, float]]


def test_references_are_renumbered_by_their_type_and_nothing_else_is():
    ids, old, new = Renumbering(), uuid4(), uuid4()
    ids.plans[old], ids.members[1], ids.meals[1], ids.food_keys["own:1"] = new, 10, 20, "own:30"
    supper = Supper(
        plan=old, on=date(2031, 1, 1), guests=1, cook=None, seats=((1, 1), (2, 1)), helpings={1: {"own:1": 1}}
    )

    assert ids.of(supper) == supper.replace(
        plan=new, seats=((10, 1), (GONE + 2, 1)), helpings={20: {"own:30": 1}}
    )
    strange = ids.of(supper.replace(plan=uuid4(), cook=5 - GONE))
    assert is_gone(strange.plan)
    assert is_gone(strange.cook)
