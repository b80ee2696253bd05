"""Fills a meal from a found recipe, and guesses what the file does not say."""

from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from planner.actions.library.meals import derive, prepare
from planner.core import limits
from planner.core.foods.book import FoodBook
from planner.core.foods.plausibility import LARGEST_SERVING_KCAL
from planner.core.formats import inference
from planner.core.formats.found import FoundRecipe
from planner.core.formats.timing import estimate_times
from planner.core.tags import tidy_tags
from planner.models import Meal
from planner.queries.exports import MEAL_FIELDS

LONGEST_NAME = 200
_STAND_INS = {"meal_type": "dinner", "effort": 1, "servings": 1, "keeps": False, "freezes": False}


def short_name(name: str) -> str:
    return Truncator(name[: 2 * LONGEST_NAME]).chars(LONGEST_NAME)


def within_limits(recipe: FoundRecipe) -> FoundRecipe:
    """A broken link or a hundred keywords are no reason to lose the recipe."""
    filed = [label for label in recipe.categories if not inference.is_meal_name(label)]
    tags = [tag[: limits.TAG_CHARACTERS] for tag in tidy_tags([*filed, *recipe.tags])]
    return recipe.replace(
        name=short_name(recipe.name),
        url=_valid_link(recipe.url),
        tags=tuple(tags[: limits.TAGS]),
        cuisine=recipe.cuisine[: limits.TAG_CHARACTERS],
        source=recipe.source[: limits.SOURCE_CHARACTERS],
    )


def _valid_link(url: str) -> str:
    try:
        return str(Meal._meta.get_field("url").clean(url, None))
    except ValidationError:
        return ""


def fill(meal: Meal, recipe: FoundRecipe, book: FoodBook) -> None:
    """Without saving it."""
    fields = recipe.model_dump(mode="json", include=set(MEAL_FIELDS))
    fields |= recipe.extras.model_dump(mode="json", exclude={"id", "sides"}) if recipe.extras else {}
    fields |= {"given_last_planned": recipe.last_planned}
    fields |= {"last_planned": max(filter(None, [recipe.last_planned, meal.last_planned]), default=None)}
    # These stand in until the ingredients are read, from which the real values are guessed.
    for field, stand_in in _STAND_INS.items():
        fields[field] = stand_in if fields[field] is None else fields[field]
    for field, value in fields.items():
        setattr(meal, field, value)
    prepare(meal, book)
    meal.meal_type = recipe.meal_type or inference.guess_type(recipe, meal.composition)
    meal.effort = recipe.effort or inference.guess_effort(recipe, meal.meal_type)
    meal.active_minutes, meal.total_minutes = estimate_times(
        meal.steps, len(meal.ingredients), meal.effort, recipe.active_minutes, recipe.total_minutes
    )
    meal.needs_review |= not (recipe.meal_type and recipe.effort)
    if recipe.ingredients and not recipe.servings:
        meal.servings = inference.guess_servings(meal.composition, meal.meal_type)
        meal.servings_in_doubt = True
        derive(meal, book)
    if not recipe.extras:  # Our own exports leave out what is false.
        meal.keeps, meal.freezes = inference.guess_storage(recipe, meal.meal_type)
        meal.servings_in_doubt |= _is_very_large(meal)


def _is_very_large(meal: Meal) -> bool:
    """And no line is to blame."""
    kcal = meal.stored_composition.get("per_serving", {}).get("kcal", 0)
    return kcal > LARGEST_SERVING_KCAL and not any(line.is_implausible for line in meal.lines)


def doubts_of(recipe: FoundRecipe, meal: Meal) -> Iterator[str]:
    if recipe.ingredients and not recipe.servings:
        yield _guessed_servings(round(meal.servings), recipe.makes)
    elif _is_very_large(meal):
        yield _("One serving comes out very large. Check the number of servings.")
    for line in meal.lines:
        uncounted = line.status != "heading" and line.grams is None and not line.optional
        if uncounted or line.is_implausible or not line.identified:
            yield line.text


def _guessed_servings(count: int, makes: str) -> str:
    if makes:
        said = ngettext(
            "It makes “%(yield)s”, so %(count)s serving is a guess.",
            "It makes “%(yield)s”, so %(count)s servings are a guess.",
            count,
        )
    else:
        said = ngettext(
            "It gives no servings, so %(count)s is a guess.",
            "It gives no servings, so %(count)s are a guess.",
            count,
        )
    return said % {"count": count, "yield": makes}
