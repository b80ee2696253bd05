"""What sort of dish something is."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from planner.core.dishes import Dish
from planner.core.foods.kitchen import kitchen_foods
from planner.core.nutrients import Nutrients
from planner.core.safety import Avoid
from planner.core.vocabulary import Diet
from planner.core.week.plan import FRIDGE_DAYS

KETO_CARB_SHARE = 0.12
STARCHY_CARB_SHARE = 0.5
WORKDAY_BREAKFAST_MINUTES = 20

ASSEMBLED_MINUTES = 10
PACKED_KINDS = frozenset({"sandwich", "wrap", "salad"})
PACKED_MINUTES = 15

MEAT_SUBSTITUTES = frozenset({"meat-substitute", "seitan", "tempeh", "tofu", "tvp"})
# What a dish is built around: the first of these that it has a family or food of.
STAND_IN = "stand-in"
MAINSTAYS = {
    "poultry": {"poultry"},
    "seafood": {"seafood", "fish"},
    "meat": {"meat"},
    STAND_IN: {*MEAT_SUBSTITUTES, "soy-milk", "soy-yoghurt"},
    "pulses": {"bean", "chickpea", "lentil"},
    "eggs": {"egg"},
    "peanuts": {"peanut"},
}
_STARCHES = ("pasta", "noodle", "rice", "potato")
_GOES_SOGGY = frozenset({"sandwich", "toast"})
_PROTEINS = ("salmon", "tuna", "chicken", "turkey", "beef", "pork", "yoghurt", "cheese")
_CALLED_BREADED = re.compile(
    "breaded|crumbed|battered|schnitzel|katsu|nugget|goujon|milanesa|empanado|rebozad"
)
_SOLD_BREADED = frozenset({"breaded-chicken", "fish-fingers"})
_CRUMBS = frozenset(
    {"breadcrumbs", "fresh-breadcrumbs", "seasoned-breadcrumbs", "gluten-free-breadcrumbs", "panko"}
)
_COATING = frozenset({"coat", "dip", "dredg"})
"""Stems. Crumbs may only bind a meatball, so a step must have one of these too."""


def nutrition(dish: Dish | None) -> Nutrients | None:
    """A serving's nutrients, if they can size a plate. A line that is not counted could be the main one."""
    nutrients = dish.composition.per_serving if dish and dish.composition.complete else None
    return nutrients if nutrients and nutrients.kcal >= 1 else None


def suits_keto(dish: Dish) -> bool:
    nutrients = dish.composition.per_serving
    return not nutrients or 4 * nutrients.net_carbs_g <= KETO_CARB_SHARE * nutrients.kcal


def has_powder(dish: Dish) -> bool:
    return "protein-powder" in dish.composition.families


def cross_reacts(dish: Dish, allergies: Iterable[Avoid]) -> bool:
    """Some who are allergic to peanuts react to lupin too, so such a dish is never chosen unasked."""
    return "lupin" in dish.composition.allergens and any(
        "peanuts" in avoid.allergens or "peanut" in avoid.families for avoid in allergies
    )


def is_starchy(dish: Dish) -> bool:
    nutrients = nutrition(dish)
    if not nutrients or nutrients.net_carbs_g < 20:
        return False
    return 4 * (nutrients.net_carbs_g - nutrients.get("sugar_g", 0)) >= STARCHY_CARB_SHARE * nutrients.kcal


def waits_for_the_weekend(dish: Dish) -> bool:
    """A breakfast that takes hours just sits overnight, but one of half an hour holds up the morning."""
    if dish.meal_type == "breakfast":
        return not dish.is_slow and (dish.total_minutes or 0) > WORKDAY_BREAKFAST_MINUTES
    return dish.is_slow and not dish.is_unattended


def sorts(dish: Dish) -> frozenset[str]:
    """Dishes that share one of these seem alike at the table, as do breaded pork and a turkey schnitzel."""
    return frozenset({dish.kind, "breaded"} if _is_breaded(dish) else {dish.kind}) - {"plate"}


def _is_breaded(dish: Dish) -> bool:
    made_of, name = dish.composition, dish.original_names[0] if dish.original_names else dish.name
    if not _CRUMBS.isdisjoint(made_of.foods) and not _COATING.isdisjoint(made_of.step_stems.split()):
        return True
    return bool(_CALLED_BREADED.search(name.lower())) or not _SOLD_BREADED.isdisjoint(made_of.foods)


def main_food(dish: Dish) -> str:
    """What there is most of in it."""
    foods = dish.composition.foods
    return max(foods, key=foods.__getitem__) if foods else f"#{dish.id}"


def main_protein(dish: Dish) -> str:
    """The food that brings most of its protein, with thigh and breast as one."""
    protein = _protein_in_100g()
    found = [(g * protein[key], key) for key, g in dish.composition.foods.items() if key in protein]
    if not found:
        return f"#{dish.id}"
    food = kitchen_foods()[max(found)[1]]
    return next((family for family in _PROTEINS if family in food.families), food.key)


@cache
def _protein_in_100g() -> dict[str, float]:
    return {key: food.per_100g.protein_g for key, food in kitchen_foods().items()}


def is_stand_in(dish: Dish, diet: Diet) -> bool:
    """Tofu or soy milk, for people who do not need them and have not asked."""
    return diet in ("omnivore", "pescatarian") and not dish.is_loved and mainstay(dish) == STAND_IN


def replaces_meat(dish: Dish) -> bool:
    """Not a pad thai that has tofu beside its prawns."""
    return not MEAT_SUBSTITUTES.isdisjoint(dish.composition.families) and mainstay(dish) == STAND_IN


def starch(dish: Dish) -> str:
    return _starch_among(dish.composition.families)


def mainstay(dish: Dish) -> str:
    return _mainstay_among(dish.composition.families)


@lru_cache(maxsize=1024)
def _starch_among(families: tuple[str, ...]) -> str:
    return next((family for family in _STARCHES if family in families), "")


@lru_cache(maxsize=1024)
def _mainstay_among(families: tuple[str, ...]) -> str:
    return next((name for name, signs in MAINSTAYS.items() if not signs.isdisjoint(families)), "")


def is_assembled(dish: Dish) -> bool:
    return dish.minutes_to_table <= ASSEMBLED_MINUTES


def is_for_boxes(dish: Dish, days: int) -> bool:
    """Of a sandwich, it is only the filling that keeps."""
    return lasts(dish, days) and (dish.meal_type == "side" or dish.kind not in _GOES_SOGGY)


def is_packable(dish: Dish) -> bool:
    """Made in the morning, and eaten cold."""
    return dish.minutes_to_table <= PACKED_MINUTES and goes_in_a_box(dish)


def goes_in_a_box(dish: Dish) -> bool:
    return dish.kind in PACKED_KINDS and dish.meal_type == "lunch"


def lasts(dish: Dish, days: int) -> bool:
    """Whether it is still good so many days after it is made."""
    return dish.keeps if days <= FRIDGE_DAYS else dish.freezes
