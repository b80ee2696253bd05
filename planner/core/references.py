"""Ids that say what they name, so that a document can move to another household."""

from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin
from uuid import UUID

from pydantic import BaseModel


class Refers(Enum):
    MEAL = "meal"
    MEMBER = "member"
    PLAN = "plan"


MealId = Annotated[int, Refers.MEAL]
MemberId = Annotated[int, Refers.MEMBER]
PlanId = Annotated[UUID, Refers.PLAN]

OWN_FOOD = "own:"
"""The key of a household's own food is this and its id, so it needs no annotation."""
GONE = 2**40
"""Added to the id of a meal or member that was deleted, so that it names nothing in the new household."""
GONE_PLAN = UUID(int=0)

T = TypeVar("T")


def is_gone(reference: int | UUID) -> bool:
    return reference == GONE_PLAN if isinstance(reference, UUID) else reference >= GONE


class Renumbering:
    """Rewrites a value's references as those that the same things have in another household."""

    def __init__(self) -> None:
        self.meals: dict[int, int] = {}
        self.members: dict[int, int] = {}
        self.plans: dict[UUID, UUID] = {}
        self.food_keys: dict[str, str] = {}

    def of(self, value: T) -> T:
        renumbered: T = self._walk(value, Any)
        return renumbered

    def meal(self, old_id: int | None) -> int | None:
        """None for one that did not come with the archive, or has been deleted since."""
        new_id = self.meals.get(old_id or 0, GONE)
        return None if is_gone(new_id) else new_id

    def _walk(self, value: Any, hint: Any) -> Any:
        if isinstance(value, BaseModel):
            hints = annotations_of(type(value))
            return value.model_copy(update={name: self._walk(item, hints[name]) for name, item in value})
        if isinstance(value, str) and value.startswith(OWN_FOOD) and value[len(OWN_FOOD) :].isdecimal():
            return self.food_keys.get(value, f"{OWN_FOOD}{GONE}")
        refers, args = unwrapped(hint)
        if refers and value is not None:
            return self._new(refers, value)
        if type(value) is dict:
            key_hint, item_hint = args or (Any, Any)
            return {self._walk(key, key_hint): self._walk(item, item_hint) for key, item in value.items()}
        if type(value) in (list, tuple, set, frozenset):
            is_fixed = len(args) > 1 and Ellipsis not in args
            item_hints = args if is_fixed else (args[:1] or (Any,)) * len(value)
            return type(value)(map(self._walk, value, item_hints))
        return value

    def _new(self, refers: Refers, old: Any) -> int | UUID:
        if refers is Refers.PLAN:
            return self.plans.get(old, GONE_PLAN)
        new_ids = self.meals if refers is Refers.MEAL else self.members
        return new_ids.get(old, GONE + abs(int(old)))


@cache
def annotations_of(model: type[BaseModel]) -> dict[str, Any]:
    return {name: field.rebuild_annotation() for name, field in model.model_fields.items()}


def unwrapped(hint: Any) -> tuple[Refers | None, tuple[Any, ...]]:
    """What an annotation refers to, or else the types of its items. Being optional makes no difference."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        refers = next((mark for mark in args[1:] if isinstance(mark, Refers)), None)
        return (refers, ()) if refers else unwrapped(args[0])
    if origin in (Union, UnionType):
        return unwrapped(next(arg for arg in args if arg is not NoneType))
    return None, args
