"""A best guess at what a file does not say about a recipe. A person reviews it afterwards."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable

from planner.core.foods.food import Food
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.line import Composition
from planner.core.formats.found import FoundRecipe
from planner.core.formats.timing import Times, estimate_times
from planner.core.formats.wording import key_of, meanings, spellings
from planner.core.symbols import kind_by_name
from planner.core.text import fold, stems
from planner.core.vocabulary import MAIN_MEALS

USUAL_SERVINGS = 4
_SERVING_KCAL = {"breakfast": 400, "lunch": 500, "dinner": 600, "snack": 200, "side": 200, "other": 300}
_USUAL_EFFORT = {"breakfast": 2, "lunch": 2, "dinner": 4, "snack": 1, "side": 2, "other": 4}
# The most minutes of work for an effort of 1, 2, 3…
_EFFORT_MINUTES = (7, 15, 22, 30, 40, 50, 65, 85, 120)
_LEAST_DINNER_EFFORT = 3
_HARDEST_EASY_EFFORT = 3
_LONGEST_EASY_MINUTES = 40
_LEAST_DINNER_KCAL = 350
_LEAST_COOKING_MINUTES = 15
_EATEN_FRESH = {"sandwich", "toast", "pizza", "eggs", "fish", "pancakes", "smoothie", "salad", "plate"}
_FROZEN_WELL = {"stew", "soup", "bake"}
_SWEET_SHARE = 0.2
_MAIN_MEAT_SHARE, _SPICE_MIX_SHARE, _DOUGH_SHARE = 0.15, 0.6, 0.7
_BITE_KCAL, _BITE_G, _LEAST_BITES = 120, 100, 8
_LONGEST_PHRASE = 3
_MOST_READ = 10_000
_SMALL_DISH_KCAL = 220
_LONGEST_WORK_MINUTES = 180
_SERVED_WITH = re.compile(r" (?:with|in|on|for|con|en|para|al|mit|met|med) ")
_OCCASION = re.compile(r"\b(?:for|para|de) (?:the |el |la )?(\w+)\W*(?:$|[(,:])")
_BESIDE = re.compile(r"[(,:|&]| [-–—] | (?:and|y) ")


def guess_type(recipe: FoundRecipe, composition: Composition) -> str:
    if occasion := _occasion(recipe.name):
        return occasion
    guess = _by_words(recipe, composition) or _by_contents(recipe, composition)
    return "snack" if guess in ("lunch", "dinner") and _is_a_bite(recipe, composition) else guess


def _by_words(recipe: FoundRecipe, dish: Composition) -> str:
    filed, named = _courses(recipe.categories), _named(recipe.name)
    # "Sardine cakes" are no cake, and "mustard sauce porkchops" no sauce.
    if (
        named == "other"
        and _meat_share(dish) > _MAIN_MEAT_SHARE
        and not _last_phrase(recipe.name, "strained")
    ):
        named = "dinner"
    # Sites file cakes under snacks and sauces under sides.
    if named in filed or (named == "other" and set(filed) <= {"snack", "side"}):
        return named
    if "dinner" in filed:
        return "dinner"
    if named == "lunch" and not filed and _feeds_a_table(recipe, dish):
        return "dinner"
    return next(filter(None, [*filed, named, *_courses(recipe.tags)]), "")


def _is_a_bite(recipe: FoundRecipe, dish: Composition) -> bool:
    """Its servings count pieces, as those of an appetiser do."""
    is_tiny = bool(dish.complete and dish.per_serving and dish.per_serving.kcal < _BITE_KCAL)
    return is_tiny and (recipe.servings or 0) >= _LEAST_BITES and dish.serving_g < _BITE_G


def _share(dish: Composition, is_counted: Callable[[Food], bool]) -> float:
    """Of the weight of its foods."""
    foods = kitchen_foods()
    counted = sum(grams for key, grams in dish.foods.items() if key in foods and is_counted(foods[key]))
    return counted / (sum(dish.foods.values()) or 1)


def _meat_share(dish: Composition) -> float:
    """Lard, stock and gelatine are not the meat of a dish."""
    return _share(
        dish,
        lambda food: (
            food.diet in ("omnivore", "pescatarian")
            and food.aisle not in ("baking", "condiments")
            and food.per_100g.get("protein_g", 0) >= 10
        ),
    )


def is_dish_name(name: str) -> bool:
    return bool(_named(name))


def is_meal_name(category: str) -> bool:
    """ "Main course" says no more than a meal's type does. "Dessert" says more than Other."""
    key = key_of(category)
    return key == "other" or meanings("dishes", "course").get(key, "other") != "other"


def _occasion(name: str) -> str:
    """The meal that a name says it is for, whatever the dish: "pancakes for supper"."""
    said = _OCCASION.search(fold(name[:200]))
    return meanings("dishes", "occasion").get(key_of(said[1]), "") if said else ""


def _feeds_a_table(recipe: FoundRecipe, dish: Composition) -> bool:
    """A hearty soup or hot sandwiches, cooked for four, are a family's dinner."""
    if (recipe.servings or 0) < USUAL_SERVINGS or not recipe.steps:
        return False
    is_meaty = dish.known and dish.diet not in ("vegan", "vegetarian")
    is_hearty = is_meaty or bool(dish.per_serving and dish.per_serving.kcal >= _LEAST_DINNER_KCAL)
    return is_hearty and guess_times(recipe, effort=1).total >= _LEAST_COOKING_MINUTES


def _by_contents(recipe: FoundRecipe, dish: Composition) -> str:
    nutrients = dish.per_serving
    if not nutrients or _meat_share(dish) > 0 or (dish.unidentified and dish.diet == "omnivore"):
        return "dinner"
    mostly_plants = dish.vegetable_g > dish.serving_g / 2
    if nutrients.get("sugar_g", 0) * 4 > _SWEET_SHARE * nutrients.kcal and not mostly_plants:
        return "other"
    if dish.complete and _share(dish, lambda food: food.aisle == "spices") > _SPICE_MIX_SHARE:
        return "other"
    if dish.complete and _share(dish, lambda food: food.aisle == "baking") > _DOUGH_SHARE:
        return "side"
    if recipe.servings and dish.complete and nutrients.kcal < _SMALL_DISH_KCAL:
        return "side" if mostly_plants and len(recipe.ingredients) > 2 else "snack"
    return "dinner"


def guess_times(recipe: FoundRecipe, effort: int) -> Times:
    return estimate_times(
        recipe.steps, len(recipe.ingredients), effort, recipe.active_minutes, recipe.total_minutes
    )


def guess_effort(recipe: FoundRecipe, meal_type: str) -> int:
    """From what the cook has to do, and not from how many words the recipe spends on it."""
    usual = _USUAL_EFFORT[meal_type]
    if not (recipe.steps or recipe.active_minutes or recipe.total_minutes):
        return usual
    active, total = guess_times(recipe, usual)
    if active > _LONGEST_WORK_MINUTES:  # Rising or marinating
        active = guess_times(recipe.replace(active_minutes=None), usual).active
    work = active + min(max(total - active, 0), 60) / 3
    return max(
        bisect_left(_EFFORT_MINUTES, work) + 1,
        _LEAST_DINNER_EFFORT if meal_type == "dinner" else 1,
        _HARDEST_EASY_EFFORT + 1 if total > _LONGEST_EASY_MINUTES else 1,
    )


def guess_storage(recipe: FoundRecipe, meal_type: str) -> tuple[bool, bool]:
    """Whether it keeps for three days, and whether it freezes: as its text says, or as its kind does."""
    text = f" {' '.join(stems(' '.join([*recipe.tags, *recipe.notes, *recipe.steps])[:_MOST_READ]))} "
    said = {
        meaning
        for meaning, phrases in spellings("dishes", "storage").items()
        if any(f" {phrase} " in text for phrase in phrases)
    }
    kind = kind_by_name(recipe.name)
    is_main = meal_type in ("lunch", "dinner")
    is_pot = is_main and (kind in _FROZEN_WELL or _last_phrase(recipe.name, "leftovers") == "freezes")
    is_fragile = kind in _EATEN_FRESH or _last_phrase(recipe.name, "leftovers") == "fresh"
    keeps = bool(said & {"keeps", "freezes"}) or is_pot or (is_main and not is_fragile)
    keeps = keeps and "does_not_keep" not in said if recipe.keeps is None else recipe.keeps
    freezes = keeps and "does_not_freeze" not in said and (is_pot or "freezes" in said)
    return keeps, freezes if recipe.freezes is None else recipe.freezes


def guess_servings(whole: Composition, meal_type: str) -> int:
    """`whole` is the recipe taken as one serving."""
    if not (whole.complete and whole.per_serving):
        return USUAL_SERVINGS
    return min(max(1, round(whole.per_serving.kcal / _SERVING_KCAL[meal_type])), 48)


def _courses(labels: Iterable[str]) -> list[str]:
    return [found for label in labels if (found := _last_phrase(label, "course"))]


def _named(name: str) -> str:
    """A name is about the last dish of its first part: "chicken soup with dumplings", "sopa de pollo"."""
    known = meanings("dishes", "name")
    dish, *sides = _SERVED_WITH.split(fold(name[:200]))
    guesses = [known.get(key_of(name))]
    for piece in _BESIDE.split(dish):
        guesses += [known.get(key_of(piece)), *(_last_phrase(part, "name") for part in piece.split(" de "))]
    # What a dish comes with can make it a dinner, but not a sauce.
    guesses += [guess for side in sides if (guess := _last_phrase(side, "name")) in MAIN_MEALS]
    return next(filter(None, guesses), "")


def _last_phrase(text: str, table: str) -> str:
    words, known = stems(text[:200]), meanings("dishes", table)
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - _LONGEST_PHRASE), end):
            if meaning := known.get(" ".join(words[start:end])):
                return meaning
    return ""
