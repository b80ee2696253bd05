"""The closed lists that the whole product shares, with the words that people see."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from planner.core.i18n import gettext, gettext_noop, language

Diet = Literal["vegan", "vegetarian", "pescatarian", "omnivore"]
MealType = Literal["breakfast", "lunch", "dinner", "snack", "side", "other"]
MainMeal = Literal["breakfast", "lunch", "dinner"]
Region = Literal["US", "GB", "ES"]
Style = Literal["everyday", "dinners", "meal_prep", "variety"]
Precision = Literal["relaxed", "exact"]

Weekday = Annotated[int, Field(ge=0, le=6)]
"""Monday is 0."""

MAIN_MEALS: tuple[MainMeal, ...] = ("breakfast", "lunch", "dinner")
# From the strictest: food that suits one diet suits all that follow it.
DIET_ORDER: tuple[Diet, ...] = ("vegan", "vegetarian", "pescatarian", "omnivore")

DIETS = {
    "omnivore": gettext_noop("Eats everything"),
    "pescatarian": gettext_noop("Pescatarian"),
    "vegetarian": gettext_noop("Vegetarian"),
    "vegan": gettext_noop("Vegan"),
}
MEAL_TYPES = {
    "breakfast": gettext_noop("Breakfast"),
    "lunch": gettext_noop("Lunch"),
    "dinner": gettext_noop("Dinner"),
    "snack": gettext_noop("Snack"),
    "side": gettext_noop("Side"),
    "other": gettext_noop("Other"),
}
REGIONS = {
    "US": gettext_noop("United States"),
    "GB": gettext_noop("United Kingdom"),
    "ES": gettext_noop("Spain"),
}
CURRENCIES = {"US": "USD", "GB": "GBP", "ES": "EUR"}
STYLES = {
    "everyday": gettext_noop("Everyday"),
    "dinners": gettext_noop("Dinners only"),
    "meal_prep": gettext_noop("Meal prep"),
    "variety": gettext_noop("Something new every meal"),
}
PRECISIONS = {
    "relaxed": gettext_noop("Relaxed"),
    "exact": gettext_noop("Exact"),
}
ALLERGENS = {
    "gluten": gettext_noop("gluten"),
    "wheat": gettext_noop("wheat"),
    "crustaceans": gettext_noop("crustaceans"),
    "molluscs": gettext_noop("molluscs"),
    "fish": gettext_noop("fish"),
    "eggs": gettext_noop("eggs"),
    "milk": gettext_noop("milk"),
    "peanuts": gettext_noop("peanuts"),
    "tree_nuts": gettext_noop("tree nuts"),
    "soy": gettext_noop("soy"),
    "sesame": gettext_noop("sesame"),
    "celery": gettext_noop("celery"),
    "mustard": gettext_noop("mustard"),
    "lupin": gettext_noop("lupin"),
    "sulphites": gettext_noop("sulphites"),
}
# In the order of a walk through a shop.
AISLES = {
    "produce": gettext_noop("Fruit and vegetables"),
    "bakery": gettext_noop("Bread and bakery"),
    "meat": gettext_noop("Meat"),
    "fish": gettext_noop("Fish and seafood"),
    "dairy": gettext_noop("Dairy, eggs and chilled"),
    "grains": gettext_noop("Pasta, rice and cereals"),
    "canned": gettext_noop("Cans, jars and pulses"),
    "condiments": gettext_noop("Oils and sauces"),
    "spices": gettext_noop("Herbs and spices"),
    "baking": gettext_noop("Baking"),
    "snacks": gettext_noop("Nuts, dried fruit and snacks"),
    "drinks": gettext_noop("Drinks"),
    "frozen": gettext_noop("Frozen"),
    "other": gettext_noop("Other"),
}
# Each has a drawn symbol.
DISH_KINDS = (
    "bowl", "porridge", "eggs", "pancakes", "toast", "smoothie", "sandwich", "wrap", "salad", "soup", "stew",
    "pasta", "noodles", "rice", "fish", "poultry", "meat", "bake", "pizza", "vegetables", "fruit", "nuts",
    "sweet", "plate",
)  # fmt: skip
WEEKDAYS = (
    gettext_noop("Monday"),
    gettext_noop("Tuesday"),
    gettext_noop("Wednesday"),
    gettext_noop("Thursday"),
    gettext_noop("Friday"),
    gettext_noop("Saturday"),
    gettext_noop("Sunday"),
)


def suits(food_diet: Diet, eater_diet: Diet) -> bool:
    return DIET_ORDER.index(food_diet) <= DIET_ORDER.index(eater_diet)


def weekday_name(day_index: int) -> str:
    """As in a sentence, where Spanish gives it no capital."""
    name = gettext(WEEKDAYS[day_index])
    return name.lower() if language() == "es" else name


def slot_name(day_index: int, meal_type: str) -> str:
    """As in a sentence: "Monday dinner", or "cena del lunes"."""
    return _slot_name(day_index, meal_type, language())


@cache
def _slot_name(day_index: int, meal_type: str, _language: str) -> str:
    """A page asks for it by the hundred."""
    return gettext("%(day)s %(meal)s") % {
        "day": weekday_name(day_index),
        "meal": gettext(MEAL_TYPES[meal_type]).lower(),
    }


def effort_band(effort: int) -> tuple[str, str]:
    """A key and a label for an effort from 1 to 10."""
    if effort <= 3:
        return "easy", gettext("Easy")
    if effort <= 5:
        return "medium", gettext("Medium")
    return ("hard", gettext("Hard")) if effort <= 7 else ("very-hard", gettext("Very hard"))
