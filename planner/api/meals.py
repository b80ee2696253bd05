from datetime import date
from typing import Annotated, Any

from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Status

from planner.actions.library import meals
from planner.api.base import ApiRequest, Body, Page, Window, responses
from planner.core import limits
from planner.core.foods.analysis import analyse
from planner.core.foods.line import Composition, Line
from planner.core.nutrients import MACROS
from planner.core.values import Value
from planner.core.vocabulary import Diet, MealType, Region, suits
from planner.models import Meal
from planner.queries.foods import book_of
from planner.queries.meals import sides_of, with_sides
from planner.queries.translations import localised

router = Router(tags=["meals"])

Servings = Annotated[float, Field(ge=0.25, le=1000)]
# What a caller says in place of what would be derived.
_GIVEN = {
    "has_red_meat": "given_red_meat",
    "last_planned": "given_last_planned",
    "contents": "given_contents",
}


class Ingredients(Body):
    ingredients: list[str]
    servings: float = Field(1, ge=0.01, le=10_000)


class AnalysisOut(Value):
    per_serving: dict[str, float]
    complete: bool
    lines: list[Line]


class Contents(Value):
    contains: list[Annotated[str, Field(min_length=1, max_length=100)]] = Field(
        [], max_length=100, description="Allergen keys or everyday words."
    )
    diet: Diet = Field("omnivore", description="The strictest diet that it suits.")


class MealFields(Value):
    name: str = Field("", min_length=1, max_length=200)
    meal_type: MealType = "dinner"
    effort: int = Field(1, ge=1, le=10)
    has_red_meat: bool | None = Field(None, description="Derived from the ingredients unless given.")
    url: str | None = ""
    last_planned: date | None = None
    servings: Servings = 1
    steps: list[str] = []
    notes: list[str] = Field([], description="A food that they name counts for allergies, as in a step.")
    description: str = ""
    tags: list[str] = []
    cuisine: str = Field("", max_length=limits.TAG_CHARACTERS)
    source: str = Field("", max_length=limits.SOURCE_CHARACTERS, description="A book, a person or a site.")
    rating: int | None = Field(None, ge=1, le=5, description="In stars.")
    active_minutes: int | None = Field(None, ge=0, description="Estimated from the steps unless given.")
    total_minutes: int | None = Field(None, ge=0, description="Estimated from the steps unless given.")
    keeps: bool = False
    freezes: bool = False
    kid_friendly: bool = False
    sides: list[Annotated[int, Field(ge=1, lt=2**63)]] = Field(
        [],
        max_length=limits.SIDES,
        description="The ids of its usual sides, which are meals of the type `side`.",
    )
    favourite: bool = False
    every_week: bool = False
    never_again: bool = False
    contents: Contents | None = Field(None, description="What a meal without ingredients contains.")


class MealChanges(MealFields, Body):
    ingredients: list[str] = []

    def columns(self) -> dict[str, Any]:
        given = self.model_dump(include=self.model_fields_set)
        if "url" in given:
            given["url"] = self.url or ""
        if given.keys() & {"meal_type", "effort"}:
            given["needs_review"] = False
        if "servings" in given:
            given["servings_in_doubt"] = False
        return {_GIVEN.get(name, name): value for name, value in given.items()}


class NewMeal(MealChanges):
    name: str = Field(min_length=1, max_length=200)
    meal_type: MealType
    effort: int = Field(ge=1, le=10)


class MealOut(MealFields):
    id: int
    regions: list[Region] = Field(description="Where a starter dish is everyday home cooking.")
    ingredients: list[Line]
    per_serving: dict[str, float] | None
    complete: bool
    allergens: list[str]
    may_contain: list[str]
    vegan: bool | None
    vegetarian: bool | None
    needs_attention: bool
    needs_review: bool = Field(description="An import guessed its type or effort.")
    servings_in_doubt: bool = Field(description="An import guessed them, or found a serving very large.")


def _suits(composition: Composition, diet: Diet) -> bool | None:
    if not composition.known:
        return None
    if not suits(composition.diet, diet):
        return False
    return None if composition.unidentified or diet in composition.doubts else True


def _shown(meal: Meal) -> dict[str, Any]:
    meal, composition = localised(meal), meal.composition
    return {name: getattr(meal, name) for name in MealOut.model_fields if hasattr(meal, name)} | {
        "contents": meal.given_contents,
        "sides": [side.pk for side in sides_of(meal)],
        "ingredients": meal.stored_lines,
        "per_serving": composition.per_serving and composition.per_serving.rounded(),
        "complete": composition.complete,
        "allergens": composition.allergens,
        "may_contain": composition.may_contain,
        "vegan": _suits(composition, "vegan"),
        "vegetarian": _suits(composition, "vegetarian"),
    }


def _meal(request: ApiRequest, meal_id: int) -> Meal:
    return get_object_or_404(request.auth.household.meals, pk=meal_id)


@router.post("/nutrition/analyze", response=responses(ok=AnalysisOut))
def analyse_ingredients(request: ApiRequest, body: Ingredients) -> dict[str, Any]:
    """The nutrients are those of the lines that could be counted; `complete` says whether all were."""
    lines, composition = analyse(body.ingredients, body.servings, book_of(request.auth.household))
    counted = composition.per_serving.rounded() if composition.per_serving else {}
    return {
        "per_serving": dict.fromkeys(MACROS, 0.0) | counted,
        "complete": composition.complete,
        "lines": lines,
    }


@router.get("/meals", response=responses(ok=Page[MealOut]))
def list_meals(
    request: ApiRequest, window: Query[Window], meal_type: MealType | None = None
) -> dict[str, Any]:
    rows = with_sides(request.auth.household.meals.order_by("id"))
    return window.of(rows.filter(meal_type=meal_type) if meal_type else rows, _shown)


@router.post("/meals", response=responses(created=MealOut))
def add_meal(request: ApiRequest, body: NewMeal) -> Status[dict[str, Any]]:
    columns = body.columns()
    sides = columns.pop("sides", None)
    meals.save_meal(meal := Meal(household=request.auth.household, **columns), sides)
    return Status(201, _shown(meal))


@router.get("/meals/{int:meal_id}", response=responses(ok=MealOut))
def get_meal(request: ApiRequest, meal_id: int) -> dict[str, Any]:
    return _shown(_meal(request, meal_id))


@router.put("/meals/{int:meal_id}", response=responses(ok=MealOut))
def put_meal(request: ApiRequest, meal_id: int, body: MealChanges) -> dict[str, Any]:
    meals.update_meal(meal := _meal(request, meal_id), **body.columns())
    return _shown(meal)


@router.delete("/meals/{int:meal_id}", response=responses(gone=None))
def delete_meal(request: ApiRequest, meal_id: int) -> Status[None]:
    meals.delete_meals(request.auth.household, [_meal(request, meal_id).pk])
    return Status(204, None)
