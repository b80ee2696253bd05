"""Raw or cooked, dry or canned, drained or not: the form of a food that a line means."""

from collections.abc import Sequence

from planner.core.foods.book import FoodBook
from planner.core.foods.clauses import Word
from planner.core.foods.food import Food
from planner.core.foods.measures import Measure
from planner.core.foods.names import Name, name_of
from planner.core.foods.wording import COUNTED, POURED, SPOONED, STATES

# Later states refine earlier ones: chickpeas, canned, drained.
_ORDER = (
    "frozen",
    "fresh",
    "raw",
    "dry",
    "ground",
    "cooked",
    "canned",
    "undrained",
    "drained",
    "juice",
    "zest",
)
_COUNTED, _SPOONED, _POURED = (
    {name_of(name): name_of(meant) for name, meant in meanings.items()}
    for meanings in (COUNTED, SPOONED, POURED)
)
_COOKED = ("cooked", "cocido", "cocida", "cocidos", "cocidas")
# By the cup, these are leftovers.
_CARVED = frozenset(map(name_of, ("chicken", "turkey", "pollo", "pavo")))
_TEASPOON_ML = 5
_HALF_CUP_ML = 120
# More dry rice than this would feed ten, so "4 cups rice, cooked and cooled" is measured cooked.
_POTFUL_OF_RICE_ML = 700
_DRY_KCAL = 250


def in_state(food: Food, states: Sequence[str], book: FoodBook) -> Food:
    wanted = set(states)
    if {"juice", "zest"} <= wanted:
        wanted.remove("zest")
        food = (food.bought_as and book.food(food.bought_as[0])) or food
    if "fresh" in wanted:
        wanted -= {"frozen", "dry", "canned"}
    for state in _ORDER:
        if state in wanted and (key := _form(food, state, book)):
            food = book.food(key) or food
    return food


def _form(food: Food, state: str, book: FoodBook) -> str | None:
    if state != "raw":
        return food.forms.get(state)
    # Raw beans are dry, but a raw tomato is not a dried one.
    for key in filter(None, map(food.forms.get, ("fresh", "dry"))):
        other = book.food(key)
        if other and food.key in (other.forms.get(form) for form in ("cooked", "canned", "drained")):
            return key
    return None


def without_yield(words: list[Word], measure: Measure | None) -> list[Word]:
    """The "cooked" of "1 cup rice (3 cups cooked)" belongs to the second amount."""
    if measure is None or measure.first > 1:
        return words
    return [w for w in words if not (w.counted and w.clause > words[0].clause and w.text in _COOKED)]


def before_cooking(food: Food, words: list[Word], measure: Measure | None) -> list[Word] | None:
    """The words without "cooked", where it says what to do with a raw weight: "1 lb penne, cooked"."""
    unit = measure.unit if measure else None
    is_weighed = unit and (unit.g or unit.pack) and food.aisle in ("grains", "meat")
    is_dry = any(STATES.get(w.text) in ("dry", "raw") and w.clause == words[0].clause for w in words)
    if not (unit and (is_weighed or is_dry) and food.bought_as):
        return None
    cooked = [word for word in words if STATES.get(word.text) == "cooked"]
    if not cooked or any(w.clause == words[0].clause or w.bracketed or w.text == "leftover" for w in cooked):
        return None
    # "150 g rice, cooked" is how food tables and diaries give a cooked weight.
    is_entry = not is_dry and unit.key == "g" and words[-1] is cooked[0]
    if is_entry or any(word.text == "weight" for word in words):
        return None
    return [word for word in words if word not in cooked]


def is_measured_cooked(food: Food, measure: Measure | None, book: FoodBook) -> bool:
    """Nobody fills a cup with raw chicken, and a cooked rasher is still one rasher."""
    cooked = book.food(food.forms.get("cooked", ""))
    if cooked is None or measure is None:
        return False
    if "rice" in food.families:
        return measure.unit is not None and measure.middle * measure.unit.ml > _POTFUL_OF_RICE_ML
    if food.aisle != "meat":
        return False
    if measure.unit is None:
        return "slice" in cooked.pieces_g and food.pieces_g.get("piece") == food.pieces_g.get("slice", 0)
    return bool(measure.unit.ml) or not cooked.pieces_g.keys().isdisjoint(measure.unit.pieces)


def lacks_state(food: Food, states: Sequence[str]) -> bool:
    """The line says dried or cooked, and the figures are for a form with far more or less water."""
    dry = food.per_100g.kcal > _DRY_KCAL
    if "cooked" in states:
        return dry and food.aisle in ("grains", "canned")
    return "dry" in states and "fresh" not in states and not dry and food.aisle == "produce"


def fitted(food: Food, name: Name, measure: Measure | None, book: FoodBook) -> Food:
    """The amount tells "2 peppers" from "1 tsp pepper", and a sprig of thyme from a spoonful."""
    if measure is None:
        return food
    unit = measure.unit
    if unit and name in _POURED and measure.middle * (unit.ml or unit.g or unit.about_g) > _HALF_CUP_ML:
        return book.named(_POURED[name]) or food
    if unit and unit.key == "cup" and name in _CARVED:
        return book.food(food.forms.get("cooked", "")) or food
    if unit and unit.key == "lb" and food.drained_share and "legume" in food.families:
        return book.food(food.forms.get("dry", "")) or food  # Cans are not sold by the pound.
    if unit and (unit.exact or not unit.pieces):
        spooned = 0 < (unit.ml or unit.about_ml) < _TEASPOON_ML and name in _SPOONED
        return (book.named(_SPOONED[name]) if spooned else None) or food
    if name in _COUNTED and unit is None:
        return book.named(_COUNTED[name]) or food
    fresh, pieces = book.food(food.forms.get("fresh", "")), unit.pieces if unit else ("piece",)
    fits = fresh and food.pieces_g.keys().isdisjoint(pieces) and not fresh.pieces_g.keys().isdisjoint(pieces)
    return (
        fresh if fresh and fits and not (unit and unit.pack) and food.aisle in ("spices", "canned") else food
    )
