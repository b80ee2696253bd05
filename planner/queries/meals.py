from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.models import Prefetch, Q, QuerySet, TextField
from django.db.models.functions import Cast

from planner.core.dishes import Dish, Recipe
from planner.core.foods.line import Composition
from planner.core.foods.names import Name, name_of
from planner.core.text import fold, words
from planner.core.translations.recipes import localised_dish, localised_recipe
from planner.models import Household, Meal, MealPhoto

_SHARED_WITH_DISH = (
    "id", "name", "meal_type", "effort", "total_minutes", "favourite", "every_week", "keeps", "pieces",
    "piece_name", "active_minutes", "freezes", "kid_friendly", "regions",
)  # fmt: skip
_IN_A_RECIPE = (
    "id", "name", "original_name", "starter_key", "servings", "stored_lines", "steps", "notes", "url",
    "active_minutes", "total_minutes",
)  # fmt: skip
_MOST_SEARCHED_WORDS = 12


def searched(meals: QuerySet[Meal], text: str) -> QuerySet[Meal]:
    """Those with all these words in their name or ingredients, whatever the case and accents."""
    for word in words(text)[:_MOST_SEARCHED_WORDS] or fold(text).replace("\0", "").split()[:1]:
        meals = meals.filter(search_text__contains=word)
    return meals


def with_sides(meals: QuerySet[Meal]) -> QuerySet[Meal]:
    """So that `sides_of` asks nothing more of the database."""
    names: Prefetch[str] = Prefetch("sides", Meal.objects.only("name"))
    return meals.prefetch_related(names)


def sides_of(meal: Meal) -> list[Meal]:
    return sorted(meal.sides.all(), key=lambda side: side.name)


def sides_for(meal: Meal) -> QuerySet[Meal]:
    """What it could be served with. A side that it has stays one, even after a change of type."""
    had = list(meal.sides.values_list("pk", flat=True)) if meal.pk else []
    return meal.household.meals.filter(Q(meal_type="side") | Q(pk__in=had)).exclude(pk=meal.pk)


def dish_names(household: Household, meal_types: Iterable[str], also: int | None) -> list[tuple[int, str]]:
    """To choose from. `also` is the one that is chosen now, which stays even after a change of type."""
    meals = household.meals.filter(Q(meal_type__in=meal_types, never_again=False) | Q(pk=also or 0))
    return sorted(meals.values_list("pk", "name"), key=lambda pair: fold(pair[1]))


def meals_naming(household: Household, names: Iterable[Name]) -> list[int]:
    """The ids of the meals whose text has all the words of one of these names."""
    wanted = [set(name) for name in names if name]
    texts = household.meals.values_list("pk", "search_text", "steps", "notes")
    roots = ((pk, set(name_of(" ".join([text, *steps, *notes])))) for pk, text, steps, notes in texts)
    return [pk for pk, found in roots if any(name <= found for name in wanted)]


def photo_digests(household: Household, meal_ids: Iterable[int]) -> dict[int, str]:
    photos = MealPhoto.objects.filter(meal__household=household, meal__in=list(meal_ids))
    return dict(photos.values_list("meal", "digest"))


def dishes_of(household: Household, only: Iterable[int] | None = None) -> dict[int, Dish]:
    """The library as planning sees it, in two queries that leave the recipes' texts behind."""
    meals = household.meals.order_by("id") if only is None else household.meals.filter(pk__in=list(only))
    rows = meals.values(
        *_SHARED_WITH_DISH,
        "kind",
        "has_red_meat",
        "starter_key",
        "original_name",
        "never_again",
        "needs_review",
        composition=Cast("stored_composition", TextField()),
    )
    sides = defaultdict(list)
    pairs = Meal.sides.through.objects.filter(from_meal__in=meals).order_by("id")
    for main, side in pairs.values_list("from_meal", "to_meal"):
        sides[main].append(side)
    dishes = (
        Dish.model_validate(
            {
                **row,
                "name": row["original_name"] or row["name"],
                "kind": row["kind"] or "plate",
                "composition": composition_from(row["composition"]),
                "red_meat": row["has_red_meat"],
                "sides": sides.get(row["id"], ()),
                "effort_guessed": row["needs_review"],
                "own": not row["starter_key"],
                "hidden": row["never_again"]
                or (household.hide_starters and bool(row["starter_key"]) and not row["favourite"]),
            }
        )
        for row in rows
    )
    locale = household.locale
    return {dish.id: localised_dish(dish, locale) for dish in dishes}


def as_made_today(household: Household, dishes: Iterable[Dish]) -> dict[int, Dish]:
    """Those that are still in the library, with the name and the composition that they have there."""
    stored = {dish.id: dish for dish in dishes}
    rows = household.meals.filter(pk__in=list(stored)).order_by()
    return {
        pk: stored[pk].replace(name=name, composition=composition_from(text))
        for pk, name, text in rows.values_list("pk", "name", Cast("stored_composition", TextField()))
    }


@lru_cache(maxsize=1024)
def composition_from(stored: str) -> Composition:
    """Most pages read these, and households share the starter ones. Keyed by its text, none goes stale."""
    return Composition.model_validate_json(stored)


def recipe_of(meal: Meal) -> Recipe:
    return _recipe({name: getattr(meal, name) for name in _IN_A_RECIPE}, meal.household)


def recipes_of(household: Household, meal_ids: Iterable[int]) -> dict[int, Recipe]:
    rows = household.meals.filter(pk__in=list(meal_ids)).values(*_IN_A_RECIPE)
    return {row["id"]: _recipe(row, household) for row in rows}


def _recipe(row: dict[str, Any], household: Household) -> Recipe:
    name = row["original_name"] or row["name"]
    recipe = Recipe.model_validate(row | {"name": name, "lines": row["stored_lines"]})
    return localised_recipe(recipe, household.locale) if row["starter_key"] else recipe
