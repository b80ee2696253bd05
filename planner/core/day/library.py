"""A meal from the household's library, by the same fitting as a model's."""

import math
import re
from collections.abc import Collection, Iterable
from random import Random

from planner.core.day.ingredients import fitted
from planner.core.day.judging import is_on_budget, is_too_bulky
from planner.core.day.needs import Needs
from planner.core.day.plan import Budget, DayMeal, Ingredient, RecipeDraft
from planner.core.day.prose import without_amounts
from planner.core.day.reading import eaten_share, means_the_same, probe
from planner.core.dishes import Dish, Recipe
from planner.core.foods.book import FoodBook
from planner.core.foods.line import Line
from planner.core.foods.names import name_of
from planner.core.i18n import gettext as _
from planner.core.i18n import uncapitalised
from planner.core.nutrients import KCAL_PER_G, Nutrients
from planner.core.week.dish_filter import Wish, is_called, meets
from planner.core.week.traits import cross_reacts, has_powder, suits_keto

MOST_CANDIDATES = 12
# The types of dish that can make each meal, the fittest first.
_TYPES = {
    "breakfast": ("breakfast", "other", "lunch", "snack"),
    "lunch": ("lunch", "dinner", "other"),
    "dinner": ("dinner", "lunch", "other"),
    "snack": ("snack", "breakfast", "side", "other"),
}
_CHANCE = 0.2
_SEASONING_G = 0.3


def candidates(
    dishes: Iterable[Dish],
    budget: Budget,
    needs: Needs,
    seed: int,
    seen: Collection[str] = (),
    present: Dish | None = None,
) -> list[Dish]:
    """The best few for a meal. Titles in `seen` come last, and "easier" means easier than `present`."""
    types, chance = _TYPES[budget.meal_type], Random(f"{seed}/{budget.meal_time}")

    def rank(dish: Dish) -> tuple[float, ...]:
        return (
            budget.keto and not suits_keto(dish),
            needs.wish != Wish() and not meets(dish, needs.wish, present),
            dish.name in seen,
            types.index(dish.meal_type),
            not all(is_called(dish, words) for words in needs.wish.with_words),
            _misfit(dish.composition.per_serving or Nutrients(), budget) + chance.random() * _CHANCE,
        )

    usable = (dish for dish in dishes if dish.meal_type in types and _is_offered(dish, needs))
    return sorted(usable, key=rank)[:MOST_CANDIDATES]


def _is_offered(dish: Dish, needs: Needs) -> bool:
    made_of = dish.composition
    is_counted = bool(made_of.complete and made_of.per_serving and made_of.per_serving.kcal > 0)
    is_wanted = not dish.hidden and (dish.own or needs.protein_powder or not has_powder(dish))
    is_risky = cross_reacts(dish, needs.restrictions.allergies)
    return is_counted and is_wanted and not is_risky and needs.welcomes(dish)


def _misfit(serving: Nutrients, budget: Budget) -> float:
    aim = budget.nutrients
    split = sum(k * abs(serving.get(m, 0) / serving.kcal - aim[m] / aim.kcal) for m, k in KCAL_PER_G.items())
    return split + 0.1 * abs(math.log(aim.kcal / serving.kcal))


def first_that_fits(
    choices: Iterable[tuple[Dish, Recipe]], budget: Budget, needs: Needs, taken: Collection[str] = ()
) -> DayMeal | None:
    """A dish that the day already has is the last resort."""
    for dish, recipe in sorted(choices, key=lambda choice: choice[0].name in taken):
        if draft := draft_of(dish, recipe, needs.book):
            meal = fitted(needs.spelt_out(draft), budget.nutrients, budget.keto, needs.book)
            if meal and is_on_budget(meal, budget) and not is_too_bulky(meal) and not needs.conflicts(meal):
                return meal
    return None


def shortfall(meal: DayMeal, previous: DayMeal | None, feedback: str, needs: Needs) -> str:
    """What a dish from the library leaves undone of a person's feedback."""
    if previous and previous.draft.title == meal.draft.title:
        return _("Your library has no other dish that fits.")
    if feedback and not meets(needs.dish(meal), needs.wish, needs.dish(previous) if previous else None):
        return _("No dish in your library is all that you asked for, so this is just another one.")
    return ""


def draft_of(dish: Dish, recipe: Recipe, book: FoodBook) -> RecipeDraft | None:
    """None if a line cannot be put in grams without changing what it means."""
    lines = [line for line in recipe.lines if line.status != "heading" and line.grams is not None]
    ingredients = [each for line in lines if (each := _in_grams(line, book))]
    if len(ingredients) < len(lines):
        return None
    made_of, steps = dish.composition, [without_amounts(step, book) for step in recipe.steps]
    if made_of.left_out:
        steps.insert(0, _("Leave out: %(foods)s.") % {"foods": ", ".join(made_of.left_out)})
    in_doubt = {name_of(each.word) for each in made_of.unlisted}
    return RecipeDraft(
        title=dish.name,
        description=_("From your library, in amounts that fit this meal."),
        ingredients=tuple(ingredients),
        steps=tuple(steps),
        source="library",
        kind=dish.kind,
        effort=dish.effort,
        settled={each.word: each.verdict for each in made_of.settled if name_of(each.word) not in in_doubt},
    )


def _in_grams(line: Line, book: FoodBook) -> Ingredient | None:
    """In as many of the line's own words as still name the same food."""
    after = re.sub(r"\s*\([^()]*\d[^()]*\)", "", line.text.partition(line.name or line.text)[2])
    label = uncapitalised(line.food or "")
    for name in filter(None, (line.name + without_amounts(f"x{after}", book)[1:], line.name, label)):
        probed = probe(name[:200], book)
        if means_the_same(probed, line) and probed.grams:
            return Ingredient(name=name[:200], grams=(line.grams or _SEASONING_G) / eaten_share(probed))
    return None
